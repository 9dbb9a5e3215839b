package dev.joulebox.analyzer.output;

import dev.joulebox.analyzer.export.CycloneDxReport;
import dev.joulebox.analyzer.export.JunitReport;
import dev.joulebox.analyzer.export.OpenVexReport;
import dev.joulebox.analyzer.export.SarifReport;
import dev.joulebox.analyzer.export.Vex;
import dev.joulebox.analyzer.export.VexDocument;
import dev.joulebox.analyzer.fleet.Fleet;
import dev.joulebox.analyzer.fleet.FleetJson;
import dev.joulebox.analyzer.fleet.FleetPage;
import dev.joulebox.analyzer.fleet.FleetSummary;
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
    static Rendering of(List<Report> reports, Format format, boolean all, Vex vex, TemplateSource templates)
            throws IOException, CorpusException {
        Fleet fleet = new Fleet(reports);
        boolean one = fleet.hosts() == 1;
        Report report = reports.get(0);
        return switch (format) {
            case TABLE -> (out, colour) -> forPeople(fleet, new Terminal(out, colour), all);
            case MARKDOWN -> (out, colour) -> forPeople(fleet, new MarkdownLayout(out), all);
            case HTML -> {
                String page = one
                        ? HtmlReport.render(report, templates.load(), all)
                        : FleetPage.render(fleet, templates.load(), all);
                yield (out, colour) -> out.write(page);
            }
            case JSON ->
                one ? (out, colour) -> JsonReport.write(report, out) : (out, colour) -> FleetJson.write(fleet, out);
            case CSV -> (out, colour) -> CsvReport.write(reports, !one, out);
            case SARIF -> (out, colour) -> SarifReport.write(reports, out);
            case JUNIT -> (out, colour) -> JunitReport.write(reports, out);
            case OPENVEX -> {
                VexDocument document = new VexDocument(reports, vex);
                yield (out, colour) -> OpenVexReport.write(document, out);
            }
            case CYCLONEDX -> {
                CycloneDxReport bom = new CycloneDxReport(new VexDocument(reports, vex));
                yield (out, colour) -> bom.write(out);
            }
        };
    }

    private static void forPeople(Fleet fleet, Layout out, boolean all) {
        if (fleet.hosts() > 1) {
            new FleetSummary(fleet, all).write(out);
            return;
        }
        Report report = fleet.groups().get(0);
        report.gate()
                .ifPresentOrElse(
                        gate -> new GateSummary(report.assessment(), gate, all).write(out),
                        () -> new TableReport(report.assessment(), out, all).write());
    }
}
