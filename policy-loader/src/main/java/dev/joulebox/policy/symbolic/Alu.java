package dev.joulebox.policy.symbolic;

import dev.joulebox.policy.Instruction.Op;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntBinaryOperator;

/** The arithmetic and comparisons of classic BPF, as circuits over {@link Word}s. All are unsigned, and wrap. */
public record Alu(Bdd bdd) {
    /** For {@code DIV}, the result where the divisor is 0 means nothing: the filter returns there. */
    public Word apply(Op op, Word a, Word b) {
        return switch (op) {
            case ADD -> add(a, b, Bdd.FALSE);
            case SUB -> subtract(a, b);
            case NEG -> subtract(Word.ZERO, a);
            case MUL -> a.value().isPresent() ? multiply(b, a) : multiply(a, b);
            case DIV -> divide(a, b);
            case AND -> bitwise(a, b, bdd::and);
            case OR -> bitwise(a, b, bdd::or);
            case XOR -> bitwise(a, b, bdd::xor);
            case LSH -> shift(a, b, 1);
            case RSH -> shift(a, b, -1);
            default -> throw new IllegalArgumentException(op + " is not arithmetic");
        };
    }

    int test(Op op, Word a, Word b) {
        return switch (op) {
            case JEQ -> equal(a, b);
            case JGT -> greater(a, b, Bdd.FALSE);
            case JGE -> greater(a, b, Bdd.TRUE);
            case JSET -> bdd.not(equal(bitwise(a, b, bdd::and), Word.ZERO));
            default -> throw new IllegalArgumentException(op + " is not a comparison");
        };
    }

    public int equal(Word a, int value) {
        return equal(a, Word.constant(value));
    }

    public int equal(Word a, Word b) {
        int all = Bdd.TRUE;
        for (int i = 0; i < Word.BITS; i++) {
            if (!repeats(a, b, i)) {
                all = bdd.and(all, bdd.iff(a.bit(i), b.bit(i)));
            }
        }
        return all;
    }

    /** Where {@code a > b}; and, among the calls of {@code onTie}, where they are equal. */
    public int greater(Word a, Word b, int onTie) {
        int result = onTie;
        for (int i = 0; i < Word.BITS; i++) {
            if (a.bit(i) != b.bit(i) && !repeats(a, b, i)) {
                result = majority(a.bit(i), bdd.not(b.bit(i)), result);
            }
        }
        return result;
    }

    Word select(int condition, Word then, Word otherwise) {
        if (condition <= Bdd.TRUE) {
            return condition == Bdd.TRUE ? then : otherwise;
        }
        return bitwise(then, otherwise, (t, e) -> bdd.ite(condition, t, e));
    }

    /** The bits of an action come in runs of equal BDDs, so each distinct pair is computed once. */
    Word bitwise(Word a, Word b, IntBinaryOperator operation) {
        Map<Long, Integer> done = new HashMap<>();
        return Word.of(i -> done.computeIfAbsent(
                (long) a.bit(i) << 32 | b.bit(i), pair -> operation.applyAsInt(a.bit(i), b.bit(i))));
    }

    private static boolean repeats(Word a, Word b, int i) {
        return i > 0 && a.bit(i) == a.bit(i - 1) && b.bit(i) == b.bit(i - 1);
    }

    private int majority(int a, int b, int c) {
        if (b <= Bdd.TRUE) {
            return b == Bdd.TRUE ? bdd.or(a, c) : bdd.and(a, c);
        }
        return bdd.or(bdd.and(a, b), bdd.and(c, bdd.or(a, b)));
    }

    private Word add(Word a, Word b, int carryIn) {
        int[] carry = {carryIn};
        return Word.of(i -> {
            int sum = bdd.iff(bdd.iff(a.bit(i), b.bit(i)), carry[0]);
            carry[0] = majority(a.bit(i), b.bit(i), carry[0]);
            return sum;
        });
    }

    private Word subtract(Word a, Word b) {
        return add(a, Word.of(i -> bdd.not(b.bit(i))), Bdd.TRUE);
    }

    private Word multiply(Word a, Word b) {
        Word sum = Word.ZERO;
        for (int i = 0; i < Word.BITS; i++) {
            if (b.bit(i) != Bdd.FALSE) {
                sum = add(sum, select(b.bit(i), a.shiftedLeft(i), Word.ZERO), Bdd.FALSE);
            }
        }
        return sum;
    }

    /** Long division. After n steps the remainder has at most n bits, so it never overflows. */
    private Word divide(Word a, Word b) {
        int[] quotient = new int[Word.BITS];
        Word remainder = Word.ZERO;
        for (int step = Word.BITS - 1; step >= 0; step--) {
            int next = a.bit(step);
            Word previous = remainder;
            Word shifted = Word.of(i -> i == 0 ? next : previous.bit(i - 1));
            quotient[step] = greater(shifted, b, Bdd.TRUE);
            remainder = select(quotient[step], subtract(shifted, b), shifted);
        }
        return Word.of(i -> quotient[i]);
    }

    /** Only the count's low five bits matter, as in the kernel's interpreter and JITs. */
    private Word shift(Word a, Word count, int direction) {
        Word result = a;
        for (int i = 0; i < 5; i++) {
            result = select(count.bit(i), result.shiftedLeft(direction << i), result);
        }
        return result;
    }
}
