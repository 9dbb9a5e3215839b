package dev.joulebox.policy.engine;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.SyscallCall;
import dev.joulebox.policy.symbolic.Bdd;
import dev.joulebox.policy.symbolic.Space;
import dev.joulebox.policy.symbolic.VariableOrder;
import dev.joulebox.policy.symbolic.Word;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * Puts a set of one call's arguments into words, exactly or not at all. The set is split argument by argument; each part
 * is then written as ranges or as masked values, of itself or of its complement, whichever is shortest.
 */
final class ArgumentConditions {
    private static final int MAX_CLAUSES = 12;
    private static final int MAX_TERMS = 40;

    private final Space space;
    private final Bdd bdd;
    private final Abi abi;
    private final String syscall;

    ArgumentConditions(Space space, Abi abi, String syscall) {
        this.space = space;
        this.bdd = space.bdd;
        this.abi = abi;
        this.syscall = syscall;
    }

    /** Empty if it would take too many words. */
    Optional<String> describe(int set) {
        List<String> clauses = new ArrayList<>();
        return split(set, 0, "", clauses) ? Optional.of(String.join("; or ", clauses)) : Optional.empty();
    }

    private boolean split(int set, int index, String prefix, List<String> clauses) {
        if (set == Bdd.TRUE) {
            clauses.add(prefix);
            return clauses.size() <= MAX_CLAUSES;
        }
        if (index == VariableOrder.VALUES) {
            return false;
        }
        if (space.fix(set, index, -1L, 0) == set) {
            return split(set, index + 1, prefix, clauses);
        }
        for (int rest = set; rest != Bdd.FALSE; ) {
            int others = space.fix(set, index, -1L, member(rest, index));
            int values = bdd.iff(set, others);
            for (int later = index + 1; later < VariableOrder.VALUES; later++) {
                values = bdd.forAll(values, space.matching(later, -1L, -1L));
            }
            Optional<String> words = words(values, index);
            if (words.isEmpty()
                    || !split(others, index + 1, (prefix.isEmpty() ? "" : prefix + " and ") + words.get(), clauses)) {
                return false;
            }
            rest = bdd.without(rest, values);
        }
        return true;
    }

    private long member(int set, int index) {
        SyscallCall call = space.example(set, abi, OptionalInt.of(0));
        return index == VariableOrder.INSTRUCTION_POINTER
                ? call.instructionPointer()
                : call.args().get(index);
    }

    /** A set that depends on one value alone. */
    private Optional<String> words(int set, int index) {
        boolean lowHalf = space.fix(set, index, ~Condition.LOW_HALF, 0) == set;
        long width = lowHalf ? Condition.LOW_HALF : -1L;
        Argument argument = Argument.of(syscall, index);
        boolean narrow =
                argument.width() == Argument.Width.INT || abi != abi.arch().nativeAbi();
        String name = argument.name() + (lowHalf == narrow ? "" : lowHalf ? " (low 32 bits)" : " (all 64 bits)");
        int complement = bdd.not(set);
        return Stream.of(
                        ranges(set, index, width, argument).map(text -> name + " is " + text),
                        ranges(complement, index, width, argument).map(text -> name + " is not " + text),
                        masks(set, index, argument, "==").map(terms -> group(terms, " or ")),
                        masks(complement, index, argument, "!=").map(terms -> group(terms, " and ")))
                .flatMap(Optional::stream)
                .min(Comparator.comparingInt(ArgumentConditions::terms));
    }

    /** Counts each number and name, so that a long name is no worse than a number. */
    private static int terms(String words) {
        return words.replaceAll("[^,.&]| and | or ", "").replace("&", "..").length();
    }

    private static String group(List<String> terms, String joint) {
        return terms.size() == 1 ? terms.get(0) : "(" + String.join(joint, terms) + ")";
    }

    private Optional<String> ranges(int set, int index, long width, Argument argument) {
        List<String> parts = new ArrayList<>();
        for (int rest = set; rest != Bdd.FALSE; ) {
            long first = least(rest, index);
            int gap = bdd.without(atLeast(index, first, width), set);
            long last = gap == Bdd.FALSE ? width : least(gap, index) - 1;
            if (first == last || first + 1 == last) {
                parts.add(argument.value(first) + (first == last ? "" : ", " + argument.value(last)));
            } else {
                parts.add(argument.value(first) + ".." + (last == width ? "max" : argument.value(last)));
            }
            if (parts.size() > MAX_TERMS) {
                return Optional.empty();
            }
            rest = last == width ? Bdd.FALSE : bdd.and(rest, atLeast(index, last + 1, width));
        }
        return Optional.of(String.join(", ", parts));
    }

    private int atLeast(int index, long value, long width) {
        int low = space.alu.greater(space.half(index, false), Word.constant((int) value), Bdd.TRUE);
        return width == Condition.LOW_HALF
                ? low
                : space.alu.greater(space.half(index, true), Word.constant((int) (value >>> 32)), low);
    }

    private long least(int set, int index) {
        if (space.layout == VariableOrder.SEQUENTIAL) {
            return member(set, index);
        }
        long value = 0;
        int rest = set;
        for (int bit = Long.SIZE - 1; bit >= 0; bit--) {
            int clear = bdd.and(rest, space.matching(index, 1L << bit, 0));
            value |= clear == Bdd.FALSE ? 1L << bit : 0;
            rest = clear == Bdd.FALSE ? rest : clear;
        }
        return value;
    }

    /** Covers the set with masked values, each widened bit by bit for as long as it stays inside. */
    private Optional<List<String>> masks(int set, int index, Argument argument, String relation) {
        List<String> terms = new ArrayList<>();
        int outside = bdd.not(set);
        for (int rest = set; rest != Bdd.FALSE; ) {
            long value = member(rest, index);
            // below[n] holds the value's lowest n bits.
            int[] below = new int[Long.SIZE + 1];
            below[0] = Bdd.TRUE;
            for (int bit = 0; bit < Long.SIZE; bit++) {
                below[bit + 1] = bdd.and(below[bit], space.matching(index, 1L << bit, value));
            }
            long mask = 0;
            int outsideUnderMask = outside;
            for (int bit = Long.SIZE - 1; bit >= 0; bit--) {
                if (bdd.and(outsideUnderMask, below[bit]) != Bdd.FALSE) {
                    mask |= 1L << bit;
                    outsideUnderMask = bdd.and(outsideUnderMask, space.matching(index, 1L << bit, value));
                }
            }
            terms.add("(" + argument.name() + " & " + argument.bits(mask) + ") " + relation + " "
                    + argument.value(value & mask));
            if (terms.size() > MAX_CLAUSES) {
                return Optional.empty();
            }
            rest = bdd.without(rest, space.matching(index, mask, value));
        }
        return Optional.of(terms);
    }
}
