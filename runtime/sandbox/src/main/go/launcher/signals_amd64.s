#include "textflag.h"

// The kernel calls it as a C function, with a siginfo_t as its second argument. That begins with the signal's number.
TEXT forward<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ ·signalPipe(SB), DI
	MOVQ $1, DX
	MOVQ $1, AX // write
	SYSCALL
	RET

DATA ·forwardSignal(SB)/8, $forward<>(SB)
GLOBL ·forwardSignal(SB), RODATA, $8
