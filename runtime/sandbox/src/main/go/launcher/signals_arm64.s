#include "textflag.h"

// The kernel calls it as a C function, with a siginfo_t as its second argument. That begins with the signal's number.
TEXT forward<>(SB), NOSPLIT|NOFRAME, $0
	MOVD ·signalPipe(SB), R0
	MOVD $1, R2
	MOVD $64, R8 // write
	SVC
	RET

DATA ·forwardSignal(SB)/8, $forward<>(SB)
GLOBL ·forwardSignal(SB), RODATA, $8
