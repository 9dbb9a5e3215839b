#include "go_asm.h"
#include "textflag.h"

// The handler has returned, so SP points at the kernel's ucontext.
#define REG(r) (ucontext_uc_mcontext+r)(SP)

TEXT runtime·guestResume(SB),NOSPLIT|NOFRAME,$0-0
	MOVQ	REG(sigcontext_rbp), BP
	MOVQ	REG(sigcontext_rip), AX
	MOVQ	REG(sigcontext_rsp), SP
	JMP	AX	// sigpanic0 reloads R14 and X15
