package dev.joulebox.analyzer.gate;

import dev.joulebox.analyzer.AreaStatus;
import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Classification;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Verdict;
import dev.joulebox.corpus.HostStatus;
import java.util.List;

/**
 * What the rules look at, of one CVE and one subject: now, or in a baseline.
 *
 * @param affected false where the host status is unknown
 * @param areaShut it is unreviewed, and its area is closed or outside
 */
record Standing(
        Classification classification,
        boolean affected,
        boolean areaShut,
        List<String> openRoutes,
        boolean kev,
        boolean unconfirmed,
        boolean stale) {

    static Standing of(Assessment assessment, Finding finding, Subject subject) {
        Verdict verdict = finding.verdict(subject);
        return new Standing(
                verdict.classification(),
                finding.host().status() == HostStatus.AFFECTED,
                verdict.area().filter(area -> area != AreaStatus.OPEN).isPresent(),
                verdict.openRoutes(),
                assessment.corpus().kev(finding.id()).isPresent(),
                finding.why().isUnconfirmed(),
                finding.why().stale());
    }

    /** As {@link Verdict#isExposed}. */
    boolean isExposed() {
        return breaks(Rule.DIRECT_REACHABLE) || breaks(Rule.INDIRECT_OPEN) || (breaks(Rule.UNREVIEWED) && !areaShut);
    }

    boolean breaks(Rule rule) {
        return classification != Classification.PATCHED
                && switch (rule) {
                    case DIRECT_REACHABLE -> classification == Classification.DIRECT_REACHABLE;
                    case INDIRECT_OPEN -> !openRoutes.isEmpty();
                    case UNREVIEWED -> classification == Classification.UNREVIEWED;
                    case EXPOSED -> isExposed();
                    case KEV -> kev;
                    case UNCONFIRMED -> unconfirmed;
                    case STALE_REVIEW -> stale;
                    case WIDENED, INCOMPLETE_DATA, TRUSTED -> false;
                };
    }

    /** Whether a baseline that stood like this already accepted a breach of the rule. Nothing that is news passes. */
    boolean accepts(Standing now, Rule rule) {
        if (now.classification.compareTo(classification) > 0 || (now.affected && !affected)) {
            return false;
        }
        return switch (rule) {
            case INDIRECT_OPEN -> openRoutes.containsAll(now.openRoutes);
            case EXPOSED -> isExposed() && openRoutes.containsAll(now.openRoutes);
            // It was known to be reachable, or was unreviewed in an area that has not opened since.
            case UNREVIEWED -> !areaShut || now.areaShut;
            case DIRECT_REACHABLE, KEV, UNCONFIRMED, STALE_REVIEW, WIDENED, INCOMPLETE_DATA, TRUSTED -> breaks(rule);
        };
    }
}
