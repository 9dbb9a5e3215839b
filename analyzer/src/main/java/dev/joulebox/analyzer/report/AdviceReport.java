package dev.joulebox.analyzer.report;

import static dev.joulebox.analyzer.report.Terminal.count;
import static dev.joulebox.analyzer.report.Terminal.number;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.advice.Advice;
import dev.joulebox.analyzer.advice.Gain;
import dev.joulebox.analyzer.advice.Suggestion;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What {@code advise} prints for people: the ranking, the plan, and how to make each change. */
public final class AdviceReport {
    private static final int MAX_ROWS = 10;
    private static final int MAX_DISRUPTIVE_ROWS = 5;

    private final Advice advice;
    private final Layout out;
    private final boolean all;

    public AdviceReport(Advice advice, Layout out, boolean all) {
        this.advice = advice;
        this.out = out;
        this.all = all;
    }

    /** The part of an assessment's summary that gives the best few. */
    static void brief(Assessment assessment, List<Suggestion> best, Layout out) {
        if (assessment.open().isEmpty()) {
            return;
        }
        out.heading("What to change" + (best.isEmpty() ? "" : "; `joulebox-assess advise` says how, and gives a plan"));
        best.forEach(change -> out.item(AdviceWords.headline(change)));
        if (best.isEmpty()) {
            out.text(AdviceWords.noneMild(assessment));
        }
    }

    public void write() {
        Assessment assessment = advice.assessment();
        out.title("Joulebox advice for " + Preamble.host(assessment.host()));
        Preamble.warnings(assessment, out);
        out.heading("Now");
        out.text(Words.funnel(assessment) + ".");
        if (advice.changes().isEmpty()) {
            out.text(AdviceWords.none(assessment));
            return;
        }
        List<Suggestion> shown = new ArrayList<>(ranking("Single changes, each counted alone", false, MAX_ROWS));
        shown.addAll(ranking("Disruptive changes, which no plan takes", true, MAX_DISRUPTIVE_ROWS));
        int more = advice.changes().size() - shown.size();
        if (more > 0 || advice.untried() > 0) {
            out.text((more == 0 ? "" : "... and " + number(more) + " more. ")
                    + (advice.untried() == 0
                            ? "--all lists them."
                            : "Not assessed, since they promise less: " + number(advice.untried())
                                    + ". --all assesses and lists all."));
        }
        plan();
        Set<String> planned = advice.plan().stream()
                .map(step -> step.change().measure().title())
                .collect(Collectors.toSet());
        shown.removeIf(change -> planned.contains(change.measure().title()));
        if (!shown.isEmpty()) {
            out.heading("How to make the others");
            shown.forEach(change -> how(change.measure().title() + ".", AdviceWords.of(change, all)));
        }
    }

    private static boolean isDisruptive(Suggestion change) {
        return change.measure().risk().disruptive();
    }

    private List<Suggestion> ranking(String heading, boolean disruptive, int limit) {
        List<Suggestion> changes = advice.changes().stream()
                .filter(change -> isDisruptive(change) == disruptive)
                .limit(all ? Long.MAX_VALUE : limit)
                .toList();
        if (!changes.isEmpty()) {
            List<List<String>> rows = new ArrayList<>();
            rows.add(List.of("Kind", "Change", "Of", "Closes", "Exposed", "Known exploited", "Opens"));
            for (Suggestion change : changes) {
                Gain gain = change.gain();
                rows.add(List.of(
                        change.measure().kind().toString(),
                        change.measure().what(),
                        change.measure().subject().map(Subject::name).orElse("the host"),
                        number(gain.total()),
                        number(gain.exposed()),
                        advice.assessment().corpus().hasKev() ? number(gain.exploited()) : "no data",
                        number(change.opens().size())));
            }
            out.heading(heading);
            out.table(rows);
        }
        return changes;
    }

    private void plan() {
        if (!advice.plan().isEmpty()) {
            out.heading(
                    "A plan of " + count(advice.plan().size(), "step") + ", each counting what those before it left");
        }
        for (Advice.Step step : advice.plan()) {
            AdviceWords words = AdviceWords.of(step.change(), all);
            how(
                    words.title() + ": " + words.gain() + ". Left: " + number(step.open()) + " open, "
                            + number(step.exposed()) + " exposed for some guest or shell.",
                    words);
        }
    }

    private void how(String headline, AdviceWords words) {
        out.item(headline);
        out.detail(words.risk());
        if (!words.code().isEmpty()) {
            out.detail(words.code());
        }
        if (!words.where().isEmpty()) {
            out.detail(words.where());
        }
        if (!words.line().isEmpty()) {
            out.code(words.line());
        }
    }
}
