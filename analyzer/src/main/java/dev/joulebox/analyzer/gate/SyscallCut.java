package dev.joulebox.analyzer.gate;

import dev.joulebox.analyzer.Evidence;
import dev.joulebox.corpus.prerequisite.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Finds the smallest set of system calls whose denial puts a prerequisite out of the guest's reach. Each term has a
 * family of minimal such sets: an all-of is cut by cutting any part, and an any-of by cutting every part.
 */
public final class SyscallCut {
    /** Families can multiply. Keeping the smallest few may miss the optimum, and still gives a set that works. */
    private static final int MAX_SETS = 200;

    private final IdentityHashMap<Evidence, List<NavigableSet<String>>> known = new IdentityHashMap<>();

    private SyscallCut() {}

    /** A set that closes all these ways; empty when none can, because one of them needs no call. */
    public static Optional<NavigableSet<String>> smallest(List<Evidence> ways) {
        return new SyscallCut()
                .ofEvery(ways).stream().filter(cut -> !cut.isEmpty()).findFirst();
    }

    private List<NavigableSet<String>> of(Evidence evidence, boolean alternative) {
        // An outside trigger leaves the guest no way of its own, but beside a guest's call it cuts nothing.
        if (evidence.isExcluded() || (alternative && evidence.reach() == Evidence.Reach.OUTSIDE)) {
            return List.of(new TreeSet<>());
        }
        List<NavigableSet<String>> family = known.get(evidence);
        if (family == null) {
            family = compute(evidence);
            known.put(evidence, family);
        }
        return family;
    }

    private List<NavigableSet<String>> compute(Evidence evidence) {
        if (evidence.reach() != Evidence.Reach.POSSIBLE) {
            return List.of();
        }
        if (evidence.term() instanceof Term.Call call) {
            boolean unfilterable = evidence.witnesses().stream()
                    .anyMatch(witness -> witness.abi().skipsFilters(call.name()));
            return unfilterable ? List.of() : List.of(new TreeSet<>(List.of(call.name())));
        }
        if (evidence.term() instanceof Term.AnyOf) {
            return ofEvery(evidence.parts());
        }
        List<NavigableSet<String>> family = new ArrayList<>();
        evidence.parts().forEach(part -> family.addAll(of(part, false)));
        return minimal(family);
    }

    private List<NavigableSet<String>> ofEvery(List<Evidence> alternatives) {
        List<NavigableSet<String>> family = List.of(new TreeSet<>());
        for (Evidence alternative : alternatives) {
            List<NavigableSet<String>> next = new ArrayList<>();
            for (NavigableSet<String> cut : of(alternative, true)) {
                for (NavigableSet<String> earlier : family) {
                    NavigableSet<String> union = new TreeSet<>(earlier);
                    union.addAll(cut);
                    next.add(union);
                }
            }
            family = minimal(next);
        }
        return family;
    }

    private static List<NavigableSet<String>> minimal(List<NavigableSet<String>> sets) {
        List<NavigableSet<String>> kept = new ArrayList<>();
        Map<String, NavigableSet<String>> byText = new TreeMap<>();
        sets.forEach(set -> byText.put(set.toString(), set));
        List<NavigableSet<String>> smallestFirst = new ArrayList<>(byText.values());
        smallestFirst.sort(Comparator.comparingInt(NavigableSet::size));
        for (NavigableSet<String> set : smallestFirst) {
            if (kept.size() < MAX_SETS && kept.stream().noneMatch(set::containsAll)) {
                kept.add(set);
            }
        }
        return kept;
    }
}
