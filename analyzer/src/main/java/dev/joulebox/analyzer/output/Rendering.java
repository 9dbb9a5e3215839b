package dev.joulebox.analyzer.output;

import dev.joulebox.analyzer.export.CycloneDxReport;
import dev.joulebox.analyzer.export.JunitReport;
import dev.joulebox.analyzer.export.OpenVexReport;
import dev.joulebox.analyzer.export.SarifReport;
import dev.joulebox.analyzer.export.Vex;
import dev.joulebox.analyzer.export.VexDocument;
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
import java.util.List;

/** One report in one format, ready to be written. */
public interface Rendering {
    /** Only HTML needs them. */
    interface TemplateSource {
        Templates load() throws IOException, CorpusException;
    }

    /** {@code colour} is for a terminal. */
    void write(PrintWriter out, boolean colour) throws IOException;

    /** Other inputs are read here and not during the write, so that a faulty template or SBOM is bad input. */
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
            case SARIF -> (out, colour) -> SarifReport.write(List.of(report), out);
            case JUNIT -> (out, colour) -> JunitReport.write(List.of(report), out);
            case OPENVEX -> {
                VexDocument document = new VexDocument(List.of(report), vex);
                yield (out, colour) -> OpenVexReport.write(document, out);
            }
            case CYCLONEDX -> {
                CycloneDxReport bom = new CycloneDxReport(new VexDocument(List.of(report), vex));
                yield (out, colour) -> bom.write(out);
            }
        };
    }

    private static void forPeople(Report report, Layout out, boolean all) {
        report.gate()
                .ifPresentOrElse(
                        gate -> new GateSummary(report.assessment(), gate, all).write(out),
                        () -> new TableReport(report.assessment(), out, all).write());
    }
}
