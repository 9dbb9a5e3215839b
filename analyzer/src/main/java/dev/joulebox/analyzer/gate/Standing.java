package dev.joulebox.analyzer.gate;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Classification;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Indirect;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Verdict;
import dev.joulebox.corpus.review.Review;

/** What the rules look at, of one CVE and one subject: now, or in a baseline. */
record Standing(Classification classification, boolean indirectOpen, boolean kev, boolean unconfirmed, boolean stale) {
    static Standing of(Assessment assessment, Finding finding, Subject subject) {
        Verdict verdict = finding.verdict(subject);
        return new Standing(
                verdict.classification(),
                verdict.indirect() == Indirect.OPEN,
                assessment.corpus().kev(finding.id()).isPresent(),
                finding.trigger().isPresent()
                        && finding.review()
                                .flatMap(Review::signature)
                                .filter(Review.Signature::isConfirmed)
                                .isEmpty(),
                finding.stale());
    }

    boolean breaks(Rule rule) {
        return classification != Classification.PATCHED
                && switch (rule) {
                    case DIRECT_REACHABLE -> classification == Classification.DIRECT_REACHABLE;
                    case INDIRECT_OPEN -> indirectOpen;
                    case UNREVIEWED -> classification == Classification.UNREVIEWED;
                    case KEV -> kev;
                    case UNCONFIRMED -> unconfirmed;
                    case STALE_REVIEW -> stale;
                    case WIDENED, INCOMPLETE_DATA, TRUSTED -> false;
                };
    }

    /**
     * Whether a baseline that stood like this already accepted a breach of the rule. An improved classification is
     * accepted by the rules that judge classifications; news of exploitation or of a review is news all the same.
     */
    boolean accepts(Standing now, Rule rule) {
        int change = now.classification.compareTo(classification);
        return change <= 0 && (breaks(rule) || (change < 0 && Rule.DEFAULT.contains(rule)));
    }
}
