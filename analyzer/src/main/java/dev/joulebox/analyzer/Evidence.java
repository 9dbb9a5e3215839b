package dev.joulebox.analyzer;

import dev.joulebox.corpus.prerequisite.Term;
import dev.joulebox.policy.SyscallCall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One term of a prerequisite held against one policy.
 *
 * @param parts of a compound term, every one. Those that do not decide it are evaluated when they are read
 * @param facts of a leaf, what the policy answered
 */
public record Evidence(Term term, Reach reach, List<Evidence> parts, List<Fact> facts) {
    private static final List<Reach> DECIDING_FIRST = List.of(Reach.EXCLUDED, Reach.POSSIBLE, Reach.OUTSIDE);

    /** From the furthest out of reach to the nearest. */
    public enum Reach {
        EXCLUDED,
        /** It can happen, through nothing that the guest does. */
        OUTSIDE,
        /** It rests on facts of the host alone. */
        ASSUMED,
        POSSIBLE
    }

    /**
     * One answer of the policy.
     *
     * @param layer what excludes the term; empty when nothing does
     * @param unknown what the input did not tell, and so counted as possible
     */
    public record Fact(Optional<String> layer, String reason, Optional<SyscallCall> witness, List<String> unknown) {}

    static Evidence allOf(Term term, List<Evidence> parts) {
        for (Reach reach : DECIDING_FIRST) {
            for (Evidence part : parts) {
                if (part.reach == reach) {
                    return new Evidence(term, reach, parts, List.of());
                }
            }
        }
        return new Evidence(term, Reach.ASSUMED, parts, List.of());
    }

    static Evidence anyOf(Term term, List<Evidence> parts) {
        Reach nearest = parts.get(0).reach;
        for (int i = 1; i < parts.size() && nearest != Reach.POSSIBLE; i++) {
            Reach other = parts.get(i).reach;
            nearest = other.compareTo(nearest) > 0 ? other : nearest;
        }
        return new Evidence(term, nearest, parts, List.of());
    }

    public boolean isExcluded() {
        return reach == Reach.EXCLUDED;
    }

    /** The term in words. */
    public String label() {
        return TermLabels.of(term);
    }

    /** The excluded terms as the review wrote them, without their doors. */
    public List<Evidence> excludedTerms() {
        if (!isExcluded()) {
            return List.of();
        }
        if (!(term instanceof Term.AllOf || term instanceof Term.AnyOf)) {
            return List.of(this);
        }
        return parts.stream().flatMap(part -> part.excludedTerms().stream()).toList();
    }

    /** The layers that exclude it. That an ABI lacks a call is one only when there is no other. */
    public List<String> layers() {
        List<String> layers = new ArrayList<>(decidingFacts()
                .flatMap(fact -> fact.layer().stream())
                .distinct()
                .toList());
        if (layers.size() > 1) {
            layers.remove(PolicyQuestions.ABI_LAYER);
        }
        return layers;
    }

    /** Calls that the policy lets run, and that together meet the term. */
    public List<SyscallCall> witnesses() {
        return decidingFacts()
                .flatMap(fact -> fact.witness().stream())
                .distinct()
                .toList();
    }

    /** What had to be assumed for the term to be met. */
    public List<String> unknown() {
        return List.copyOf(unknownIn(leaves()));
    }

    /** The questions to the policy that the result rests on, each once. */
    public List<Evidence> decidingLeaves() {
        return leaves().stream().distinct().toList();
    }

    private Stream<Fact> decidingFacts() {
        return leaves().stream().flatMap(leaf -> leaf.facts.stream());
    }

    /** The leaves that the result rests on: those of every excluded part, or of the way in that assumes least. */
    private List<Evidence> leaves() {
        List<Evidence> leaves = new ArrayList<>();
        addLeaves(leaves, Collections.newSetFromMap(new IdentityHashMap<>()));
        return leaves;
    }

    /** Interfaces share their doors, so one part may be met many times. */
    private void addLeaves(List<Evidence> leaves, Set<Evidence> seen) {
        if (!seen.add(this)) {
            return;
        } else if (parts.isEmpty()) {
            leaves.add(this);
        } else if (isExcluded() || !(term instanceof Term.AnyOf)) {
            for (Evidence part : parts) {
                if (part.isExcluded() == isExcluded()) {
                    part.addLeaves(leaves, seen);
                }
            }
        } else {
            leaves.addAll(leastAssuming());
        }
    }

    private List<Evidence> leastAssuming() {
        List<Evidence> best = List.of();
        int least = Integer.MAX_VALUE;
        for (int i = 0; i < parts.size() && least > 0; i++) {
            if (parts.get(i).reach == reach) {
                List<Evidence> way = parts.get(i).leaves();
                int assumed = unknownIn(way).size();
                if (assumed < least) {
                    least = assumed;
                    best = way;
                }
            }
        }
        return best;
    }

    private static Set<String> unknownIn(List<Evidence> leaves) {
        Set<String> unknown = new LinkedHashSet<>();
        for (Evidence leaf : leaves) {
            for (Fact fact : leaf.facts) {
                unknown.addAll(fact.unknown());
            }
        }
        return unknown;
    }
}
