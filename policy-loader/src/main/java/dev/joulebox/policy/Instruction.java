package dev.joulebox.policy;

import java.util.Optional;

/**
 * One classic BPF instruction of the kinds that {@code seccomp_check_filter} accepts.
 *
 * @param useX whether the operand of an arithmetic operation or a comparison is the X register, not {@code k}
 */
public record Instruction(Op op, boolean useX, int jt, int jf, int k) {
    private static final int SOURCE_X = 0x08;

    /** The operations, each with its opcode for a constant operand. */
    public enum Op {
        LD_ABS(0x20),
        LD_LEN(0x80),
        LDX_LEN(0x81),
        LD_IMM(0x00),
        LDX_IMM(0x01),
        LD_MEM(0x60),
        LDX_MEM(0x61),
        ST(0x02),
        STX(0x03),
        TAX(0x07),
        TXA(0x87),
        ADD(0x04),
        SUB(0x14),
        MUL(0x24),
        DIV(0x34),
        OR(0x44),
        AND(0x54),
        LSH(0x64),
        RSH(0x74),
        XOR(0xa4),
        NEG(0x84),
        JA(0x05),
        JEQ(0x15),
        JGT(0x25),
        JGE(0x35),
        JSET(0x45),
        RET_K(0x06),
        RET_A(0x16);

        private final int code;

        Op(int code) {
            this.code = code;
        }

        public boolean isBranch() {
            return this == JEQ || this == JGT || this == JGE || this == JSET;
        }

        public boolean isArithmetic() {
            return compareTo(ADD) >= 0 && compareTo(XOR) <= 0;
        }

        public boolean isReturn() {
            return this == RET_K || this == RET_A;
        }
    }

    public Instruction {
        if (useX && !op.isBranch() && !op.isArithmetic()) {
            throw new IllegalArgumentException(op + " cannot take X as its operand");
        }
        if ((jt | jf) >>> 8 != 0) {
            throw new IllegalArgumentException("a jump offset is one byte");
        }
    }

    public static Instruction of(Op op, int k) {
        return new Instruction(op, false, 0, 0, k);
    }

    static Optional<Instruction> decode(int code, int jt, int jf, int k) {
        for (Op op : Op.values()) {
            if (code == op.code || (code == (op.code | SOURCE_X) && (op.isBranch() || op.isArithmetic()))) {
                return Optional.of(new Instruction(op, code != op.code, jt, jf, k));
            }
        }
        return Optional.empty();
    }

    int code() {
        return op.code | (useX ? SOURCE_X : 0);
    }

    /** How many eBPF instructions {@code bpf_convert_filter} makes of this one. */
    int translatedLength() {
        if (op.isBranch()) {
            boolean oneJump = jf == 0 || (jt == 0 && op != Op.JSET);
            return (!useX && k < 0 ? 1 : 0) + (oneJump ? 1 : 2);
        }
        if (op == Op.DIV && useX) {
            return 5;
        }
        return op == Op.RET_K ? 2 : 1;
    }
}
