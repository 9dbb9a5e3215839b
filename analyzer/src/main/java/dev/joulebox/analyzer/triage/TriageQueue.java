package dev.joulebox.analyzer.triage;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Rationale;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.corpus.signal.Cvss;
import dev.joulebox.corpus.signal.Epss;
import dev.joulebox.corpus.triage.EntryWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The CVEs that want a review, most urgent first. Its hints are the areas that hold their files. */
public record TriageQueue(List<Entry> entries) {
    private static final Comparator<Entry> URGENCY = Comparator.comparing(
                    (Entry entry) -> !entry.finding().isOpen())
            .thenComparing(entry -> !entry.exposed())
            .thenComparing(entry -> !entry.kev())
            .thenComparing(Entry::outlook)
            .thenComparingDouble(entry -> -entry.epss().orElse(-1.0))
            .thenComparingDouble(entry -> -entry.cvss().orElse(-1.0))
            .thenComparing(entry -> entry.finding().id(), Comparator.reverseOrder());

    /**
     * One CVE in the queue.
     *
     * @param reachableFor the subjects whose policies leave a way in, by name
     */
    public record Entry(
            Finding finding,
            boolean kev,
            Optional<Double> epss,
            Optional<Double> cvss,
            boolean exposed,
            Outlook outlook,
            List<String> reachableFor) {
        /** Why it is in the queue: {@code unreviewed} or {@code stale}. */
        public String state() {
            return finding.isReviewed() ? "stale" : "unreviewed";
        }

        public List<Rationale.AreaNote> hints() {
            return finding.why().areas();
        }

        public String subsystems() {
            return hints().stream().map(Rationale.AreaNote::title).collect(Collectors.joining("; "));
        }

        /** One cell of a sheet that every way into its areas meets. */
        public String anyEntry() {
            return EntryWriter.anyOf(
                    hints().stream().flatMap(area -> area.terms().stream()).toList());
        }

        /** The outlook, with the subjects that it concerns. */
        public String reach() {
            return outlook + (reachableFor.isEmpty() ? "" : " (" + String.join(", ", reachableFor) + ")");
        }
    }

    /** The unreviewed CVEs that affect the kernel or may, and every stale review. Those on cleared CVEs come last. */
    public static TriageQueue of(Assessment assessment) {
        List<Entry> entries = new ArrayList<>();
        for (Finding finding : assessment.findings()) {
            if (finding.isReviewed() ? finding.why().stale() : finding.isOpen()) {
                entries.add(entry(assessment, finding));
            }
        }
        entries.sort(URGENCY);
        return new TriageQueue(List.copyOf(entries));
    }

    public long stale() {
        return entries.stream().filter(entry -> entry.finding().isReviewed()).count();
    }

    private static Entry entry(Assessment assessment, Finding finding) {
        Outlook outlook = Outlook.LOOKS_CLOSED;
        List<String> reachableFor = new ArrayList<>();
        for (Subject subject : assessment.subjectsByName()) {
            Outlook own = Outlook.of(finding.verdict(subject), subject);
            if (own == Outlook.LOOKS_REACHABLE || own == Outlook.TRUSTED_ONLY) {
                reachableFor.add(subject.name());
            }
            outlook = own.compareTo(outlook) < 0 ? own : outlook;
        }
        return new Entry(
                finding,
                assessment.corpus().kev(finding.id()).isPresent(),
                assessment.corpus().epss(finding.id()).map(Epss::probability),
                finding.record().cvss().map(Cvss::score),
                finding.isExposed(assessment.untrusted()),
                outlook,
                List.copyOf(reachableFor));
    }
}
