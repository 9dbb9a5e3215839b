package dev.joulebox.analyzer.export;

import dev.joulebox.analyzer.Classification;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Indirect;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Verdict;
import dev.joulebox.analyzer.gate.Remedy;
import dev.joulebox.analyzer.report.Preamble;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.analyzer.report.Words;
import dev.joulebox.corpus.HostStatus;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What both VEX formats claim. Scanners hide whatever a VEX document clears, so only a patched host or a complete
 * exclusion clears a CVE.
 *
 * @param author who answers for the document
 * @param blockedIsMitigated the user's choice to clear a direct-blocked CVE although indirect paths are unverified
 */
public record Vex(String author, boolean blockedIsMitigated) {
    public static final Vex DEFAULT = new Vex("Joulebox", false);

    enum Status {
        FIXED,
        CODE_NOT_PRESENT,
        MITIGATED,
        AFFECTED,
        UNDER_INVESTIGATION
    }

    /** One claim about one CVE, for the subjects that share it; {@code action} is empty unless it is affected. */
    record Statement(Finding finding, Status status, String notes, String action, List<Subject> subjects) {}

    private record Claim(Status status, String notes, String action) {}

    List<Statement> statements(Report report) {
        List<Statement> statements = new ArrayList<>();
        List<Subject> subjects = report.assessment().subjectsByName();
        for (Finding finding : report.assessment().findings()) {
            Map<Claim, List<Subject>> claims = new LinkedHashMap<>();
            for (Subject subject : subjects) {
                claims.computeIfAbsent(claim(report.assessment().host(), finding, subject), claim -> new ArrayList<>())
                        .add(subject);
            }
            claims.forEach((claim, sharing) ->
                    statements.add(new Statement(finding, claim.status(), claim.notes(), claim.action(), sharing)));
        }
        return statements;
    }

    /** The document's name: it changes when a claim, a product or the time does. */
    String identify(Report report, List<Statement> statements) {
        StringBuilder content = new StringBuilder(author + report.time() + basis(report));
        report.assessment().subjectsByName().forEach(subject -> content.append(Identifiers.purl(subject)));
        for (Statement statement : statements) {
            content.append(statement.finding().id()).append(statement.status()).append(statement.notes());
        }
        return "urn:uuid:" + Identifiers.of(content.toString());
    }

    /** Whether the data is incomplete, and what was assessed. */
    static String basis(Report report) {
        List<String> incomplete = report.assessment().incomplete();
        return (incomplete.isEmpty() ? "" : "The data is incomplete. " + String.join(" ", incomplete) + " ")
                + Preamble.host(report.assessment().host()) + "; judged on "
                + Preamble.architectures(report.assessment()) + "; data date " + Preamble.dataDate(report.assessment())
                + ".";
    }

    private Claim claim(Host machine, Finding finding, Subject subject) {
        HostStatus host = finding.host().status();
        if (host.isCleared()) {
            return new Claim(
                    host == HostStatus.PATCHED ? Status.FIXED : Status.CODE_NOT_PRESENT,
                    String.join(" ", finding.host().reasons()),
                    "");
        }
        Verdict verdict = finding.verdict(subject);
        String notes = "Host " + host.label() + "; " + verdict.classification() + ". " + Words.evidence(verdict);
        if (verdict.classification() == Classification.DIRECT_REACHABLE && host == HostStatus.AFFECTED) {
            return new Claim(
                    Status.AFFECTED,
                    notes + " This is no claim that it can be exploited.",
                    String.join(" ", Remedy.of(machine, finding, subject)));
        }
        boolean mitigated = verdict.classification() == Classification.DIRECT_BLOCKED
                && (blockedIsMitigated || verdict.indirect() == Indirect.EXCLUDED);
        return new Claim(mitigated ? Status.MITIGATED : Status.UNDER_INVESTIGATION, notes, "");
    }
}
