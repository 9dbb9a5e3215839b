package dev.joulebox.analyzer.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Verdict;
import dev.joulebox.analyzer.report.Words;
import dev.joulebox.corpus.SourceRecord;
import dev.joulebox.plumbing.Digests;
import java.security.MessageDigest;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** The statuses of a recorded assessment, with the revision of each input behind them. The store keeps these names. */
record Statuses(Map<String, Row> byCve) {
    private static final String EVERY_SUBJECT = "";

    /**
     * One CVE.
     *
     * @param record changes with the version facts or the substance of any source
     * @param verdicts by policy revision, or under the empty name when all policies share one
     */
    record Row(String host, String record, String review, Map<String, String> verdicts) {
        String verdict(String policyRevision) {
            return verdicts.getOrDefault(policyRevision, verdicts.getOrDefault(EVERY_SUBJECT, ""));
        }
    }

    static Statuses of(Assessment assessment) {
        Map<String, Row> rows = new LinkedHashMap<>();
        for (Finding finding : assessment.findings()) {
            Map<String, String> verdicts = new TreeMap<>();
            for (Subject subject : assessment.subjects()) {
                Verdict verdict = finding.verdict(subject);
                verdicts.put(
                        finding.isReviewed() ? subject.policyRevision() : EVERY_SUBJECT,
                        verdict.classification() + " (" + verdict.direct() + ", " + verdict.indirect() + ")");
            }
            rows.put(
                    finding.id().toString(),
                    new Row(
                            finding.host().status().label(),
                            recordRevision(finding),
                            finding.why().revision(),
                            verdicts));
        }
        return new Statuses(rows);
    }

    String dataRevision() {
        MessageDigest sha = Digests.sha256();
        byCve.forEach((cve, row) -> sha.update((cve + row.record()).getBytes(UTF_8)));
        return Digests.name(sha);
    }

    private static String recordRevision(Finding finding) {
        MessageDigest sha = Digests.sha256();
        for (SourceRecord source : finding.record().sources()) {
            sha.update((source.source().kind() + source.text().digest()).getBytes(UTF_8));
            sha.update(source.facts().encode());
        }
        return Words.brief(Digests.name(sha));
    }
}
