#include "textflag.h"

// The frame makes the assembler save and restore BP, which carries the sixth argument.
TEXT ·compatCall(SB), NOSPLIT, $8-24
	MOVQ number+0(FP), AX
	MOVQ args+8(FP), R12
	MOVQ 0(R12), BX
	MOVQ 8(R12), CX
	MOVQ 16(R12), DX
	MOVQ 24(R12), SI
	MOVQ 32(R12), DI
	MOVQ 40(R12), BP
	INT  $0x80
	MOVQ AX, ret+16(FP)
	RET
