package dev.joulebox.analyzer.gate;

import dev.joulebox.analyzer.Assessment;
import java.util.List;
import java.util.Optional;

/** Counts every policy that the baseline lacks as wider. */
final class Widenings {
    private Widenings() {}

    static List<GateResult.Widening> of(Assessment assessment, Baseline baseline) {
        return assessment.subjects().stream()
                .filter(subject -> baseline.subjects().stream()
                        .noneMatch(old -> old.name().equals(subject.name())
                                && old.policyRevision().equals(subject.policyRevision())))
                .map(subject -> new GateResult.Widening(
                        subject, Optional.empty(), List.of("its policy revision is not in the baseline")))
                .toList();
    }
}
