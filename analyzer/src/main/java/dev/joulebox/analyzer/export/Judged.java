package dev.joulebox.analyzer.export;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.gate.GateResult;
import dev.joulebox.analyzer.report.Report;
import java.util.List;

/**
 * One host, or several that are alike, of a report that lists problems.
 *
 * @param gated whether the user ran the gate; if not, {@code gate} is what the default one would find
 */
record Judged(Assessment assessment, GateResult gate, boolean gated) {
    static List<Judged> all(List<Report> reports) {
        return reports.stream()
                .map(report -> new Judged(
                        report.assessment(), report.judged(), report.gate().isPresent()))
                .toList();
    }

    /** The machines', or else the kernel's. */
    List<String> names() {
        List<String> names = assessment.host().names();
        return names.isEmpty() ? List.of(assessment.host().kernel().toString()) : names;
    }

    String name() {
        return names().get(0) + (names().size() > 1 ? " and " + (names().size() - 1) + " alike" : "");
    }
}
