package dev.joulebox.policy.engine;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.Instruction;
import dev.joulebox.policy.SyscallCall;
import dev.joulebox.policy.symbolic.Bdd;
import dev.joulebox.policy.symbolic.Space;
import dev.joulebox.policy.symbolic.StackEvaluator;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** One stack's exact meaning, worked out once and shared by all policies with the same filter bytes. Thread-safe. */
final class SeccompEngine {
    private static final int MAY_RUN = 0;
    private static final int SURELY_RUNS = 1;
    private static final int FIRST_REFUSAL = 2;

    /** About 50 MB. An instruction weighs as much as three nodes. */
    private static final long CACHED_NODES = 4_000_000;

    private static final Map<FilterStack, SeccompEngine> CACHE = new LinkedHashMap<>(16, 0.75f, true);
    private static long cachedNodes;

    private final FilterStack stack;
    private final Diagram sets;
    private final boolean mayNotify;

    private SeccompEngine(FilterStack stack) {
        this.stack = stack;
        this.mayNotify = mayReturnUserNotif(stack);
        this.sets = Space.solve(List.of(stack), space -> {
            StackEvaluator.Result result = StackEvaluator.evaluate(space, stack);
            IntStream refusals = result.refusals().stream().mapToInt(Integer::intValue);
            return new Diagram(
                    space,
                    IntStream.concat(IntStream.of(result.mayRun(), surelyRuns(space, result)), refusals)
                            .toArray());
        });
    }

