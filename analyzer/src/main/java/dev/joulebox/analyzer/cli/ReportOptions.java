package dev.joulebox.analyzer.cli;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.report.JsonReport;
import dev.joulebox.analyzer.report.TableReport;
import dev.joulebox.analyzer.report.Terminal;
import java.io.IOException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How an assessment is written out. */
public final class ReportOptions {
    @Option(names = "--format", paramLabel = "FORMAT", description = "${COMPLETION-CANDIDATES} (default: table).")
    private Format format = Format.TABLE;

    @Option(names = "--all", description = "In a table, list every row.")
    private boolean all;

    @Mixin
    private OutputOptions output;

    public void write(Assessment assessment, Invocation invocation) throws IOException {
        output.write(invocation, (out, colour) -> {
            switch (format) {
                case TABLE -> new TableReport(assessment, new Terminal(out, colour), all).write();
                case JSON -> JsonReport.write(assessment, out);
            }
        });
    }
}
