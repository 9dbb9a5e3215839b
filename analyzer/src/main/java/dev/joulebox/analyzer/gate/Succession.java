package dev.joulebox.analyzer.gate;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.gate.GateResult.Breach;
import dev.joulebox.analyzer.gate.GateResult.Widening;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.CveRecord;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * Which subject of a baseline each of today's is: its namesake, or else one that has gone and had its policy. With
 * another name and another policy it could be any that has gone, so all of those must have admitted what it does. Each has one heir at most, so a copy is a new subject.
 */
final class Succession {
    private final Acceptance earlier;
    private final List<Subject> subjects;
    private final List<Subject> gone;
    private final Widenings policies;
    private final Map<String, Subject> predecessors = new HashMap<>();

    Succession(Assessment assessment, Acceptance earlier) {
        this.earlier = earlier;
        this.subjects = assessment.subjectsByName();
        this.policies = new Widenings(assessment);
        this.gone = new ArrayList<>(earlier.subjects());
        // The findings of a trusted part were not judged as a guest's are, whatever a guest is now called.
        pair((old, now) -> old.name().equals(now.name()) && (old.isUntrusted() || !now.isUntrusted()));
        pair((old, now) -> isSamePolicy(old, now) && isNoWider(old, now));
        pair((old, now) -> old.role() == now.role() && goneOfRole(now).stream().allMatch(each -> isNoWider(each, now)));
    }

    private void pair(BiPredicate<Subject, Subject> succeeds) {
        for (Subject now : subjects) {
            for (int i = 0; i < gone.size() && !predecessors.containsKey(now.name()); i++) {
                if (succeeds.test(gone.get(i), now)) {
                    predecessors.put(now.name(), gone.remove(i));
                }
            }
        }
    }

    private List<Subject> goneOfRole(Subject now) {
        return gone.stream().filter(old -> old.role() == now.role()).toList();
    }

    private static boolean isSamePolicy(Subject old, Subject now) {
        return old.revisions().containsAll(now.revisions());
    }

    private boolean isNoWider(Subject old, Subject now) {
        return old.role() == now.role() && policies.gains(old, now).isEmpty();
    }

    private Optional<Subject> predecessor(Subject subject) {
        return Optional.ofNullable(predecessors.get(subject.name()));
    }

    /** Empty when the baseline lacks the CVE or the subject: either way it accepts nothing. */
    Optional<Standing> standing(CveId id, Subject subject) {
        return predecessor(subject).flatMap(old -> earlier.standing(id, old));
    }

    /** The names that waivers may know it by. A waiver's reason need not hold for a program with another policy. */
    Set<String> names(Subject subject) {
        return predecessor(subject)
                .filter(old -> !old.name().equals(subject.name()) && isSamePolicy(old, subject))
                .map(old -> Set.of(subject.name(), old.name()))
                .orElse(Set.of(subject.name()));
    }

    /** What has changed since the baseline that no rule speaks of, as sentences. */
    List<String> notes(Assessment assessment, List<Breach> breaches) {
        List<String> notes = new ArrayList<>();
        for (Subject subject : subjects) {
            predecessor(subject)
                    .filter(old -> !old.name().equals(subject.name()))
                    .ifPresent(old -> notes.add(subject.name() + " is taken for the baseline's " + old.name()
                            + ", which has gone and admitted no less."));
        }
        List<String> dropped =
                gone.stream().filter(Subject::isUntrusted).map(Subject::name).toList();
        if (!dropped.isEmpty()) {
            notes.add("In the baseline, and no longer judged: " + String.join(", ", dropped) + ".");
        }
        if (!earlier.kernel().toString().equals(assessment.host().kernel().toString())) {
            long brought = breaches.stream()
                    .filter(breach -> breach.state() == GateResult.State.FAILS)
                    .map(breach -> breach.finding().record())
                    .filter(record -> record.judge(earlier.kernel()).status().isCleared())
                    .map(CveRecord::id)
                    .distinct()
                    .count();
            notes.add("The baseline is of Linux " + earlier.kernel() + "."
                    + (brought == 0 ? "" : " That kernel did not have " + brought + " of the failing CVEs."));
        }
        return notes;
    }

    List<Widening> widenings() {
        return subjects.stream().flatMap(subject -> widening(subject).stream()).toList();
    }

    private List<Subject> comparable(Subject subject) {
        List<Subject> exceeded = goneOfRole(subject).stream()
                .filter(old -> !isNoWider(old, subject))
                .toList();
        return exceeded.isEmpty()
                ? earlier.subjects().stream()
                        .filter(old -> old.role() == subject.role())
                        .toList()
                : exceeded;
    }

    /**
     * So that a new name hides nothing, a new subject is held against the nearest of those that have gone and that it
     * exceeds, or else against the nearest of its role.
     */
    private Optional<Widening> widening(Subject subject) {
        List<Subject> candidates = predecessor(subject).map(List::of).orElseGet(() -> comparable(subject));
        if (candidates.isEmpty()) {
            return Optional.of(new Widening(
                    subject, Optional.empty(), List.of("the baseline has no subject of role " + subject.role())));
        }
        return candidates.stream()
                .map(old -> new Widening(subject, Optional.of(old.name()), policies.gains(old, subject)))
                .min(Comparator.comparingInt(widening -> widening.gains().size()))
                .filter(widening -> !widening.gains().isEmpty());
    }
}
