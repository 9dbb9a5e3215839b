package dev.joulebox.analyzer.report;

import dev.joulebox.analyzer.Classification;
import dev.joulebox.analyzer.Direct;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Indirect;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** An open finding that someone should look at, with its most urgent concern and the subjects that have it. */
public record Attention(Finding finding, Concern concern, List<Subject> subjects) {
    /** The most urgent first. */
    public enum Concern {
        REACHABLE("direct-reachable"),
        STALE("stale review"),
        UNREVIEWED("unreviewed"),
        INDIRECT("indirect open");

        private final String words;

        Concern(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    public static Optional<Attention> of(Finding finding, List<Subject> untrusted) {
        if (!finding.isOpen()) {
            return Optional.empty();
        }
        if (!finding.isReviewed()) {
            return Optional.of(new Attention(finding, Concern.UNREVIEWED, untrusted));
        }
        return where(
                        finding,
                        untrusted,
                        Concern.REACHABLE,
                        verdict -> verdict.classification() == Classification.DIRECT_REACHABLE)
                .or(() -> where(
                        finding,
                        untrusted,
                        Concern.STALE,
                        verdict -> finding.why().stale()))
                .or(() -> where(
                        finding,
                        untrusted,
                        Concern.INDIRECT,
                        verdict -> verdict.indirect() == Indirect.OPEN && verdict.direct() != Direct.REACHABLE));
    }

    private static Optional<Attention> where(
            Finding finding, List<Subject> untrusted, Concern concern, Predicate<Verdict> applies) {
        List<Subject> subjects = untrusted.stream()
                .filter(subject -> applies.test(finding.verdict(subject)))
                .toList();
        return subjects.isEmpty() ? Optional.empty() : Optional.of(new Attention(finding, concern, subjects));
    }
}
