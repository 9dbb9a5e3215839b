package dev.joulebox.analyzer.report;

import static dev.joulebox.analyzer.report.Terminal.count;
import static dev.joulebox.analyzer.report.Terminal.number;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.advice.Gain;
import dev.joulebox.analyzer.advice.Measure;
import dev.joulebox.analyzer.advice.Suggestion;
import dev.joulebox.policy.format.Origin;
import java.util.List;

/**
 * A change in words, which every format uses. What does not apply is empty.
 *
 * @param gain a clause
 * @param where a sentence that leads to {@code line}, or says how to get it
 */
public record AdviceWords(
        String title, String subject, String gain, String where, String line, String code, String risk) {
    private static final int MAX_CALLERS = 3;

    private static final int MAX_LINES = 12;

    /** Unless it is to be {@code whole}, a long text is left out: a part of it would be no use to paste. */
    public static AdviceWords of(Suggestion change, boolean whole) {
        Measure measure = change.measure();
        String text = measure.paste().map(Origin.Paste::text).orElse("");
        long lines = text.lines().count();
        boolean shown = whole || lines <= MAX_LINES;
        String lead = shown
                ? "Put this "
                : "`joulebox-assess advise --all` or `--format json` gives the " + lines + " lines to put ";
        return new AdviceWords(
                measure.title(),
                measure.subject().map(Subject::name).orElse(""),
                gain(change),
                measure.paste()
                        .map(paste -> lead + paste.where() + (shown ? ":" : "."))
                        .orElse(""),
                shown ? text : "",
                code(measure),
                (measure.risk().disruptive() ? "Disruptive. " : "What it may break: ")
                        + measure.risk().mayBreak());
    }

    /** The change and its gain, as a sentence or two. */
    public static String headline(Suggestion change) {
        Measure measure = change.measure();
        return measure.title() + ": " + gain(change) + (measure.risk().disruptive() ? ". Disruptive." : ".");
    }

    /** For when there is no change to give. */
    public static String none(Assessment assessment) {
        return none(assessment, "No single change that the data knows closes any of the open CVEs.");
    }

    /** For a summary, which leaves out the disruptive changes. */
    public static String noneMild(Assessment assessment) {
        return none(assessment, "No single change that the data knows closes an open CVE without being disruptive.");
    }

    private static String none(Assessment assessment, String sentence) {
        if (assessment.open().isEmpty()) {
            return "Nothing in these records is open.";
        }
        return sentence
                + (assessment.host().config().isPresent()
                        ? ""
                        : " With --config or --host, options and modules count too.");
    }

    private static String gain(Suggestion change) {
        Gain gain = change.gain();
        String exploited = gain.exploited() == 0 ? "" : ", " + number(gain.exploited()) + " known to be exploited";
        String closes = gain.exposed() == gain.total()
                ? count(gain.total(), "exposed CVE")
                : count(gain.total(), "CVE") + ", " + (gain.exposed() == 0 ? "none" : number(gain.exposed()))
                        + " exposed";
        return "closes " + closes + exploited
                + (change.opens().isEmpty()
                        ? ""
                        : "; opens " + number(change.opens().size()));
    }

    private static String code(Measure measure) {
        List<String> callers = measure.neededBy();
        if (callers.isEmpty()) {
            return measure.paste().isPresent()
                    ? ""
                    : "No line says this: change the program, or whatever its policy is made from.";
        }
        return "The policy follows the code. Do without "
                + String.join(", ", callers.subList(0, Math.min(MAX_CALLERS, callers.size())))
                + (callers.size() > MAX_CALLERS ? " and " + (callers.size() - MAX_CALLERS) + " more." : ".");
    }
}
