#include "textflag.h"

// FIPS 180-4, section 6.2.2, with a piece in each lane. Z0 to Z7 are the working variables, Z16 to Z31 the last sixteen
// words of the message schedule, and Z8 to Z10 scratch.

// Truth tables for VPTERNLOGD, of its last operand, its middle one and its first.
#define XOR $0x96
#define CHOOSE $0xca
#define MAJORITY $0xe8

// LOAD reads the next piece's block as big-endian words. Z11 has the odd bytes of each word set.
#define LOAD(w) \
	VPROLD     $8, (AX), Z8; \
	VPRORD     $8, (AX), Z9; \
	VMOVDQA32  Z11, w; \
	VPTERNLOGD CHOOSE, Z8, Z9, w; \
	ADDQ       DX, AX

// SWAP exchanges the lanes of x that K1 selects with those of y that lie n lower. Four passes transpose 16 by 16.
#define SELECT(lanes) \
	MOVL  $lanes, AX; \
	KMOVW AX, K1; \
	KNOTW K1, K2

#define SWAP(n, x, y) \
	VMOVDQA32 x, Z8; \
	VALIGND   $(16-n), y, y, K1, x; \
	VALIGND   $n, Z8, Z8, K2, y

// ADD_SIGMA adds one of the four sigma functions of x. Its third term is a rotation or a shift.
#define ADD_SIGMA(first, second, THIRD, third, x, sum) \
	VPRORD     $first, x, Z8; \
	VPRORD     $second, x, Z9; \
	THIRD      $third, x, Z10; \
	VPTERNLOGD XOR, Z10, Z9, Z8; \
	VPADDD     Z8, sum, sum

#define ADD_LOGIC(table, x, y, z, sum) \
	VMOVDQA32  x, Z8; \
	VPTERNLOGD table, z, y, Z8; \
	VPADDD     Z8, sum, sum

// ROUND leaves the new a in h and the new e in d. The next round renames the others.
#define ROUND(t, w, a, b, c, d, e, f, g, h) \
	VPADDD.BCST (4*t)(BX), h, h; \
	VPADDD      w, h, h; \
	ADD_LOGIC(CHOOSE, e, f, g, h); \
	ADD_SIGMA(6, 11, VPRORD, 25, e, h); \
	VPADDD      h, d, d; \
	ADD_LOGIC(MAJORITY, a, b, c, h); \
	ADD_SIGMA(2, 13, VPRORD, 22, a, h)

// EXTEND makes a word of the schedule from those that lie 16, 15, 7 and 2 before it, in place of the first.
#define EXTEND(w16, w15, w7, w2) \
	ADD_SIGMA(7, 18, VPSRLD, 3, w15, w16); \
	VPADDD w7, w16, w16; \
	ADD_SIGMA(17, 19, VPSRLD, 10, w2, w16)

#define FETCH(n, word) VMOVDQU32 (64*n)(DI), word

#define ACCUMULATE(n, word) \
	VPADDD    (64*n)(DI), word, word; \
	VMOVDQU32 word, (64*n)(DI)

// func compressLanes(words *[8][16]uint32, content *byte, pieceBytes int)
TEXT ·compressLanes(SB), NOSPLIT, $0-24
	MOVQ words+0(FP), DI
	MOVQ content+8(FP), SI
	MOVQ pieceBytes+16(FP), DX
	LEAQ (SI)(DX*1), R8
	MOVL $0xff00ff00, AX
	VPBROADCASTD AX, Z11
	FETCH(0, Z0); FETCH(1, Z1); FETCH(2, Z2); FETCH(3, Z3)
	FETCH(4, Z4); FETCH(5, Z5); FETCH(6, Z6); FETCH(7, Z7)

