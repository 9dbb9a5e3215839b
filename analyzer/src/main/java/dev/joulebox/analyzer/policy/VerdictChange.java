package dev.joulebox.analyzer.policy;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Verdict;
import java.util.Comparator;
import java.util.List;

/** A CVE whose direct or indirect status differs between two policies. */
public record VerdictChange(Finding finding, Verdict before, Verdict after) {
    /** Those that the host is open to come first. */
    public static List<VerdictChange> in(Assessment assessment, Subject first, Subject second) {
        return assessment.findings().stream()
                .map(finding -> new VerdictChange(finding, finding.verdict(first), finding.verdict(second)))
                .filter(change -> change.before.direct() != change.after.direct()
                        || change.before.indirect() != change.after.indirect())
                .sorted(Comparator.comparing(change -> !change.finding.isOpen()))
                .toList();
    }
}
