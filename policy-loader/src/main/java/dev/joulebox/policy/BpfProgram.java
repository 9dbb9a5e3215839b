package dev.joulebox.policy;

import dev.joulebox.policy.Instruction.Op;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A seccomp filter that the kernel would load. Two programs are equal when their bytes are. */
public final class BpfProgram {
    /** The kernel's {@code BPF_MAXINSNS}. */
    public static final int MAX_INSTRUCTIONS = 4096;

    public static final int SCRATCH_WORDS = 16;

    /** The size of {@code struct seccomp_data}. */
    public static final int DATA_BYTES = 64;

    private static final int INSTRUCTION_BYTES = 8;
    private static final int TRANSLATED_PROLOGUE = 3;

    private final List<Instruction> instructions;
    private final int hash;

    private BpfProgram(List<Instruction> instructions) {
        this.instructions = instructions;
        this.hash = Arrays.hashCode(bytes());
    }

    /** Reads a little-endian array of {@code struct sock_filter}. */
    public static BpfProgram fromBytes(byte[] bytes) throws PolicyException {
        if (bytes.length % INSTRUCTION_BYTES != 0) {
            throw invalid(
                    bytes.length / INSTRUCTION_BYTES,
                    "is cut short: " + bytes.length + " bytes are not a whole number of 8-byte instructions");
        }
        checkLength(bytes.length / INSTRUCTION_BYTES);
        ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        List<Instruction> instructions = new ArrayList<>();
        while (in.hasRemaining()) {
            int code = Short.toUnsignedInt(in.getShort());
            instructions.add(Instruction.decode(code, in.get() & 0xff, in.get() & 0xff, in.getInt())
                    .orElseThrow(() -> invalid(
                            instructions.size(),
                            "has opcode 0x" + Integer.toHexString(code) + ", which seccomp does not accept")));
        }
        return verify(instructions);
    }

    /** Applies the checks of {@code bpf_check_classic} and {@code seccomp_check_filter}. */
    public static BpfProgram verify(List<Instruction> instructions) throws PolicyException {
        checkLength(instructions.size());
        for (int pc = 0; pc < instructions.size(); pc++) {
            checkOperands(pc, instructions.get(pc), instructions.size() - pc - 1);
        }
        if (!instructions.get(instructions.size() - 1).op().isReturn()) {
            throw invalid(instructions.size() - 1, "is the last, and is not a return");
        }
        checkScratch(instructions);
        return new BpfProgram(List.copyOf(instructions));
    }

    private static void checkLength(int length) throws PolicyException {
        if (length < 1 || length > MAX_INSTRUCTIONS) {
            throw new PolicyException("a filter has 1 to 4096 instructions, and this one has " + length);
        }
    }

    private static void checkOperands(int pc, Instruction insn, int following) throws PolicyException {
        long k = Integer.toUnsignedLong(insn.k());
        String fault = switch (insn.op()) {
            case LD_ABS ->
                k >= DATA_BYTES || k % 4 != 0
                        ? "loads offset " + k + ", which is not an aligned word of seccomp_data"
                        : "";
            case LD_MEM, LDX_MEM, ST, STX -> k >= SCRATCH_WORDS ? "uses scratch word " + k + " of 16" : "";
            case DIV -> !insn.useX() && k == 0 ? "divides by zero" : "";
            case LSH, RSH -> !insn.useX() && k >= 32 ? "shifts by " + k + " bits" : "";
            case JA -> k >= following ? "jumps past the end" : "";
            case JEQ, JGT, JGE, JSET -> Math.max(insn.jt(), insn.jf()) >= following ? "jumps past the end" : "";
            default -> "";
        };
        if (!fault.isEmpty()) {
            throw invalid(pc, fault);
        }
    }

