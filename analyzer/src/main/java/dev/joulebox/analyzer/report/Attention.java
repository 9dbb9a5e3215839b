package dev.joulebox.analyzer.report;

import dev.joulebox.analyzer.Exposure;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** An open finding that someone should look at, with its most urgent concern and the subjects that have it. */
public record Attention(Finding finding, Concern concern, List<Subject> subjects) {
    /** The most urgent first: the exposed, and then the stale. */
    public enum Concern {
        REACHABLE("direct-reachable"),
        INDIRECT("indirect open"),
        UNREVIEWED("unreviewed"),
        STALE("stale review");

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
        return where(finding, untrusted, Concern.REACHABLE, is(Exposure.REACHABLE))
                .or(() -> where(finding, untrusted, Concern.INDIRECT, is(Exposure.OPEN_ROUTE)))
                .or(() -> where(finding, untrusted, Concern.UNREVIEWED, is(Exposure.UNREVIEWED)))
                .or(() -> where(
                        finding,
                        untrusted,
                        Concern.STALE,
                        verdict -> finding.why().stale()));
    }

    private static Predicate<Verdict> is(Exposure exposure) {
        return verdict -> verdict.exposure().equals(Optional.of(exposure));
    }

    private static Optional<Attention> where(
            Finding finding, List<Subject> untrusted, Concern concern, Predicate<Verdict> applies) {
        List<Subject> subjects = untrusted.stream()
                .filter(subject -> applies.test(finding.verdict(subject)))
                .toList();
        return subjects.isEmpty() ? Optional.empty() : Optional.of(new Attention(finding, concern, subjects));
    }
}
