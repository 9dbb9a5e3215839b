package dev.joulebox.policy.engine;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.SyscallCall;
import dev.joulebox.policy.engine.Change.Direction;
import dev.joulebox.policy.symbolic.Alu;
import dev.joulebox.policy.symbolic.Bdd;
import dev.joulebox.policy.symbolic.Space;
import dev.joulebox.policy.symbolic.StackEvaluator;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Compares two stacks on every call. A refusal is narrower than a call that needs a tracer's or listener's consent, and
 * that is narrower than a call that runs.
 */
final class SeccompDiff {
    private static final String AREA = "seccomp";

    private final FilterStack before;
    private final FilterStack after;
    private final String prefix;
    private final Space space;
    private final Bdd bdd;
    private final List<Change> changes = new ArrayList<>();

    private SeccompDiff(FilterStack before, FilterStack after, String prefix, Space space) {
        this.before = before;
        this.after = after;
        this.prefix = prefix;
        this.space = space;
        this.bdd = space.bdd;
    }

    /** For each call and direction, one change with its witness. {@code prefix} begins each description. */
    static List<Change> of(FilterStack before, FilterStack after, List<Abi> abis, String prefix) {
        return before.equals(after)
                ? List.of()
                : Space.solve(
                        List.of(before, after), space -> new SeccompDiff(before, after, prefix, space).compare(abis));
    }

    private List<Change> compare(List<Abi> abis) {
        StackEvaluator.Result a = StackEvaluator.evaluate(space, before);
        StackEvaluator.Result b = StackEvaluator.evaluate(space, after);
        Map<Direction, Integer> sets = space.step(() -> differences(a, b), () -> Map.of(Direction.UNDECIDED, Bdd.TRUE));
        bdd.pin(sets.values().stream().mapToInt(Integer::intValue));
        for (Abi abi : abis) {
            sets.forEach((direction, set) -> {
                if (set == Bdd.TRUE && direction == Direction.UNDECIDED) {
                    undecided(abi + ", every call");
                } else if (set != Bdd.FALSE) {
                    report(abi, direction, set);
                }
            });
        }
        return changes;
    }

    private Map<Direction, Integer> differences(StackEvaluator.Result a, StackEvaluator.Result b) {
        Alu alu = space.alu;
        int unsure = bdd.or(a.outcome().approximated(), b.outcome().approximated());
        int runsBefore = a.outcome().runs(alu);
        int runsAfter = b.outcome().runs(alu);
        int wider = bdd.or(bdd.without(b.mayRun(), a.mayRun()), bdd.without(runsAfter, runsBefore));
        int narrower = bdd.or(bdd.without(a.mayRun(), b.mayRun()), bdd.without(runsBefore, runsAfter));
        int same = alu.equal(a.outcome().effect(alu), b.outcome().effect(alu));
        Map<Direction, Integer> sets = new EnumMap<>(Direction.class);
        sets.put(Direction.WIDER, bdd.without(wider, unsure));
        sets.put(Direction.NARROWER, bdd.without(narrower, unsure));
        sets.put(Direction.CHANGED, bdd.not(IntStream.of(same, wider, narrower).reduce(unsure, bdd::or)));
        sets.put(Direction.UNDECIDED, unsure);
        return sets;
    }

    private void report(Abi abi, Direction direction, int set) {
        abi.syscalls().forEach((name, number) -> {
            int calls = space.cofactor(set, abi, number);
            if (calls != Bdd.FALSE && !abi.skipsFilters(name)) {
                add(direction, space.example(calls, abi, OptionalInt.of(number)), "");
            }
        });
        int unnamed = space.step(() -> bdd.and(set, space.unnamed(abi)), () -> Bdd.TRUE);
        if (unnamed == Bdd.TRUE) {
            undecided(abi + ", numbers with no name");
        } else if (unnamed != Bdd.FALSE) {
            add(
                    direction,
                    space.example(unnamed, abi, OptionalInt.empty()),
                    " (a number with no name; others may differ too)");
        }
    }

    private void add(Direction direction, SyscallCall call, String note) {
        if (direction == Direction.UNDECIDED) {
            undecided(call.abi() + " " + call.name() + note);
            return;
        }
        if (before.outcome(call).equals(after.outcome(call))) {
            throw new IllegalStateException("a bug in Joulebox: the interpreter sees no difference on " + call);
        }
        changes.add(new Change(
                AREA,
                direction,
                prefix + call + ": " + before.outcome(call) + " -> " + after.outcome(call) + note,
                Optional.of(call)));
    }

    private void undecided(String what) {
        changes.add(new Change(
                AREA,
                Direction.UNDECIDED,
                prefix + what + ": the filters' arithmetic is too costly to compare exactly"));
    }
}
