package dev.joulebox.policy;

import dev.joulebox.policy.Instruction.Op;
import java.util.HashMap;
import java.util.Map;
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
