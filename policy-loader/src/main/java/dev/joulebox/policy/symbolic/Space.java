package dev.joulebox.policy.symbolic;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.Instruction;
import dev.joulebox.policy.SyscallCall;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** All possible calls, as the variables of one BDD kernel. */
public final class Space {
    /** For filters of a few instructions, such as a guest's, where to make the table is most of the work. */
    private static final int TINY = 1 << 12;

    private static final int TINY_INSTRUCTIONS = 128;
    /** About 2 MB with its caches, and enough for every real filter that we have seen. */
    private static final int SMALL = 1 << 16;

    /** About 75 MB with its caches. */
    private static final int LARGE = 1 << 21;

    private static final long SMALL_BUDGET = 4_000_000;
    private static final long LARGE_BUDGET = 20_000_000;
    private static final long STEP_BUDGET = 20_000_000;

    public final Bdd bdd;
    public final Alu alu;
    public final VariableOrder layout;

    /** Whether a costly step may be approximated; if not, it fails with {@link Bdd.TooCostly}. */
    final boolean mayApproximate;

    private final Word architecture;

    /** For each stand-in, the calls on whose path it is already in use. */
    private final int[] standInUse = new int[VariableOrder.STAND_INS];

    private Space(VariableOrder layout, int nodes, boolean mayApproximate) {
        this.bdd = new Bdd(VariableOrder.VARIABLES, nodes);
        this.alu = new Alu(bdd);
        this.layout = layout;
        this.mayApproximate = mayApproximate;
        Word word = Word.ZERO;
        for (Abi abi : VariableOrder.ARCHITECTURES) {
            word = alu.select(architecture(abi), Word.constant(abi.auditArch()), word);
        }
        architecture = word;
        bdd.pin(word.nodes());
        bdd.allow(nodes <= SMALL ? SMALL_BUDGET : LARGE_BUDGET);
    }

    /**
     * Does a job in the cheapest space that gives an exact result, and failing that, in one that approximates. Only one
     * space is alive at a time.
     */
    public static <T> T solve(List<FilterStack> stacks, Function<Space, T> job) {
        List<Instruction> instructions = new ArrayList<>();
        stacks.forEach(stack -> stack.filters().forEach(filter -> instructions.addAll(filter.instructions())));
        boolean mixesWords = instructions.stream().anyMatch(Instruction::useX);
        List<VariableOrder> layouts = new ArrayList<>(List.of(VariableOrder.SEQUENTIAL));
        if (mixesWords) {
            layouts.add(VariableOrder.INTERLEAVED);
        }
        boolean tiny = !mixesWords && instructions.size() <= TINY_INSTRUCTIONS;
        for (int nodes : tiny ? new int[] {TINY, SMALL, LARGE} : new int[] {SMALL, LARGE}) {
            for (VariableOrder layout : layouts) {
                try {
                    return job.apply(new Space(layout, nodes, false));
                } catch (Bdd.TooCostly e) {
                    // The next layout, or the next size, may do.
                }
            }
        }
        return job.apply(new Space(layouts.get(layouts.size() - 1), LARGE, true));
    }

    /** The calls made through an ABI. */
    int abi(Abi abi) {
        int calls = architecture(abi);
        if (abi.auditArch() != Abi.X86_64.auditArch()) {
            return calls;
        }
        int x32 = bdd.variable(VariableOrder.numberLevel(Integer.numberOfTrailingZeros(Abi.X32_BIT)));
        return abi == Abi.X32 ? bdd.and(calls, x32) : bdd.without(calls, x32);
    }

    public int call(Abi abi, int number) {
        return bdd.and(architecture(abi), alu.equal(load(0), number));
    }

    /** The calls of an ABI whose number its table does not name. */
    public int unnamed(Abi abi) {
        int named = Bdd.FALSE;
        for (int number : abi.syscalls().values()) {
            named = bdd.or(named, alu.equal(load(0), number));
        }
        return bdd.without(abi(abi), named);
    }

