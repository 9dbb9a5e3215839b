package dev.joulebox.policy.symbolic;

import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.FilterStack;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Evaluates a stack with the kernel's precedence. Filters are combined as a balanced tree, so that thousands of small
 * ones stay cheap. Whatever is too costly is left out, which can only allow more, and every call is then marked as
 * approximated.
 */
public final class StackEvaluator {
    /** Plain comparisons take a few hundred steps each, so a long stack is never approximated for its length alone. */
    private static final long STEPS_PER_INSTRUCTION = 2_500;

    private static final long STEPS_TO_FINISH = 10_000_000;
    private static final Outcome LEFT_OUT = new Outcome(Outcome.ALLOW.value(), Bdd.TRUE);

    /**
     * A stack's meaning. Its nodes stay pinned.
     *
     * @param refusals for each filter, oldest first, the calls that it refuses by itself
     */
    public record Result(Outcome outcome, int mayRun, List<Integer> refusals) {}

    private final Space space;
    private final Bdd bdd;
    private final List<Integer> refusals = new ArrayList<>();

    private StackEvaluator(Space space) {
        this.space = space;
        this.bdd = space.bdd;
    }

    public static Result evaluate(Space space, FilterStack stack) {
        return new StackEvaluator(space).run(stack.filters());
    }

    private Result run(List<BpfProgram> filters) {
        Outcome outcome = filters.isEmpty() ? Outcome.ALLOW : combine(filters);
        bdd.allow(bdd.remaining() + STEPS_TO_FINISH);
        Result result = attempt(
                () -> new Result(outcome, outcome.mayRun(space.alu), refusals),
                new Result(LEFT_OUT, Bdd.TRUE, refusals));
        bdd.pin(IntStream.of(result.mayRun()));
        return result;
    }

    /** The result is pinned. */
    private Outcome combine(List<BpfProgram> filters) {
        if (filters.size() == 1) {
            return single(filters.get(0));
        }
        Outcome older = combine(filters.subList(0, filters.size() / 2));
        Outcome newer = combine(filters.subList(filters.size() / 2, filters.size()));
        Outcome kept = older.value().equals(LEFT_OUT.value()) ? newer : older;
        Outcome both = attempt(() -> older.beneath(newer, space.alu), new Outcome(kept.value(), Bdd.TRUE));
        bdd.pin(both.nodes());
        bdd.unpin(IntStream.concat(older.nodes(), newer.nodes()));
        return both;
    }

    private Outcome single(BpfProgram filter) {
        bdd.allow(
                bdd.remaining() + STEPS_PER_INSTRUCTION * filter.instructions().size());
        Outcome outcome = attempt(() -> FilterEvaluator.evaluate(space, filter), LEFT_OUT);
        bdd.pin(outcome.nodes());
        int refused = attempt(() -> outcome.refuses(space.alu), Bdd.FALSE);
        bdd.pin(IntStream.of(refused));
        refusals.add(refused);
        return outcome;
    }

    private <T> T attempt(Supplier<T> step, T fallback) {
        return space.attempt(step, () -> fallback);
    }
}
