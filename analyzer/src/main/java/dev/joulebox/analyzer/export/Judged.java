package dev.joulebox.analyzer.export;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.gate.GateResult;
import dev.joulebox.analyzer.report.Report;
import java.util.List;

/**
 * One host of a report that lists problems.
 *
 * @param gated whether the user ran the gate; if not, {@code gate} is what the default one would find
 */
record Judged(String name, Assessment assessment, GateResult gate, boolean gated) {
    static List<Judged> all(List<Report> reports) {
        return reports.stream()
                .map(report -> new Judged(
                        Identifiers.hostName(report),
                        report.assessment(),
                        report.judged(),
                        report.gate().isPresent()))
                .toList();
    }
}
