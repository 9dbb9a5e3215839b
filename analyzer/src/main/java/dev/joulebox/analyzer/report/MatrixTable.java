package dev.joulebox.analyzer.report;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Direct;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Indirect;
import dev.joulebox.analyzer.Role;
import dev.joulebox.analyzer.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** CVEs by subjects: one table for the guests, and one for the shell and the trusted parts. */
final class MatrixTable {
    /** Past this, the subjects are counted in one column. */
    private static final int MAX_COLUMNS = 6;

    private static final int NAME_WIDTH = 14;

    private final Assessment assessment;
    private final Layout out;

    MatrixTable(Assessment assessment, Layout out) {
        this.assessment = assessment;
        this.out = out;
    }

    void write(String heading, List<Finding> findings) {
        for (boolean guests : List.of(true, false)) {
            List<Subject> subjects = assessment.subjects().stream()
                    .filter(subject -> (subject.role() == Role.GUEST) == guests)
                    .toList();
            if (!subjects.isEmpty()) {
                out.heading(heading + (guests ? " for each guest" : " for the parts around the guests"));
                table(findings, subjects);
            }
        }
    }

    private void table(List<Finding> findings, List<Subject> subjects) {
        boolean counted = subjects.size() > MAX_COLUMNS;
        List<String> header = new ArrayList<>(List.of("CVE", "Case", "Host"));
        header.addAll(
                counted
                        ? List.of("Direct")
                        : subjects.stream().map(Subject::name).toList());
        header.addAll(List.of("Indirect", subjects.size() == 1 ? "Classification" : "At worst"));
        List<List<String>> rows = new ArrayList<>(List.of(header));
        for (Finding finding : findings) {
            List<String> row = new ArrayList<>();
            row.add(finding.id().toString());
            String name = finding.why().name().or(finding.why()::subsystem).orElse("");
            row.add(Terminal.shorten(name, NAME_WIDTH) + (finding.why().stale() ? " (stale)" : ""));
            row.add(finding.host().status().label());
            List<Direct> direct = subjects.stream()
                    .map(subject -> finding.verdict(subject).direct())
                    .toList();
            row.addAll(
                    counted
                            ? List.of(counts(direct))
                            : direct.stream().map(Direct::toString).toList());
            row.add(indirect(finding, subjects).toString());
            row.add(finding.worst(subjects).toString());
            rows.add(row);
        }
        out.table(rows);
    }

    private static Indirect indirect(Finding finding, List<Subject> subjects) {
        Set<Indirect> present = subjects.stream()
                .map(subject -> finding.verdict(subject).indirect())
                .collect(Collectors.toSet());
        if (present.contains(Indirect.OPEN)) {
            return Indirect.OPEN;
        }
        return present.contains(Indirect.UNVERIFIED) ? Indirect.UNVERIFIED : Indirect.EXCLUDED;
    }

    private static String counts(List<Direct> statuses) {
        Map<Direct, Integer> counts = new TreeMap<>();
        statuses.forEach(status -> counts.merge(status, 1, Integer::sum));
        return counts.entrySet().stream()
                .map(count -> (counts.size() == 1 ? "" : Terminal.number(count.getValue()) + " ") + count.getKey())
                .collect(Collectors.joining(", "));
    }
}
