package dev.joulebox.analyzer.fleet;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Version;
import dev.joulebox.analyzer.html.HtmlLayout;
import dev.joulebox.analyzer.html.Templates;
import dev.joulebox.analyzer.report.GateSummary;
import dev.joulebox.analyzer.report.Preamble;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.analyzer.report.TableReport;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.plumbing.Inert;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@code --format html} for several hosts: one page with no script, in the words of the other formats. */
public final class FleetPage {
    record Group(String label, String kernel, boolean failed, List<String> hosts, Object blocks) {}

    private FleetPage() {}

    /** With {@code all}, each group's own report has every row. */
    public static String render(Fleet fleet, Templates templates, boolean all) throws CorpusException {
        FleetSummary summary = new FleetSummary(fleet, true);
        String style = Inert.TEXT.apply(templates.asset("base.css") + templates.asset("fleet.css"));
        Map<String, Object> model = new HashMap<>();
        model.put("headline", summary.headline());
        model.put("date", fleet.groups().get(0).assessment().date().toString());
        model.put("version", Version.current());
        model.put("warnings", HtmlLayout.of(summary::warnings));
        model.put("overview", HtmlLayout.of(summary::groups));
        model.put(
                "groups",
                Templates.data(
                        fleet.groups().stream().map(group -> group(group, all)).toList()));
        model.put("exposed", HtmlLayout.of(summary::cves));
        model.put("notes", HtmlLayout.of(summary::notes));
        model.put("style", style);
        model.put("styleHash", Templates.hash(style));
        return templates.render("fleet.ftlh", model);
    }

    private static Group group(Report report, boolean all) {
        Assessment assessment = report.assessment();
        Object blocks = HtmlLayout.of(out -> {
            report.gate().ifPresent(gate -> new GateSummary(assessment, gate, all).write(out));
            new TableReport(assessment, out, all).write();
        });
        return new Group(
                assessment.host().label(),
                Preamble.host(assessment.host()),
                Fleet.failed(report),
                Fleet.names(report),
                blocks);
    }
}
