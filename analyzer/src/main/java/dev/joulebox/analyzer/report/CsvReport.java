package dev.joulebox.analyzer.report;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Rationale;
import dev.joulebox.analyzer.Scope;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Verdict;
import dev.joulebox.analyzer.gate.GateResult;
import dev.joulebox.plumbing.Text;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** {@code --format csv}: a row for each CVE and subject. */
public final class CsvReport {
    private static final List<String> HEADER = List.of(
            "cve",
            "subject",
            "role",
            "host",
            "classification",
            "direct",
            "indirect",
            "fixed_in",
            "title",
            "prerequisite",
            "evidence",
            "reviewed_by",
            "stale",
            "kev",
            "gate",
            "kernel",
            "data_date",
            "data_complete",
            "policy_revision",
            "architectures",
            "area",
            "exposed");

    private CsvReport() {}

    /** For a fleet, each row also names its group, and only open or listed CVEs have rows: all would overfill a spreadsheet. */
    public static void write(List<Report> reports, boolean fleet, Writer out) throws IOException {
        CSVPrinter csv = new CSVPrinter(out, CSVFormat.RFC4180);
        csv.printRecord(Stream.concat(HEADER.stream(), fleet ? Stream.of("group", "hosts") : Stream.empty()));
        for (int i = 0; i < reports.size(); i++) {
            Assessment assessment = reports.get(i).assessment();
            if (fleet) {
                List<Finding> findings =
                        assessment.scope().only().isPresent() ? assessment.findings() : assessment.open();
                rows(reports.get(i), findings, List.of(i + 1, assessment.host().label()), csv);
            } else {
                rows(reports.get(i), assessment.findings(), List.of(), csv);
            }
        }
        csv.flush();
    }

    private static void rows(Report report, List<Finding> findings, List<Object> group, CSVPrinter csv)
            throws IOException {
        Assessment assessment = report.assessment();
        Map<List<Object>, GateResult.State> states = new HashMap<>();
        report.gate()
                .map(GateResult::breaches)
                .orElse(List.of())
                .forEach(breach -> states.put(
                        List.of(breach.finding().id(), breach.subject().name()), breach.state()));
        String dataDate = Words.dataDay(assessment).orElse("");
        for (Finding finding : findings) {
            for (Subject subject : assessment.subjectsByName()) {
                Verdict verdict = finding.verdict(subject);
                GateResult.State state = states.get(List.of(finding.id(), subject.name()));
                Stream<Object> cells = Stream.of(
                        finding.id(),
                        subject.name(),
                        subject.role(),
                        finding.host().status().label(),
                        verdict.classification(),
                        verdict.direct(),
                        verdict.indirect(),
                        finding.host().fixedIn().map(Object::toString).orElse(""),
                        finding.title(),
                        finding.why().entry().map(Rationale.Entry::summary).orElse(""),
                        verdict.evidence().isEmpty() && verdict.area().isEmpty() ? "" : Words.evidence(verdict),
                        finding.why()
                                .attribution()
                                .map(Rationale.Attribution::by)
                                .orElse(""),
                        finding.why().stale(),
                        assessment.corpus().kev(finding.id()).isPresent(),
                        state == null ? "" : state,
                        assessment.host().kernel(),
                        dataDate,
                        assessment.incomplete().isEmpty(),
                        subject.policyRevision(),
                        Words.architectures(assessment, subject),
                        verdict.area().map(Object::toString).orElse(""),
                        verdict.isExposed());
                csv.printRecord(Stream.concat(cells, group.stream())
                        .map(cell -> inert(cell.toString()))
                        .toList());
            }
        }
        for (Scope.Listed listed : assessment.scope().only().orElse(List.of())) {
            if (listed.answer() != Scope.Answer.ASSESSED) {
                Map<String, Object> cells = Map.of(
                        "cve", listed.id(),
                        "host", listed.answer(),
                        "evidence", listed.answer().meaning(),
                        "kernel", assessment.host().kernel());
                csv.printRecord(Stream.concat(
                                HEADER.stream().map(column -> cells.getOrDefault(column, "")), group.stream())
                        .map(cell -> inert(cell.toString()))
                        .toList());
            }
        }
    }

    /**
     * Text that no spreadsheet takes for a formula: an apostrophe goes before a leading operator, and before one that
     * follows a semicolon, where a spreadsheet set for semicolons would begin a cell.
     */
    public static String inert(String text) {
        String line = Text.printable(text).strip();
        if (line.indexOf(';') >= 0) {
            line = line.replaceAll(";([ \"]*[=+@-])", ";'$1");
        }
        return !line.isEmpty() && "=+-@".indexOf(line.charAt(0)) >= 0 ? "'" + line : line;
    }
}