    /** A computed result may be any. */
    private static boolean mayReturnUserNotif(FilterStack stack) {
        for (BpfProgram filter : stack.filters()) {
            for (Instruction instruction : filter.instructions()) {
                if (instruction.op() == Instruction.Op.RET_A
                        || (instruction.op() == Instruction.Op.RET_K
                                && new Action(instruction.k()).kind() == Action.Kind.USER_NOTIF)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static int surelyRuns(Space space, StackEvaluator.Result result) {
        try {
            return space.bdd.without(result.mayRun(), result.outcome().approximated());
        } catch (Bdd.TooCostly e) {
            return Bdd.FALSE;
        }
    }

    /** One evaluation at a time, which also bounds the memory in use. */
    static synchronized SeccompEngine of(FilterStack stack) {
        SeccompEngine engine = CACHE.get(stack);
        if (engine == null) {
            engine = new SeccompEngine(stack);
            cachedNodes += engine.weight();
            for (var oldest = CACHE.values().iterator(); cachedNodes > CACHED_NODES && oldest.hasNext(); ) {
                cachedNodes -= oldest.next().weight();
                oldest.remove();
            }
            CACHE.put(stack, engine);
        }
        return engine;
    }

    private long weight() {
        return sets.size()
                + 3L
                        * stack.filters().stream()
                                .mapToInt(filter -> filter.instructions().size())
                                .sum();
    }

    /** Whether a filter may hand some call to a listener. */
    boolean mayNotify() {
        return mayNotify;
    }

    boolean mayRun(Abi abi, int number) {
        return sets.meets(MAY_RUN, abi, number);
    }

    /** Whether a call may run with arguments that pass the tests. {@code filterName} names a filter by its index. */
    Answer ask(Abi abi, String name, int entry, List<ArgTest> asked, IntFunction<String> filterName) {
        List<ArgTest> tests = abi == abi.arch().nativeAbi() || asked.isEmpty() ? asked : lowHalves(asked);
        SyscallCall plain = smallest(abi, name, entry, tests);
        if (abi.skipsFilters(name)) {
            return new Answer.Possible(name + " skips every filter", Optional.of(plain), List.of(), false);
        }
        OptionalInt number = OptionalInt.of(plain.number());
        Optional<SyscallCall> sure = sets.find(SURELY_RUNS, plain.abi(), number, tests);
        if (sure.isPresent()) {
            return allowed(sure.get());
        }
        Optional<SyscallCall> candidate = sets.find(MAY_RUN, plain.abi(), number, tests);
        if (candidate.isEmpty()) {
            return refused(plain, tests, filterName);
        }
        if (stack.run(candidate.get()).mayRun()) {
            return allowed(candidate.get());
        }
        return new Answer.Possible(
                abi + " " + name + " counts as allowed: the filters' arithmetic is too costly to decide exactly",
                Optional.empty(),
                List.of("the result of the filters' arithmetic for " + abi + " " + name),
                true);
    }

    /** A 32-bit call uses the low half of each register, while the filter may see anything in the upper half. */
    private static List<ArgTest> lowHalves(List<ArgTest> tests) {
        return tests.stream()
                .map(test ->
                        new ArgTest(test.index(), test.mask() & Condition.LOW_HALF, test.value() & Condition.LOW_HALF))
                .toList();
    }

    private static SyscallCall smallest(Abi abi, String name, int number, List<ArgTest> tests) {
        long[] args = new long[SyscallCall.ARGUMENTS];
        for (ArgTest test : tests) {
            args[test.index()] |= test.value();
        }
        for (ArgTest test : tests) {
            if ((args[test.index()] & test.mask()) != test.value()) {
                throw new IllegalArgumentException("the tests on " + name + " contradict each other: " + tests);
            }
        }
        List<Long> boxed = new ArrayList<>();
        for (long arg : args) {
            boxed.add(arg);
        }
        // The filter sees only the number, and that decides which of x86-64 and x32 a call is shown as.
        boolean shared = abi == Abi.X86_64 || abi == Abi.X32;
        return new SyscallCall(!shared ? abi : (number & Abi.X32_BIT) == 0 ? Abi.X86_64 : Abi.X32, number, 0, boxed);
    }

    private Answer allowed(SyscallCall witness) {
        Action action = stack.run(witness);
        if (!action.mayRun()) {
            throw new IllegalStateException(
                    "a bug in Joulebox: the interpreter gives " + action + " for the witness " + witness);
        }
        List<String> unknowns = switch (action.kind()) {
            case TRACE -> List.of("whether a tracer lets a traced call continue");
            case USER_NOTIF -> List.of("whether the seccomp listener lets a call continue");
            default -> List.of();
        };
        String reason = stack.filters().isEmpty() ? "no filter stops " + witness : witness + " gets " + action;
        return new Answer.Possible(reason, Optional.of(witness), unknowns, false);
    }

    private Answer refused(SyscallCall sample, List<ArgTest> tests, IntFunction<String> filterName) {
        Action action = stack.run(sample);
        if (action.mayRun()) {
            throw new IllegalStateException(
                    "a bug in Joulebox: the interpreter gives " + action + " for the excluded " + sample);
        }
        // The filter that supplies the action is the best one to name, provided that it refuses every such call.
        int decider = -1;
        List<String> partial = new ArrayList<>();
        for (int i = 0; i < stack.filters().size(); i++) {
            if (sets.covers(FIRST_REFUSAL + i, sample.abi(), sample.number(), tests)) {
                if (decider < 0 || rank(i, sample) <= rank(decider, sample)) {
                    decider = i;
                }
            } else if (sets.find(FIRST_REFUSAL + i, sample.abi(), OptionalInt.of(sample.number()), tests)
                    .isPresent()) {
                partial.add(filterName.apply(i));
            }
        }
        String rule = decider >= 0
                ? filterName.apply(decider)
                : partial.isEmpty() ? "the filter stack" : String.join(" with ", partial);
        String what = sample.abi() + " " + sample.name();
        String when = tests.isEmpty()
                ? ""
                : " when "
                        + String.join(
                                " and ", tests.stream().map(ArgTest::toString).toList());
        return new Answer.Excluded(Answer.Layer.SECCOMP, rule, what + " is refused" + when + ": " + action.effect());
    }

    private int rank(int filter, SyscallCall call) {
        return stack.filters().get(filter).run(call).rank();
    }
}
