#include "go_asm.h"
#include "textflag.h"

#define ARGUMENT(n, register) \
	MOVD (scriptCall_args+8*n)(R13), register; \
	MOVD (register), register

// func spawn(flags uintptr, pidfd *int32, calls []*scriptCall, p *progress) int
TEXT ·spawn(SB), NOSPLIT|NOFRAME, $0-56
	MOVD calls_base+16(FP), R12
	MOVD calls_len+24(FP), R15
	MOVD p+40(FP), R11
	MOVD flags+0(FP), R0
	MOVD $0, R1
	MOVD pidfd+8(FP), R2
	MOVD $0, R3
	MOVD $0, R4
	MOVD $220, R8 // clone
	SVC
	CBZ  R0, child
	MOVD R0, ret+48(FP)
	RET

child:
	MOVD $0, R14

next:
	CMP  R15, R14
	BGE  exit
	MOVD R14, progress_call(R11)
	MOVD (R12)(R14<<3), R13
	ARGUMENT(0, R0)
	ARGUMENT(1, R1)
	ARGUMENT(2, R2)
	ARGUMENT(3, R3)
	ARGUMENT(4, R4)
	ARGUMENT(5, R5)
	MOVD scriptCall_number(R13), R8
	SVC
	CMN  $4095, R0
	BCS  failed
	MOVD scriptCall_result(R13), R9
	MOVD R0, (R9)
	ADD  $1, R14
	MOVD scriptCall_want(R13), R9
	CMP  $const_anySuccess, R9
	BEQ  next
	CMP  R9, R0
	BEQ  next
	MOVD $-const_unwanted, R0

failed:
	NEG  R0, R0
	MOVD R0, progress_errno(R11)

exit:
	MOVD $const_statusFailed, R0
	MOVD $94, R8 // exit_group
	SVC
	UNDEF // a filter answered with an errno
