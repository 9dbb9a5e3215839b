package dev.joulebox.assess.options;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.export.Vex;
import dev.joulebox.analyzer.gate.GateResult;
import dev.joulebox.analyzer.history.History;
import dev.joulebox.analyzer.output.Format;
import dev.joulebox.analyzer.output.Rendering;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.corpus.CorpusException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How an assessment is written out and recorded. */
public final class ReportOptions {
    @Option(names = "--format", paramLabel = "FORMAT", description = "${COMPLETION-CANDIDATES}. The default is table.")
    private Format format = Format.TABLE;

    @Mixin
    private OutputOptions output;

    @Option(names = "--all", description = "In a table or Markdown, list every row.")
    private boolean all;

    @Mixin
    private VexOptions vex;

    @Mixin
    private TemplateOptions templates;

    @Option(names = "--record", description = "Keep the assessment in the store, for `history`.")
    private boolean record;

    /** Takes a gate's result for each assessment, or none. */
    public void write(List<Assessment> assessments, List<GateResult> gates, Path store, Invocation invocation)
            throws IOException, CorpusException {
        List<Report> reports = new ArrayList<>();
        for (int i = 0; i < assessments.size(); i++) {
            Optional<GateResult> gate = gates.isEmpty() ? Optional.empty() : Optional.of(gates.get(i));
            reports.add(new Report(assessments.get(i), gate, invocation.documentTime()));
        }
        Rendering rendering = Rendering.of(reports, format, all, vex.vex(), templates::load);
        output.write(invocation, rendering::write);
        for (Report report : record ? reports : List.<Report>of()) {
            long id = new History(store).record(report, invocation.now());
            invocation.err().println("joulebox-assess: recorded as assessment " + id + " in " + store);
        }
        // A log should say why a job failed, or that its data is incomplete, wherever the report went.
        List<String> incomplete = assessments.stream()
                .flatMap(assessment -> assessment.incomplete().stream())
                .distinct()
                .toList();
        if (!gates.isEmpty() && (format != Format.TABLE || output.isFile())) {
            PrintWriter err = new PrintWriter(invocation.err(), false, StandardCharsets.UTF_8);
            Rendering.of(reports, Format.TABLE, all, Vex.DEFAULT, templates::load)
                    .write(err, false);
            err.flush();
        } else if (format != Format.TABLE && !incomplete.isEmpty()) {
            invocation.warn("the data is incomplete. " + String.join(" ", incomplete));
        }
    }
}