block:
	MOVQ SI, AX
	LOAD(Z16); LOAD(Z17); LOAD(Z18); LOAD(Z19); LOAD(Z20); LOAD(Z21); LOAD(Z22); LOAD(Z23)
	LOAD(Z24); LOAD(Z25); LOAD(Z26); LOAD(Z27); LOAD(Z28); LOAD(Z29); LOAD(Z30); LOAD(Z31)
	SELECT(0xaaaa)
	SWAP(1, Z16, Z17); SWAP(1, Z18, Z19); SWAP(1, Z20, Z21); SWAP(1, Z22, Z23)
	SWAP(1, Z24, Z25); SWAP(1, Z26, Z27); SWAP(1, Z28, Z29); SWAP(1, Z30, Z31)
	SELECT(0xcccc)
	SWAP(2, Z16, Z18); SWAP(2, Z17, Z19); SWAP(2, Z20, Z22); SWAP(2, Z21, Z23)
	SWAP(2, Z24, Z26); SWAP(2, Z25, Z27); SWAP(2, Z28, Z30); SWAP(2, Z29, Z31)
	SELECT(0xf0f0)
	SWAP(4, Z16, Z20); SWAP(4, Z17, Z21); SWAP(4, Z18, Z22); SWAP(4, Z19, Z23)
	SWAP(4, Z24, Z28); SWAP(4, Z25, Z29); SWAP(4, Z26, Z30); SWAP(4, Z27, Z31)
	SELECT(0xff00)
	SWAP(8, Z16, Z24); SWAP(8, Z17, Z25); SWAP(8, Z18, Z26); SWAP(8, Z19, Z27)
	SWAP(8, Z20, Z28); SWAP(8, Z21, Z29); SWAP(8, Z22, Z30); SWAP(8, Z23, Z31)
	LEAQ ·roundConstants(SB), BX
	MOVL $4, CX

rounds:
	ROUND(0, Z16, Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7)
	ROUND(1, Z17, Z7, Z0, Z1, Z2, Z3, Z4, Z5, Z6)
	ROUND(2, Z18, Z6, Z7, Z0, Z1, Z2, Z3, Z4, Z5)
	ROUND(3, Z19, Z5, Z6, Z7, Z0, Z1, Z2, Z3, Z4)
	ROUND(4, Z20, Z4, Z5, Z6, Z7, Z0, Z1, Z2, Z3)
	ROUND(5, Z21, Z3, Z4, Z5, Z6, Z7, Z0, Z1, Z2)
	ROUND(6, Z22, Z2, Z3, Z4, Z5, Z6, Z7, Z0, Z1)
	ROUND(7, Z23, Z1, Z2, Z3, Z4, Z5, Z6, Z7, Z0)
	ROUND(8, Z24, Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7)
	ROUND(9, Z25, Z7, Z0, Z1, Z2, Z3, Z4, Z5, Z6)
	ROUND(10, Z26, Z6, Z7, Z0, Z1, Z2, Z3, Z4, Z5)
	ROUND(11, Z27, Z5, Z6, Z7, Z0, Z1, Z2, Z3, Z4)
	ROUND(12, Z28, Z4, Z5, Z6, Z7, Z0, Z1, Z2, Z3)
	ROUND(13, Z29, Z3, Z4, Z5, Z6, Z7, Z0, Z1, Z2)
	ROUND(14, Z30, Z2, Z3, Z4, Z5, Z6, Z7, Z0, Z1)
	ROUND(15, Z31, Z1, Z2, Z3, Z4, Z5, Z6, Z7, Z0)
	DECL CX
	JEQ  done
	EXTEND(Z16, Z17, Z25, Z30); EXTEND(Z17, Z18, Z26, Z31); EXTEND(Z18, Z19, Z27, Z16); EXTEND(Z19, Z20, Z28, Z17)
	EXTEND(Z20, Z21, Z29, Z18); EXTEND(Z21, Z22, Z30, Z19); EXTEND(Z22, Z23, Z31, Z20); EXTEND(Z23, Z24, Z16, Z21)
	EXTEND(Z24, Z25, Z17, Z22); EXTEND(Z25, Z26, Z18, Z23); EXTEND(Z26, Z27, Z19, Z24); EXTEND(Z27, Z28, Z20, Z25)
	EXTEND(Z28, Z29, Z21, Z26); EXTEND(Z29, Z30, Z22, Z27); EXTEND(Z30, Z31, Z23, Z28); EXTEND(Z31, Z16, Z24, Z29)
	ADDQ $64, BX
	JMP  rounds

done:
	ACCUMULATE(0, Z0); ACCUMULATE(1, Z1); ACCUMULATE(2, Z2); ACCUMULATE(3, Z3)
	ACCUMULATE(4, Z4); ACCUMULATE(5, Z5); ACCUMULATE(6, Z6); ACCUMULATE(7, Z7)
	ADDQ $64, SI
	CMPQ SI, R8
	JCS  block
	VZEROUPPER
	RET

// func hasAVX512() bool
TEXT ·hasAVX512(SB), NOSPLIT, $0-1
	MOVB $0, ret+0(FP)
	MOVL $1, AX
	CPUID
	BTL  $27, CX // OSXSAVE
	JCC  lacking
	XORL CX, CX
	XGETBV
	ANDL $0xe6, AX // the vector and mask registers, which exist only with leaf 7
	CMPL AX, $0xe6
	JNE  lacking
	MOVL $7, AX
	CPUID
	BTL  $16, BX // AVX512F
	SETCS ret+0(FP)

lacking:
	RET
