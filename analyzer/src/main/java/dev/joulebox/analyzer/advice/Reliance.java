package dev.joulebox.analyzer.advice;

import dev.joulebox.analyzer.Evidence;
import dev.joulebox.analyzer.Evidence.Reach;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Verdict;
import dev.joulebox.corpus.prerequisite.Term;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Multiplexed;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * What every way of an exposed verdict relies on: the calls (as names), capabilities and settings of which each alone
 * might close it. It reads the evidence and asks no policy, so it is quick, and only a guess.
 */
final class Reliance {
    private final IdentityHashMap<Evidence, Set<Object>> ofEvidence = new IdentityHashMap<>();
    private final IdentityHashMap<Verdict, Set<Object>> ofVerdict = new IdentityHashMap<>();

    Set<Object> of(Verdict verdict) {
        return ofVerdict.computeIfAbsent(verdict, any -> {
            List<Evidence> ways = new ArrayList<>(verdict.evidence().stream().toList());
            verdict.areaEntries().forEach(entry -> ways.add(entry.evidence()));
            ways.removeIf(Reliance::isShut);
            verdict.routes().stream()
                    .map(Verdict.Route::evidence)
                    .filter(route -> !route.isExcluded())
                    .forEach(ways::add);
            return common(ways);
        });
    }

    private static boolean isShut(Evidence evidence) {
        return evidence.reach().compareTo(Reach.ASSUMED) < 0;
    }

    private Set<Object> common(List<Evidence> ways) {
        Set<Object> common = new HashSet<>(ways.isEmpty() ? Set.of() : of(ways.get(0)));
        for (int i = 1; i < ways.size() && !common.isEmpty(); i++) {
            common.retainAll(of(ways.get(i)));
        }
        return common;
    }

    private Set<Object> of(Evidence evidence) {
        Set<Object> known = ofEvidence.get(evidence);
        if (known == null) {
            known = compute(evidence);
            ofEvidence.put(evidence, known);
        }
        return known;
    }

    private Set<Object> compute(Evidence evidence) {
        if (evidence.term() instanceof Term.AnyOf) {
            return common(
                    evidence.parts().stream().filter(part -> !isShut(part)).toList());
        }
        Set<Object> all = new HashSet<>();
        evidence.parts().forEach(part -> all.addAll(of(part)));
        if (evidence.term() instanceof Term.Call call) {
            all.add(call.name());
            all.addAll(Host.settingsAgainst(call));
            // Denying a call denies its multiplexer too.
            Multiplexed.ALL.stream()
                    .filter(inner -> inner.multiplexer().equals(call.name()))
                    .forEach(inner -> all.add(inner.syscall()));
        } else if (evidence.term() instanceof Term.HeldCapability held) {
            Capability.named(held.name()).ifPresent(all::add);
        }
        return all;
    }
}
