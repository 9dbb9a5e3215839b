package dev.joulebox.analyzer.html;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Version;
import dev.joulebox.analyzer.advice.Advisor;
import dev.joulebox.analyzer.advice.Suggestion;
import dev.joulebox.analyzer.gate.GateResult;
import dev.joulebox.analyzer.report.AdviceWords;
import dev.joulebox.analyzer.report.GateSummary;
import dev.joulebox.analyzer.report.Preamble;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.plumbing.Inert;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@code --format html}: the team's report, in one file whose policy admits its own style and script and no more. */
public final class HtmlReport {
    private static final List<String> SCRIPTS =
            List.of("report-address.js", "report-parts.js", "report-evidence.js", "report-rows.js", "report.js");

    private HtmlReport() {}

    /** With {@code all}, the gate's summary lists every breach, and the advice has each text whole. */
    public static String render(Report report, Templates templates, boolean all) throws CorpusException, IOException {
        Assessment assessment = report.assessment();
        Overview overview = new Overview(assessment);
        // The page is made inert as a whole, which must not change what was hashed.
        String style = Inert.TEXT.apply(templates.asset("base.css") + templates.asset("report.css"));
        StringBuilder scripts = new StringBuilder();
        for (String name : SCRIPTS) {
            scripts.append(templates.asset(name));
        }
        String script = Inert.JSON.apply(scripts.toString());
        List<Suggestion> advice = Advisor.best(assessment);

        Map<String, Object> model = new HashMap<>();
        model.put("host", Preamble.host(assessment.host()));
        model.put("date", assessment.date().toString());
        model.put("dataDate", Preamble.dataDate(assessment));
        model.put("version", Version.current());
        model.put("reviewed", assessment.reviewed());
        model.put("unconfirmed", assessment.unconfirmed());
        model.put("rejected", assessment.corpus().rejected().size());
        model.put(
                "problems",
                assessment.corpus().problems().stream().map(Object::toString).toList());
        model.put("notes", Preamble.notes(assessment));
        model.put("hasKev", assessment.corpus().hasKev());
        model.put("unconfined", Templates.data(assessment.scope().unconfined()));
        model.put("warnings", HtmlLayout.of(out -> Preamble.warnings(assessment, out)));
        model.put(
                "gate",
                HtmlLayout.of(
                        out -> report.gate().ifPresent(gate -> new GateSummary(assessment, gate, all).write(out))));
        model.put("gatePassed", report.gate().filter(GateResult::passed).isPresent());
        model.put("funnel", Templates.data(overview.funnel()));
        model.put("concerns", Templates.data(overview.concerns()));
        model.put("subjects", Templates.data(overview.subjects()));
        model.put("dependencies", Templates.data(overview.dependencies()));
        model.put("json", MatrixData.json(assessment, overview, advice));
        model.put("fixPlaces", MatrixData.fixPlaces());
        model.put(
                "advice",
                Templates.data(advice.stream()
                        .map(change -> AdviceWords.of(change, all))
                        .toList()));
        model.put("noAdvice", AdviceWords.noneMild(assessment));
        model.put("style", style);
        model.put("styleHash", Templates.hash(style));
        model.put("script", script);
        model.put("scriptHash", Templates.hash(script));
        return templates.render("report.ftlh", model);
    }
}
