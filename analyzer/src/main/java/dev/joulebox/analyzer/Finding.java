package dev.joulebox.analyzer;

import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.CveRecord;
import dev.joulebox.corpus.HostVerdict;
import dev.joulebox.corpus.review.Review;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * One CVE on the assessed host.
 *
 * @param stale the record's substance has changed since the review
 * @param verdicts by the subjects' keys; empty for an unreviewed CVE, where every policy has the same
 */
public record Finding(
        CveRecord record, HostVerdict host, Optional<Review> review, boolean stale, Map<String, Verdict> verdicts) {
    private static final Verdict UNREVIEWED = unreviewed(Classification.UNREVIEWED);
    private static final Verdict UNREVIEWED_AND_PATCHED = unreviewed(Classification.PATCHED);

    public CveId id() {
        return record.id();
    }

    /** Whether the kernel has the flaw, or may have. */
    public boolean isOpen() {
        return !host.status().isCleared();
    }

    public Optional<Review.Trigger> trigger() {
        return review.flatMap(Review::trigger);
    }

    /** The review's title, or else the record's. */
    public String title() {
        return review.map(Review::title).filter(title -> !title.isEmpty()).orElseGet(record::title);
    }

    /** The verdict for one of the assessment's subjects. */
    public Verdict verdict(Subject subject) {
        if (trigger().isEmpty()) {
            return isOpen() ? UNREVIEWED : UNREVIEWED_AND_PATCHED;
        }
        return Objects.requireNonNull(verdicts.get(subject.key()), "the subject was not assessed");
    }

    /** The worst classification for any of these subjects, of which there must be one. */
    public Classification worst(Collection<Subject> subjects) {
        return subjects.stream()
                .map(subject -> verdict(subject).classification())
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    private static Verdict unreviewed(Classification classification) {
        return new Verdict(
                classification, Direct.UNREVIEWED, Indirect.UNVERIFIED, Optional.empty(), List.of(), Optional.empty());
    }
}
