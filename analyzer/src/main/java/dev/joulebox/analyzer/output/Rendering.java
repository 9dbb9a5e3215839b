package dev.joulebox.analyzer.output;

import dev.joulebox.analyzer.export.CycloneDxReport;
import dev.joulebox.analyzer.export.JunitReport;
import dev.joulebox.analyzer.export.OpenVexReport;
import dev.joulebox.analyzer.export.SarifReport;
import dev.joulebox.analyzer.export.Vex;
import dev.joulebox.analyzer.html.HtmlReport;
import dev.joulebox.analyzer.html.Templates;
import dev.joulebox.analyzer.report.CsvReport;
import dev.joulebox.analyzer.report.GateSummary;
import dev.joulebox.analyzer.report.JsonReport;
import dev.joulebox.analyzer.report.Layout;
import dev.joulebox.analyzer.report.MarkdownLayout;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.analyzer.report.TableReport;
import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.corpus.CorpusException;
import java.io.IOException;
import java.io.PrintWriter;

/** One report in one format, ready to be written. */
public interface Rendering {
    /** Only HTML needs them. */
    interface TemplateSource {
        Templates load() throws IOException, CorpusException;
    }

    /** {@code colour} is for a terminal. */
    void write(PrintWriter out, boolean colour) throws IOException;

    /** A page is made here and not while it is written, so that a faulty template is bad input and no failed write. */
    static Rendering of(Report report, Format format, boolean all, Vex vex, TemplateSource templates)
            throws IOException, CorpusException {
        return switch (format) {
            case TABLE -> (out, colour) -> forPeople(report, new Terminal(out, colour), all);
            case MARKDOWN -> (out, colour) -> forPeople(report, new MarkdownLayout(out), all);
            case HTML -> {
                String page = HtmlReport.render(report, templates.load(), all);
                yield (out, colour) -> out.write(page);
            }
            case JSON -> (out, colour) -> JsonReport.write(report, out);
            case CSV -> (out, colour) -> CsvReport.write(report, out);
            case SARIF -> (out, colour) -> SarifReport.write(report, out);
            case JUNIT -> (out, colour) -> JunitReport.write(report, out);
            case OPENVEX -> (out, colour) -> OpenVexReport.write(report, vex, out);
            case CYCLONEDX -> (out, colour) -> CycloneDxReport.write(report, vex, out);
        };
    }

    private static void forPeople(Report report, Layout out, boolean all) {
        report.gate()
                .ifPresentOrElse(
                        gate -> new GateSummary(report.assessment(), gate, all).write(out),
                        () -> new TableReport(report.assessment(), out, all).write());
    }
}
