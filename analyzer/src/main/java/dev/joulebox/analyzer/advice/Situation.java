package dev.joulebox.analyzer.advice;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Reassessor;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.corpus.CveId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One state of a host and its subjects: the changes that could come next, and what an assessment after each shows. */
final class Situation {
    private final Reassessor reassessor;
    private final Setup setup;
    private final Assessment now;

    Situation(Assessment assessment) {
        this(new Reassessor(assessment), Setup.of(assessment), assessment);
    }

    private Situation(Reassessor reassessor, Setup setup, Assessment now) {
        this.reassessor = reassessor;
        this.setup = setup;
        this.now = now;
    }

    Assessment assessment() {
        return now;
    }

    Situation after(Candidate candidate) {
        Setup next = candidate.change().apply(setup);
        return new Situation(reassessor, next, reassessor.assess(next.host(), next.subjects()));
    }

    /** The most promising first, and the disruptive after all others. */
    List<Candidate> candidates() {
        Host host = now.host();
        Reliance reliance = new Reliance();
        Optional<BuildMeasures> build =
                host.config().flatMap(config -> host.build().map(known -> new BuildMeasures(now, config, known)));
        List<Candidate> candidates = new ArrayList<>(Upgrades.of(now));
        candidates.addAll(SettingMeasures.of(
                now, reliance, build.map(BuildMeasures::inUnloadedModules).orElse(Gain.NONE)));
        build.ifPresent(measures -> candidates.addAll(measures.candidates()));
        candidates.addAll(PolicyMeasures.of(now, setup, reliance));
        candidates.sort(Comparator.comparing(Candidate::disruptive)
                .thenComparing(Candidate::estimate, Comparator.reverseOrder())
                .thenComparing(Candidate::kind));
        return candidates;
    }

    /** Empty if it closes nothing, or cannot be made. */
    Optional<Suggestion> assess(Candidate candidate) {
        Setup next;
        try {
            next = candidate.change().apply(setup);
        } catch (Setup.ImpossibleException e) {
            return Optional.empty();
        }
        Measure measure = candidate.measure().get();
        Optional<Subject> changed = measure.subject()
                .flatMap(subject -> next.subjects().stream()
                        .filter(each -> each.name().equals(subject.name()))
                        .findFirst());
        Assessment then = changed.map(subject -> reassessor.replacing(now, subject))
                .orElseGet(() -> reassessor.assess(next.host(), next.subjects()));
        return Optional.of(compare(
                        measure,
                        new Tally(now, measure.subject().map(List::of).orElseGet(now::untrusted)),
                        new Tally(then, changed.map(List::of).orElseGet(then::untrusted))))
                .filter(suggestion -> !suggestion.closes().isEmpty());
    }

    private static Suggestion compare(Measure measure, Tally before, Tally after) {
        Map<CveId, Boolean> was = exposure(before);
        Map<CveId, Boolean> is = exposure(after);
        List<Finding> closed = lost(before, was, is);
        return new Suggestion(
                measure,
                before.of(closed),
                closed.stream().map(Finding::id).toList(),
                lost(after, is, was).stream().map(Finding::id).toList());
    }

    /** Whether each open CVE is exposed. */
    private static Map<CveId, Boolean> exposure(Tally side) {
        Map<CveId, Boolean> exposed = new HashMap<>();
        side.assessment().open().forEach(finding -> exposed.put(finding.id(), finding.isExposed(side.subjects())));
        return exposed;
    }

    /** The findings that are open on one side and not on the other, or exposed on one and not on the other. */
    private static List<Finding> lost(Tally side, Map<CveId, Boolean> here, Map<CveId, Boolean> there) {
        return side.assessment().open().stream()
                .filter(finding -> !there.containsKey(finding.id())
                        || (here.getOrDefault(finding.id(), false) && !there.getOrDefault(finding.id(), false)))
                .toList();
    }
}