    /** Follows {@code check_load_and_stores}, which lets the set of written words flow on through a return. */
    private static void checkScratch(List<Instruction> instructions) throws PolicyException {
        int[] writtenAt = new int[instructions.size()];
        Arrays.fill(writtenAt, -1);
        int written = 0;
        for (int pc = 0; pc < instructions.size(); pc++) {
            Instruction insn = instructions.get(pc);
            written &= writtenAt[pc];
            switch (insn.op()) {
                case ST, STX -> written |= 1 << insn.k();
                case LD_MEM, LDX_MEM -> {
                    if ((written & (1 << insn.k())) == 0) {
                        throw invalid(pc, "may read scratch word " + insn.k() + " before it is written");
                    }
                }
                case JA -> {
                    writtenAt[pc + 1 + insn.k()] &= written;
                    written = -1;
                }
                case JEQ, JGT, JGE, JSET -> {
                    writtenAt[pc + 1 + insn.jt()] &= written;
                    writtenAt[pc + 1 + insn.jf()] &= written;
                    written = -1;
                }
                default -> {}
            }
        }
    }

    private static PolicyException invalid(int pc, String cause) {
        return new PolicyException("instruction " + pc + " (byte " + pc * INSTRUCTION_BYTES + ") " + cause);
    }

    public List<Instruction> instructions() {
        return instructions;
    }

    /** The little-endian array of {@code struct sock_filter}. */
    public byte[] bytes() {
        ByteBuffer out =
                ByteBuffer.allocate(instructions.size() * INSTRUCTION_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (Instruction insn : instructions) {
            out.putShort((short) insn.code());
            out.put((byte) insn.jt()).put((byte) insn.jf()).putInt(insn.k());
        }
        return out.array();
    }

    /** The length after translation to eBPF, which is what the limit on a stack counts. */
    int translatedLength() {
        return TRANSLATED_PROLOGUE
                + instructions.stream().mapToInt(Instruction::translatedLength).sum();
    }

    /** What the filter returns for one call. */
    public Action run(SyscallCall call) {
        int a = 0;
        int x = 0;
        int[] scratch = new int[SCRATCH_WORDS];
        for (int pc = 0; ; pc++) {
            Instruction insn = instructions.get(pc);
            int operand = insn.useX() ? x : insn.k();
            if (insn.op() == Op.DIV && operand == 0) {
                return Action.KILL_THREAD;
            }
            switch (insn.op()) {
                case LD_ABS -> a = call.word(operand);
                case LD_LEN -> a = DATA_BYTES;
                case LDX_LEN -> x = DATA_BYTES;
                case LD_IMM -> a = operand;
                case LDX_IMM -> x = operand;
                case LD_MEM -> a = scratch[operand];
                case LDX_MEM -> x = scratch[operand];
                case ST -> scratch[operand] = a;
                case STX -> scratch[operand] = x;
                case TAX -> x = a;
                case TXA -> a = x;
                case ADD -> a += operand;
                case SUB -> a -= operand;
                case MUL -> a *= operand;
                case DIV -> a = Integer.divideUnsigned(a, operand);
                case OR -> a |= operand;
                case AND -> a &= operand;
                case LSH -> a <<= operand;
                case RSH -> a >>>= operand;
                case XOR -> a ^= operand;
                case NEG -> a = -a;
                case JA -> pc += operand;
                case JEQ -> pc += a == operand ? insn.jt() : insn.jf();
                case JGT -> pc += Integer.compareUnsigned(a, operand) > 0 ? insn.jt() : insn.jf();
                case JGE -> pc += Integer.compareUnsigned(a, operand) >= 0 ? insn.jt() : insn.jf();
                case JSET -> pc += (a & operand) != 0 ? insn.jt() : insn.jf();
                case RET_K, RET_A -> {
                    return new Action(insn.op() == Op.RET_A ? a : operand);
                }
            }
        }
    }

    @Override
    public boolean equals(Object other) {
        return this == other
                || (other instanceof BpfProgram that && hash == that.hash && instructions.equals(that.instructions));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return "BpfProgram" + instructions;
    }
}
