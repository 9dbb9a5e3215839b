package dev.joulebox.analyzer.triage;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Evidence.Reach;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.PolicyCheck;
import dev.joulebox.analyzer.PolicyVocabulary;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.Cvss;
import dev.joulebox.corpus.Epss;
import dev.joulebox.corpus.prerequisite.Prerequisites;
import dev.joulebox.corpus.triage.Hint;
import dev.joulebox.corpus.triage.Hints;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The CVEs that want a review, most urgent first. It is made from a finished assessment and gives nothing back to it,
 * which is why a hint cannot change a status.
 */
public record TriageQueue(List<Entry> entries) {
    private static final Comparator<Entry> URGENCY = Comparator.comparing(
                    (Entry entry) -> !entry.finding().isOpen())
            .thenComparing(entry -> !entry.kev())
            .thenComparing(Entry::outlook)
            .thenComparingDouble(entry -> -entry.epss().orElse(-1.0))
            .thenComparingDouble(entry -> -entry.cvss().orElse(-1.0))
            .thenComparing(entry -> entry.finding().id(), Comparator.reverseOrder());

    /**
     * One CVE in the queue.
     *
     * @param reachableFor the subjects whose policies leave a hinted term open, by name
     */
    public record Entry(
            Finding finding,
            boolean kev,
            Optional<Double> epss,
            Optional<Double> cvss,
            List<Hint> hints,
            Outlook outlook,
            List<String> reachableFor) {
        /** Why it is in the queue: {@code unreviewed} or {@code stale}. */
        public String state() {
            return finding.isReviewed() ? "stale" : "unreviewed";
        }

        /** The outlook, with the subjects that it concerns. */
        public String reach() {
            return outlook + (reachableFor.isEmpty() ? "" : " (" + String.join(", ", reachableFor) + ")");
        }
    }

    /** The unreviewed CVEs that affect the kernel or may, and every stale review. Those on cleared CVEs come last. */
    public static TriageQueue of(Assessment assessment) {
        Hints table = table();
        Map<String, PolicyCheck> checks = new HashMap<>();
        List<Entry> entries = new ArrayList<>();
        for (Finding finding : assessment.findings()) {
            if (finding.isReviewed() ? finding.why().stale() : finding.isOpen()) {
                entries.add(entry(assessment, finding, table.of(finding.record().files()), checks));
            }
        }
        entries.sort(URGENCY);
        return new TriageQueue(List.copyOf(entries));
    }

    public long stale() {
        return entries.stream().filter(entry -> entry.finding().isReviewed()).count();
    }

    private static Entry entry(
            Assessment assessment, Finding finding, List<Hint> hints, Map<String, PolicyCheck> checks) {
        Outlook outlook = hints.isEmpty() ? Outlook.NO_HINT : Outlook.LOOKS_CLOSED;
        List<String> reachableFor = new ArrayList<>();
        for (Subject subject : assessment.subjectsByName()) {
            PolicyCheck check =
                    checks.computeIfAbsent(subject.key(), key -> new PolicyCheck(subject, assessment.host()));
            Reach nearest = hints.stream()
                    .map(hint -> check.reach(hint.term()))
                    .max(Comparator.naturalOrder())
                    .orElse(Reach.EXCLUDED);
            Outlook own = switch (nearest) {
                case EXCLUDED -> Outlook.LOOKS_CLOSED;
                case OUTSIDE -> Outlook.OUTSIDE_ONLY;
                case ASSUMED, POSSIBLE -> {
                    reachableFor.add(subject.name());
                    yield subject.isUntrusted() ? Outlook.LOOKS_REACHABLE : Outlook.TRUSTED_ONLY;
                }
            };
            outlook = own.compareTo(outlook) < 0 ? own : outlook;
        }
        return new Entry(
                finding,
                assessment.corpus().kev(finding.id()).isPresent(),
                assessment.corpus().epss(finding.id()).map(Epss::probability),
                finding.record().cvss().map(Cvss::score),
                hints,
                outlook,
                List.copyOf(reachableFor));
    }

    private static Hints table() {
        try {
            return new Hints(new Prerequisites(new PolicyVocabulary()));
        } catch (CorpusException e) {
            throw new IllegalStateException("the table of interfaces cannot be read: " + e.getMessage(), e);
        }
    }
}
