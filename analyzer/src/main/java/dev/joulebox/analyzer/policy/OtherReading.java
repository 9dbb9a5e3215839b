package dev.joulebox.analyzer.policy;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.engine.Change;
import dev.joulebox.policy.engine.PolicyDiff;
import dev.joulebox.policy.format.ContainerRuntime;
import dev.joulebox.policy.io.LoadedPolicy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;

/** Where a second policy is wider than a first under a reading that verdicts take, though not under the nominal one. */
public record OtherReading(String name, List<Change> widenings) {
    /**
     * Compares the weakest readings, and then each runtime's and each version's, since what one runtime always allowed would hide
     * that another now allows it too. Each widening is listed once.
     */
    public static List<OtherReading> of(
            LoadedPolicy first,
            LoadedPolicy second,
            PolicyDiff nominal,
            BiFunction<Bundle, Bundle, PolicyDiff> compare) {
        Map<List<Bundle>, String> pairs = new LinkedHashMap<>();
        pairs.put(List.of(first.bundle(), second.bundle()), "weakest");
        for (ContainerRuntime runtime : ContainerRuntime.values()) {
            pairs.putIfAbsent(List.of(first.under(runtime), second.under(runtime)), runtime.toString());
        }
        new TreeMap<>(second.byVersion())
                .forEach((version, is) -> pairs.putIfAbsent(
                        List.of(first.byVersion().getOrDefault(version, first.bundle()), is), version));
        Set<Object> seen = new HashSet<>();
        nominal.widenings().forEach(change -> seen.add(instance(change)));
        List<OtherReading> readings = new ArrayList<>();
        pairs.forEach((pair, name) -> {
            List<Change> more = compare.apply(pair.get(0), pair.get(1)).widenings().stream()
                    .filter(change -> seen.add(instance(change)))
                    .toList();
            if (!more.isEmpty()) {
                readings.add(new OtherReading(name, more));
            }
        });
        return readings;
    }

    /** A call is the same widening whichever errno it had. */
    private static Object instance(Change change) {
        return change.witness().isPresent() ? change.witness().get() : change;
    }
}
