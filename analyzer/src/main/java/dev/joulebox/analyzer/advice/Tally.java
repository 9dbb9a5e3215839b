package dev.joulebox.analyzer.advice;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Subject;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Weighs an assessment's open findings, as they stand for some of its subjects. */
record Tally(Assessment assessment, List<Subject> subjects) {
    Gain of(Finding finding) {
        return Gain.of(
                finding.isExposed(subjects),
                assessment.corpus().kev(finding.id()).isPresent());
    }

    Gain of(List<Finding> findings) {
        return findings.stream().map(this::of).reduce(Gain.NONE, Gain::plus);
    }

    /** For each key, the worth of the open findings that have it. */
    <K> Map<K, Gain> by(Function<Finding, Collection<K>> keys) {
        Map<K, Gain> gains = new LinkedHashMap<>();
        for (Finding finding : assessment.open()) {
            keys.apply(finding).forEach(key -> gains.merge(key, of(finding), Gain::plus));
        }
        return gains;
    }
}
