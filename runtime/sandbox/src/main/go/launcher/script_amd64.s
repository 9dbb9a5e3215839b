#include "go_asm.h"
#include "textflag.h"

#define ARGUMENT(n, register) \
	MOVQ (scriptCall_args+8*n)(R13), register; \
	MOVQ (register), register

// func spawn(flags uintptr, pidfd *int32, calls []*scriptCall, p *progress) int
TEXT ·spawn(SB), NOSPLIT|NOFRAME, $0-56
	MOVQ calls_base+16(FP), R12
	MOVQ calls_len+24(FP), R15
	MOVQ p+40(FP), BX
	MOVQ flags+0(FP), DI
	XORL SI, SI
	MOVQ pidfd+8(FP), DX
	XORL R10, R10
	XORL R8, R8
	MOVL $56, AX // clone
	SYSCALL
	TESTQ AX, AX
	JEQ   child
	MOVQ  AX, ret+48(FP)
	RET

child:
	XORL R14, R14

next:
	CMPQ R14, R15
	JGE  exit
	MOVQ R14, progress_call(BX)
	MOVQ (R12)(R14*8), R13
	ARGUMENT(0, DI)
	ARGUMENT(1, SI)
	ARGUMENT(2, DX)
	ARGUMENT(3, R10)
	ARGUMENT(4, R8)
	ARGUMENT(5, R9)
	MOVQ scriptCall_number(R13), AX
	SYSCALL
	CMPQ AX, $-4095
	JCC  failed
	MOVQ scriptCall_result(R13), CX
	MOVQ AX, (CX)
	INCQ R14
	MOVQ scriptCall_want(R13), CX
	CMPQ CX, $const_anySuccess
	JEQ  next
	CMPQ AX, CX
	JEQ  next
	MOVQ $-const_unwanted, AX

failed:
	NEGQ AX
	MOVQ AX, progress_errno(BX)

exit:
	MOVL $const_statusFailed, DI
	MOVL $231, AX // exit_group
	SYSCALL
	UD2 // a filter answered with an errno