    /** A set of calls with the architecture and the number filled in: what is left depends on the data alone. */
    public int cofactor(int node, Abi abi, int number) {
        long prefix = VariableOrder.prefix(abi, number);
        int rest = node;
        while (bdd.levelOf(rest) < VariableOrder.DATA) {
            rest = bdd.child(rest, (prefix >>> (VariableOrder.DATA - 1 - bdd.levelOf(rest)) & 1) == 1);
        }
        return rest;
    }

    /** A small member of a set that is not empty. With a number, the set is a {@link #cofactor} for that number. */
    public SyscallCall example(int set, Abi abi, OptionalInt number) {
        byte[] bits = new byte[VariableOrder.VARIABLES];
        for (int node = set; node > Bdd.TRUE; ) {
            boolean one = bdd.child(node, false) == Bdd.FALSE;
            bits[bdd.levelOf(node)] = (byte) (one ? 1 : 0);
            node = bdd.child(node, one);
        }
        SyscallCall call = layout.decode(abi, bits);
        return new SyscallCall(abi, number.orElse(call.number()), call.instructionPointer(), call.args());
    }

    /** The calls in which {@code (value & mask) == bits}. */
    public int matching(int value, long mask, long bits) {
        int calls = Bdd.TRUE;
        for (int bit = 0; bit < Long.SIZE; bit++) {
            if ((mask >>> bit & 1) == 1) {
                calls = bdd.and(calls, bdd.iff(bdd.variable(layout.valueLevel(value, bit)), (int) (bits >>> bit & 1)));
            }
        }
        return calls;
    }

    /** A set with some bits of one value filled in, so that it no longer depends on them. */
    public int fix(int set, int value, long mask, long bits) {
        return set <= Bdd.TRUE
                ? set
                : bdd.forAll(bdd.or(set, bdd.not(matching(value, mask, bits))), matching(value, mask, mask));
    }

    /**
     * A step after the evaluation, with a budget of its own. Only pinned nodes survive its start. In the last space that
     * is tried, a step that is too costly gives the fallback.
     */
    public <T> T step(Supplier<T> step, Supplier<T> fallback) {
        bdd.allow(STEP_BUDGET);
        return attempt(step, fallback);
    }

    /** As {@link #step}, but within the budget that is left. */
    public <T> T attempt(Supplier<T> step, Supplier<T> fallback) {
        try {
            bdd.collect(IntStream::empty);
            return step.get();
        } catch (Bdd.TooCostly e) {
            if (!mayApproximate) {
                throw e;
            }
            return fallback.get();
        }
    }

    private int architecture(Abi abi) {
        int index = VariableOrder.architecture(abi);
        return bdd.and(bdd.iff(bdd.variable(0), index >> 1), bdd.iff(bdd.variable(1), index & 1));
    }

    /** The word of {@code struct seccomp_data} at a byte offset. */
    Word load(int offset) {
        if (offset < 8) {
            return offset == 0 ? Word.of(bit -> bdd.variable(VariableOrder.numberLevel(bit))) : architecture;
        }
        return half(offset < 16 ? VariableOrder.INSTRUCTION_POINTER : (offset - 16) / 8, offset % 8 != 0);
    }

    public Word half(int value, boolean upper) {
        return Word.of(bit -> bdd.variable(layout.valueLevel(value, bit + (upper ? Word.BITS : 0))));
    }

    /**
     * A word of free variables, to stand for a result on the given calls. Some choice of its bits is the true result,
     * so whatever can really happen stays possible. Paths that no call shares can use the same variables.
     */
    Word standIn(int calls) {
        for (int i = 0; i < VariableOrder.STAND_INS; i++) {
            if (bdd.and(standInUse[i], calls) == Bdd.FALSE) {
                int use = bdd.or(standInUse[i], calls);
                bdd.pin(IntStream.of(use));
                bdd.unpin(IntStream.of(standInUse[i]));
                standInUse[i] = use;
                int standIn = i;
                return Word.of(bit -> bdd.variable(layout.standInLevel(standIn, bit)));
            }
        }
        throw new Bdd.TooCostly();
    }
}
