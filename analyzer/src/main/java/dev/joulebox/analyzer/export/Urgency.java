package dev.joulebox.analyzer.export;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Exposure;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.gate.GateResult.State;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.HostStatus;
import java.util.Comparator;

/**
 * Where an open CVE and a subject stand in a list that may be cut short. The least is the most urgent.
 *
 * @param affected false where the host status is unknown
 * @param epss negative where there is no score, as {@code cvss} is
 */
record Urgency(Exposure exposure, boolean kev, boolean affected, double epss, double cvss, CveId id)
        implements Comparable<Urgency> {
    private static final Comparator<Urgency> ORDER = Comparator.comparing(
                    (Urgency urgency) -> !urgency.exposure().isExposed())
            .thenComparing(urgency -> !urgency.kev())
            .thenComparing(Urgency::exposure)
            .thenComparing(urgency -> !urgency.affected())
            .thenComparingDouble(urgency -> -urgency.epss())
            .thenComparingDouble(urgency -> -urgency.cvss())
            .thenComparing(Urgency::id, Comparator.reverseOrder());

    static Urgency of(Assessment assessment, Finding open, Subject subject) {
        return new Urgency(
                open.verdict(subject).exposure().orElseThrow(),
                assessment.corpus().kev(open.id()).isPresent(),
                open.host().status() == HostStatus.AFFECTED,
                assessment
                        .corpus()
                        .epss(open.id())
                        .map(score -> score.probability())
                        .orElse(-1.0),
                open.record().cvss().map(score -> score.score()).orElse(-1.0),
                open.id());
    }

    /** What fails the gate comes first, and what somebody has answered for last. */
    static int rank(State state) {
        return switch (state) {
            case FAILS -> 0;
            case KNOWN -> 1;
            case WAIVED -> 2;
        };
    }

    /** Exposed on more than the want of a review. Such findings are few, and come before all others. */
    boolean isPressing() {
        return exposure.isExposed() && (kev || exposure != Exposure.UNREVIEWED);
    }

    @Override
    public int compareTo(Urgency other) {
        return ORDER.compare(this, other);
    }
}
