package dev.joulebox.policy.engine;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.SyscallCall;
import dev.joulebox.policy.symbolic.Bdd;
import dev.joulebox.policy.symbolic.Space;
import dev.joulebox.policy.symbolic.StackEvaluator;
import dev.joulebox.policy.symbolic.VariableOrder;
import dev.joulebox.policy.symbolic.Word;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** What a stage's filters do with each call, worked out from their meaning and not from their layout. */
public final class SeccompListing {
    private static final int MAX_ACTIONS = 12;

    /**
     * One ABI's calls, each as its cases in words: {@code ALLOW when family is AF_UNIX}, {@code otherwise ERRNO(1) by
     * filter 0}.
     *
     * @param otherNumbers the cases for the numbers that have no name
     */
    public record Table(Abi abi, SortedMap<String, List<String>> calls, List<String> otherNumbers) {}

    private record Case(Action action, String by, Optional<String> when, SyscallCall example) {
        String head() {
            return action + by;
        }
    }

    private final EffectivePolicy policy;
    private final FilterStack stack;
    private final Space space;
    private final Bdd bdd;
    private final StackEvaluator.Result result;
    private final Optional<Word> effect;

    private SeccompListing(EffectivePolicy policy, Space space) {
        this.policy = policy;
        this.stack = policy.stack();
        this.space = space;
        this.bdd = space.bdd;
        this.result = StackEvaluator.evaluate(space, stack);
        this.effect = space.step(() -> Optional.of(result.outcome().effect(space.alu)), Optional::empty);
        effect.ifPresent(word -> bdd.pin(word.nodes()));
    }

    public static List<Table> of(EffectivePolicy policy) {
        return Space.solve(List.of(policy.stack()), space -> {
            SeccompListing listing = new SeccompListing(policy, space);
            return policy.abis().stream().map(listing::table).toList();
        });
    }

    private Table table(Abi abi) {
        SortedMap<String, List<String>> calls = new TreeMap<>();
        // One budget for the whole table, so that a stack which is costly for every call still ends soon.
        space.step(() -> true, () -> true);
        abi.syscalls()
                .forEach((name, number) -> calls.put(
                        name,
                        abi.skipsFilters(name)
                                ? List.of("ALLOW (skips every filter)")
                                : space.attempt(
                                        () -> named(abi, name, number),
                                        () -> undecided(space.cofactor(result.mayRun(), abi, number)))));
        return new Table(abi, calls, space.step(() -> unnamed(abi), () -> undecided(Bdd.TRUE)));
    }

    private static List<String> undecided(int mayRun) {
        return List.of(
                mayRun == Bdd.FALSE
                        ? "refused, by an action too costly to work out"
                        : "may run; its conditions are too costly to work out (policy eval gives any one call's result)");
    }

    private List<String> named(Abi abi, String name, int number) {
        IntUnaryOperator here = set -> space.cofactor(set, abi, number);
        if (effect.isEmpty() || here.applyAsInt(result.outcome().approximated()) != Bdd.FALSE) {
            return undecided(here.applyAsInt(result.mayRun()));
        }
        Word word = Word.of(bit -> here.applyAsInt(effect.get().bit(bit)));
        Map<SyscallCall, Integer> regions = regions(word, Bdd.TRUE, abi, OptionalInt.of(number));
        if (regions.size() > MAX_ACTIONS) {
            return undecided(here.applyAsInt(result.mayRun()));
        }
        ArgumentConditions conditions = new ArgumentConditions(space, abi, name);
        List<Case> cases = new ArrayList<>();
        regions.forEach((example, region) -> cases.add(new Case(
                stack.outcome(example), decider(example, region, here), conditions.describe(region), example)));
        return words(cases);
    }

    /** The case that takes the most words is left to "otherwise"; on a tie, the one that refuses. */
    private static List<String> words(List<Case> cases) {
        if (cases.size() == 1) {
            return List.of(cases.get(0).head());
        }
        cases.sort(Comparator.<Case>comparingInt(each -> each.when()
                        .map(text -> text.replace(" is not ", " is ").length())
                        .orElse(Integer.MAX_VALUE))
                .thenComparing(each -> each.when().orElse("").contains(" is not "))
                .thenComparing(each -> !each.action().mayRun()));
        List<String> lines = new ArrayList<>();
        for (Case each : cases.subList(0, cases.size() - 1)) {
            lines.add(each.head()
                    + each.when()
                            .map(text -> " when " + text)
                            .orElse(" for arguments too many to list, such as " + each.example()));
        }
        lines.add("otherwise " + cases.get(cases.size() - 1).head());
        return lines;
    }

    private List<String> unnamed(Abi abi) {
        // A tracer skips a call by making its number -1, which filters often treat apart.
        int numbers = bdd.without(space.unnamed(abi), space.call(abi, -1));
        if (effect.isEmpty() || bdd.and(numbers, result.outcome().approximated()) != Bdd.FALSE) {
            return undecided(bdd.and(numbers, result.mayRun()));
        }
        if (abi == Abi.X86_64 || abi == Abi.X32) {
            // Numbers with the top bit set belong to no ABI, and reach no call.
            numbers = bdd.without(numbers, bdd.variable(VariableOrder.numberLevel(Word.BITS - 1)));
        }
        Map<SyscallCall, Integer> regions = regions(effect.get(), numbers, abi, OptionalInt.empty());
        List<String> lines = new ArrayList<>();
        regions.forEach((example, region) -> lines.add(stack.outcome(example)
                + decider(example, region, set -> set)
                + (regions.size() == 1 ? "" : " for some, such as " + example.name())));
        return lines;
    }

    /** Splits a set by action, giving an example of each part; it stops one past the limit. */
    private Map<SyscallCall, Integer> regions(Word word, int set, Abi abi, OptionalInt number) {
        Map<SyscallCall, Integer> regions = new LinkedHashMap<>();
        for (int rest = set; rest != Bdd.FALSE && regions.size() <= MAX_ACTIONS; ) {
            SyscallCall example = space.example(rest, abi, number);
            int region = bdd.and(
                    rest, space.alu.equal(word, stack.run(example).effect().value()));
            if (region == Bdd.FALSE) {
                throw new IllegalStateException("a bug in Joulebox: the interpreter disagrees on " + example);
            }
            regions.put(example, region);
            rest = bdd.without(rest, region);
        }
        return regions;
    }

    /** Which filters refuse a region: the one that supplies its action if that one refuses it all. */
    private String decider(SyscallCall example, int region, IntUnaryOperator here) {
        Action action = stack.run(example);
        if (action.mayRun() || stack.filters().size() == 1) {
            return "";
        }
        int supplier = stack.filters().size() - 1;
        while (stack.filters().get(supplier).run(example).rank() != action.rank()) {
            supplier--;
        }
        IntUnaryOperator refused =
                filter -> bdd.and(region, here.applyAsInt(result.refusals().get(filter)));
        if (refused.applyAsInt(supplier) == region) {
            return " by " + policy.filterName(supplier);
        }
        List<String> names = IntStream.range(0, stack.filters().size())
                .filter(filter -> refused.applyAsInt(filter) != Bdd.FALSE)
                .mapToObj(policy::filterName)
                .limit(MAX_ACTIONS + 1)
                .toList();
        return " by "
                + (names.isEmpty() || names.size() > MAX_ACTIONS ? "several filters" : String.join(" or ", names));
    }
}
