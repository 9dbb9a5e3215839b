#include "go_asm.h"
#include "textflag.h"

// The handler has returned, so RSP points at a 128-byte siginfo and a ucontext.
TEXT runtime·guestResume(SB),NOSPLIT|NOFRAME,$0-0
	ADD	$(128+ucontext_uc_mcontext), RSP, R0
	MOVD	(sigcontext_regs+28*8)(R0), g
	MOVD	(sigcontext_regs+29*8)(R0), R29
	MOVD	(sigcontext_regs+30*8)(R0), R30
	MOVD	sigcontext_pc(R0), R1
	MOVD	sigcontext_sp(R0), R2
	MOVD	R2, RSP
	JMP	(R1)
