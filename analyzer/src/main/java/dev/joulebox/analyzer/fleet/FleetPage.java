package dev.joulebox.analyzer.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Version;
import dev.joulebox.analyzer.html.Templates;
import dev.joulebox.analyzer.report.GateSummary;
import dev.joulebox.analyzer.report.Layout;
import dev.joulebox.analyzer.report.Preamble;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.analyzer.report.TableReport;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.plumbing.Digests;
import dev.joulebox.plumbing.Inert;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** {@code --format html} for several hosts: one page with no script, in the words of the other formats. */
public final class FleetPage {
    /** {@code kind} names the method of {@link Layout} that made it. */
    record Block(String kind, String text, List<List<String>> rows) {}

    record Group(String label, String kernel, boolean failed, List<String> hosts, List<Block> blocks) {}

    private FleetPage() {}

    /** With {@code all}, each group's own report has every row. */
    public static String render(Fleet fleet, Templates templates, boolean all) throws CorpusException {
        FleetSummary summary = new FleetSummary(fleet, true);
        String style = Inert.TEXT.apply(templates.asset("base.css") + templates.asset("fleet.css"));
        Map<String, Object> model = new HashMap<>();
        model.put("headline", summary.headline());
        model.put("date", fleet.groups().get(0).assessment().date().toString());
        model.put("version", Version.current());
        model.put("warnings", Templates.data(blocks(summary::warnings)));
        model.put("overview", Templates.data(blocks(summary::groups)));
        model.put(
                "groups",
                Templates.data(
                        fleet.groups().stream().map(group -> group(group, all)).toList()));
        model.put("exposed", Templates.data(blocks(summary::cves)));
        model.put("notes", Templates.data(blocks(summary::notes)));
        model.put("style", style);
        model.put(
                "styleHash",
                "sha256-" + Base64.getEncoder().encodeToString(Digests.sha256().digest(style.getBytes(UTF_8))));
        return templates.render("fleet.ftlh", model);
    }

    private static Group group(Report report, boolean all) {
        Assessment assessment = report.assessment();
        List<Block> blocks = blocks(out -> {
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

    private static List<Block> blocks(Consumer<Layout> writer) {
        List<Block> blocks = new ArrayList<>();
        writer.accept(new Layout() {
            @Override
            public void title(String text) {
                add("title", text);
            }

            @Override
            public void heading(String text) {
                add("heading", text);
            }

            @Override
            public void warning(String text) {
                add("warning", text);
            }

            @Override
            public void text(String text) {
                add("text", text);
            }

            @Override
            public void item(String text) {
                add("item", text);
            }

            @Override
            public void detail(String text) {
                add("detail", text);
            }

            @Override
            public void code(String lines) {
                detail(lines);
            }

            @Override
            public void field(String name, String text) {
                add("text", name + ": " + text);
            }

            @Override
            public void table(List<List<String>> rows) {
                blocks.add(new Block("table", "", rows));
            }

            private void add(String kind, String text) {
                blocks.add(new Block(kind, text, List.of()));
            }
        });
        return blocks;
    }
}
