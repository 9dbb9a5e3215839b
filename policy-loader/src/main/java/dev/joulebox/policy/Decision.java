package dev.joulebox.policy;

import dev.joulebox.policy.Instruction.Op;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** How a filter decides one call: a graph of tests on the 32-bit words of its arguments. */
public sealed interface Decision {
    record Result(Action action) implements Decision {}

    /** {@code (word & mask) OP value}. Tests are equal only to themselves, since branches share their successors. */
    record Test(int offset, int mask, Op op, int value, Decision yes, Decision no) implements Decision {
        @Override
        public boolean equals(Object other) {
            return this == other;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(this);
        }

        @Override
        public String toString() {
            return "[" + offset + "] & " + mask + " " + op + " " + value;
        }
    }

    /** For every call, the weaker of the two decisions' actions. */
    default Decision orWeaker(Decision other) {
        return replace(
                this,
                mine -> replace(
                        other, theirs -> new Result(theirs.rank() > mine.rank() ? theirs : mine), new HashMap<>()),
                new HashMap<>());
    }

    /** Every test and result that it holds, once each. */
    default Set<Decision> parts() {
        Set<Decision> parts = new LinkedHashSet<>();
        Deque<Decision> open = new ArrayDeque<>(List.of(this));
        while (!open.isEmpty()) {
            Decision next = open.pop();
            if (parts.add(next) && next instanceof Test test) {
                open.push(test.yes());
                open.push(test.no());
            }
        }
        return parts;
    }

    /** Whether the two make the same tests, and differ at most in the data of their actions. */
    default boolean isLike(Decision other) {
        Set<List<Decision>> seen = new HashSet<>();
        Deque<List<Decision>> open = new ArrayDeque<>(List.of(List.of(this, other)));
        while (!open.isEmpty()) {
            List<Decision> pair = open.pop();
            if (pair.get(0) instanceof Test a && pair.get(1) instanceof Test b) {
                if (a.offset() != b.offset() || a.mask() != b.mask() || a.op() != b.op() || a.value() != b.value()) {
                    return false;
                }
                if (seen.add(pair)) {
                    open.push(List.of(a.yes(), b.yes()));
                    open.push(List.of(a.no(), b.no()));
                }
            } else if (!(pair.get(0) instanceof Result a
                    && pair.get(1) instanceof Result b
                    && a.action().rank() == b.action().rank())) {
                return false;
            }
        }
        return true;
    }

    private static Decision replace(Decision from, Function<Action, Decision> result, Map<Decision, Decision> done) {
        Decision known = done.get(from);
        if (known == null) {
            if (from instanceof Test test) {
                Decision yes = replace(test.yes(), result, done);
                Decision no = replace(test.no(), result, done);
                known = yes.equals(no) ? yes : new Test(test.offset(), test.mask(), test.op(), test.value(), yes, no);
            } else {
                known = result.apply(((Result) from).action());
            }
            done.put(from, known);
        }
        return known;
    }
}
