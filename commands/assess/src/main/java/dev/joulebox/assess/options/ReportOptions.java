package dev.joulebox.assess.options;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.gate.GateResult;
import dev.joulebox.analyzer.history.History;
import dev.joulebox.analyzer.output.Format;
import dev.joulebox.analyzer.output.Rendering;
import dev.joulebox.analyzer.report.GateSummary;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.corpus.CorpusException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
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

    @Option(
            names = "--kernel-build",
            paramLabel = "TEXT",
            description = "With --record, the kernel's build, such as what `uname -v` prints.")
    private String kernelBuild = "";

    public void write(Assessment assessment, Optional<GateResult> gate, Path store, Invocation invocation)
            throws IOException, CorpusException {
        Report report = new Report(assessment, gate, invocation.documentTime());
        Rendering rendering = Rendering.of(report, format, all, vex.vex(), templates::load);
        output.write(invocation, rendering::write);
        if (record) {
            long id = new History(store).record(report, kernelBuild, invocation.now());
            invocation.err().println("joulebox-assess: recorded as assessment " + id + " in " + store);
        }
        // A log should say why a job failed, or that its data is incomplete, wherever the report went.
        if (gate.isPresent() && (format != Format.TABLE || output.isFile())) {
            PrintWriter err = new PrintWriter(invocation.err(), false, StandardCharsets.UTF_8);
            new GateSummary(assessment, gate.get(), all).write(new Terminal(err, false));
            err.flush();
        } else if (format != Format.TABLE && !assessment.incomplete().isEmpty()) {
            invocation.warn("the data is incomplete. " + String.join(" ", assessment.incomplete()));
        }
    }
}
