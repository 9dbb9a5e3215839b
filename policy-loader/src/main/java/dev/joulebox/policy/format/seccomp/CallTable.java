package dev.joulebox.policy.format.seccomp;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Decision;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.PolicyException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * How a profile decides each call, by ABI and number. A thread that uses an ABI which is not here is killed.
 *
 * @param otherwise the action of every other number
 */
record CallTable(Action otherwise, Map<Abi, Map<Integer, Decision>> calls) {
    /** Past this, a call's readings are not told apart by their arguments. */
    static final int MAX_COMBINED_TESTS = 1024;

    /**
     * For every call, the weakest action that one of the tables gives it; the first supplies the errno.
     *
     * @param budget how many tests one call's differing decisions may come to, before all arguments get the weakest
     * @param differing takes the name of each call that the tables decide differently
     */
    static CallTable weakest(List<CallTable> tables, int budget, Set<String> differing) {
        Map<Abi, Map<Integer, Decision>> calls = new EnumMap<>(Abi.class);
        for (Abi abi : Abi.values()) {
            List<CallTable> covering = tables.stream()
                    .filter(table -> table.calls.containsKey(abi))
                    .toList();
            for (CallTable table : covering) {
                Map<Integer, Decision> merged = calls.computeIfAbsent(abi, key -> new TreeMap<>());
                for (int number : table.numbers(abi).keySet()) {
                    merged.computeIfAbsent(number, key -> {
                        List<Decision> distinct = distinct(covering, abi, number);
                        if (distinct.size() > 1) {
                            abi.syscallName(number).ifPresent(differing::add);
                        }
                        return weakest(distinct, budget);
                    });
                }
            }
        }
        return new CallTable(
                tables.stream()
                        .map(CallTable::otherwise)
                        .max(Comparator.comparingInt(Action::rank))
                        .orElseThrow(),
                calls);
    }

    private Map<Integer, Decision> numbers(Abi abi) {
        return calls.getOrDefault(abi, Map.of());
    }

    private static List<Decision> distinct(List<CallTable> tables, Abi abi, int number) {
        List<Decision> distinct = new ArrayList<>();
        for (CallTable table : tables) {
            Decision decision = table.numbers(abi).getOrDefault(number, new Decision.Result(table.otherwise));
            if (distinct.stream().noneMatch(decision::isLike)) {
                distinct.add(decision);
            }
        }
        return distinct;
    }

    private static Decision weakest(List<Decision> decisions, int budget) {
        if (decisions.size() == 1) {
            return decisions.get(0);
        }
        List<Decision> parts = decisions.stream()
                .flatMap(decision -> decision.parts().stream())
                .toList();
        List<Action> actions = parts.stream()
                .filter(Decision.Result.class::isInstance)
                .map(part -> ((Decision.Result) part).action())
                .distinct()
                .toList();
        // Combining copies a decision once for each action of those before it.
        if (decisions.stream().filter(Decision.Test.class::isInstance).count() > 1
                && (long) parts.size() * actions.size() > budget) {
            return new Decision.Result(
                    actions.stream().max(Comparator.comparingInt(Action::rank)).orElseThrow());
        }
        return decisions.stream().reduce(Decision::orWeaker).orElseThrow();
    }

    CallTable only(Arch arch) {
        Map<Abi, Map<Integer, Decision>> own = new EnumMap<>(calls);
        own.keySet().retainAll(arch.abis());
        return new CallTable(otherwise, own);
    }

    /** @param left the architectures whose calls another filter of the stack decides */
    BpfProgram filter(List<Arch> left) throws PolicyException {
        FilterBuilder builder = FilterBuilder.withDefault(otherwise).otherAbis(Action.KILL_THREAD);
        left.forEach(builder::leave);
        calls.forEach((abi, numbers) -> {
            builder.abi(abi);
            numbers.forEach((number, decision) -> builder.decide(abi, number, decision));
        });
        return builder.build();
    }
}
