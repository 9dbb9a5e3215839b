package dev.joulebox.policy;

import dev.joulebox.policy.Instruction.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded filters that use every instruction, and calls whose values lie on the filters' boundaries. */
public final class RandomFilters {
    private static final List<Integer> WORDS = List.of(
            0,
            1,
            2,
            3,
            5,
            31,
            32,
            33,
            41,
            0xff,
            0x7fffffff,
            0x80000000,
            -2,
            -1,
            Abi.X32_BIT | 1,
            0xc000003e,
            0x40000003);

    public static final List<Integer> RETURNS = List.of(
            0,
            0x80000000,
            0x30001,
            0x50000,
            0x50001,
            0x50002,
            0x5ffff,
            0x60000,
            0x7fc00000,
            0x7fd00000,
            0x7ff00003,
            0x7ffc0000,
            0x7fff0000,
            0x7fff0000,
            0x7fff0000,
            0x7fff0001);

    private final Random random;

    public RandomFilters(long seed) {
        random = new Random(seed);
    }

    public <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Instructions that the kernel may or may not accept. */
    public List<Instruction> instructions(int length, List<Op> ops, List<Integer> offsets) {
        List<Instruction> program = new ArrayList<>();
        for (int left = length - 1; left > 0; left--) {
            Op op = random.nextInt(4) == 0 ? Op.LD_ABS : pick(ops);
            int k = switch (op) {
                case LD_ABS -> pick(offsets);
                case LD_MEM, LDX_MEM, ST, STX -> random.nextInt(2) * 15;
                case LSH, RSH -> random.nextInt(33);
                case JA -> random.nextInt(left);
                case RET_K -> pick(RETURNS);
                default -> pick(WORDS);
            };
            boolean useX = (op.isArithmetic() || op.isBranch()) && random.nextInt(3) == 0;
            program.add(new Instruction(
                    op,
                    useX,
                    op.isBranch() ? random.nextInt(left) : 0,
                    op.isBranch() ? random.nextInt(Math.min(3, left + 1)) : 0,
                    k));
        }
        program.add(Instruction.of(random.nextInt(4) == 0 ? Op.RET_A : Op.RET_K, pick(RETURNS)));
        return program;
    }

    public BpfProgram filter(List<Op> ops, List<Integer> offsets) {
        while (true) {
            try {
                return BpfProgram.verify(instructions(2 + random.nextInt(14), ops, offsets));
            } catch (PolicyException e) {
                // Draw again.
            }
        }
    }

    public FilterStack stack(List<Op> ops) throws PolicyException {
        return FilterStack.of(Stream.generate(() -> filter(ops, List.of(0, 4, 8, 16, 16, 20, 24, 60)))
                .limit(1 + random.nextInt(3))
                .toList());
    }

    public long value() {
        int low = random.nextInt(4) == 0 ? pick(RETURNS) : random.nextInt(8) == 0 ? random.nextInt() : pick(WORDS);
        return (long) pick(WORDS) << 32 | Integer.toUnsignedLong(low);
    }

    public SyscallCall call() {
        Abi abi = pick(List.of(Abi.values()));
        int number = SyscallCall.of(abi, pick(List.of("read", "write", "close", "socket", "dup")))
                .number();
        return new SyscallCall(
                abi, number, value(), Stream.generate(this::value).limit(6).toList());
    }
}
