package dev.joulebox.analyzer.report;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Evidence;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Funnel;
import dev.joulebox.analyzer.Rationale;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Verdict;
import dev.joulebox.analyzer.gate.GateResult;
import dev.joulebox.analyzer.gate.Waiver;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Findings in sentences, which every format words alike. */
public final class Words {
    private Words() {}

    /** "CVE-2026-43499 (GhostLock)". */
    public static String name(Finding finding) {
        return finding.id()
                + finding.why().name().map(name -> " (" + name + ")").orElse("");
    }

    /** The name, and the title if there is one. */
    public static String headline(Finding finding) {
        return name(finding) + (finding.title().isEmpty() ? "" : ": " + finding.title());
    }

    /** "model-labelled, 2026-08-21; confirmed by platform". */
    public static String signed(Rationale.Attribution signature) {
        return signature.by() + ", " + signature.date()
                + signature.confirmedBy().map(who -> "; confirmed by " + who).orElse("");
    }

    /** The data date alone, as 2026-08-21; empty when it is unknown. */
    public static Optional<String> dataDay(Assessment assessment) {
        return assessment.corpus().coverage().dataDate().map(date -> date.day().toString());
    }

    /** "x86_64 and aarch64". */
    public static String architectures(Assessment assessment, Subject subject) {
        return assessment.architectures(subject).stream().map(Object::toString).collect(Collectors.joining(" and "));
    }

    /** The start of a digest: enough to tell revisions apart. */
    public static String brief(String digest) {
        String digits = digest.substring(digest.indexOf(':') + 1);
        return digits.substring(0, Math.min(12, digits.length()));
    }

    public static String link(Finding finding) {
        return "https://www.cve.org/CVERecord?id=" + finding.id();
    }

    /** Why the direct and indirect statuses are what they are. */
    public static String evidence(Verdict verdict) {
        String direct = verdict.evidence()
                .map(Words::direct)
                .orElseGet(() -> "Nobody has recorded its entry point." + area(verdict));
        return direct
                + switch (verdict.indirect()) {
                    case UNVERIFIED -> verdict.evidence().isEmpty() ? "" : " Indirect paths are unverified.";
                    case OPEN -> " Another route is open: " + sentence(String.join("; ", verdict.openRoutes()));
                    case EXCLUDED ->
                        " Indirect paths are excluded for this policy: "
                                + sentence(verdict.exclusion().orElse(""));
                };
    }

    /** A breach, its evidence, and what to do. */
    public static String breach(GateResult.Breach breach) {
        Finding finding = breach.finding();
        Subject subject = breach.subject();
        return name(finding) + " is " + finding.verdict(subject).classification() + " for " + subject.name()
                + " (host " + finding.host().status().label() + "; breaks " + join(breach.rules()) + "). "
                + evidence(finding.verdict(subject)) + " " + String.join(" ", breach.remedies());
    }

    public static String widening(GateResult.Widening widening) {
        return widening.subject().name()
                + widening.against()
                        .map(other -> other.equals(widening.subject().name())
                                ? " admits more than in the baseline: "
                                : " is new, and admits more than any subject of the baseline. Beyond " + other + ": ")
                        .orElse(" is new: ")
                + sentence(String.join("; ", widening.gains()));
    }

    public static String waiver(Waiver waiver) {
        return "Waived by " + waiver.owner() + " until " + waiver.expires() + ": " + sentence(waiver.reason());
    }

    public static String overAYear(Waiver waiver) {
        return "The waiver of " + waiver.covers() + " for " + waiver.subject() + " (" + waiver.owner()
                + ") runs for more than a year, until " + waiver.expires() + ".";
    }

    public static String idle(GateResult.IdleWaiver idle) {
        Waiver waiver = idle.waiver();
        return "The waiver of " + waiver.covers() + " for " + waiver.subject() + " (" + waiver.owner()
                + ") waives nothing: " + idle.why() + ".";
    }

    public static String join(Collection<?> items) {
        return items.stream().map(Object::toString).collect(Collectors.joining(", "));
    }

    public static String joinOrNone(Collection<?> items) {
        return items.isEmpty() ? "none" : join(items);
    }

    private static String area(Verdict verdict) {
        return verdict.area()
                .map(area -> switch (area) {
                    case OPEN -> " Its area is open, by " + entries(verdict, Evidence.Reach.ASSUMED);
                    case OUTSIDE ->
                        " The policy closes its area, which also takes input from outside, by "
                                + entries(verdict, Evidence.Reach.OUTSIDE);
                    case CLOSED -> " The policy closes every way into its area.";
                })
                .orElse("");
    }

    private static String entries(Verdict verdict, Evidence.Reach least) {
        List<String> ways = verdict.areaEntries().stream()
                .filter(entry -> entry.evidence().reach().compareTo(least) >= 0)
                .map(Verdict.Route::description)
                .toList();
        return sentence(ways.get(0) + (ways.size() > 1 ? " (and " + (ways.size() - 1) + " more)" : ""));
    }

    /** The funnel in one clause, whose last figure is for any guest or shell. */
    public static String funnel(Assessment assessment) {
        Funnel funnel = new Funnel(assessment);
        return Terminal.count(funnel.records(), "record") + ", " + Terminal.number(funnel.affecting())
                + " affecting this version, " + Terminal.number(funnel.built()) + " built and so open on this kernel, "
                + Terminal.number(funnel.exposed()) + " exposed";
    }

    private static String direct(Evidence evidence) {
        return switch (evidence.reach()) {
            case EXCLUDED ->
                "The policy excludes "
                        + evidence.excludedTerms().stream()
                                .map(term -> term.label() + " (" + join(term.layers()) + ")")
                                .collect(Collectors.joining("; "))
                        + ".";
            case OUTSIDE -> "The trigger comes from outside the guest, so the policy says nothing.";
            case ASSUMED, POSSIBLE ->
                "The policy does not exclude the entry point."
                        + (evidence.witnesses().isEmpty() ? "" : " Witness: " + join(evidence.witnesses()) + ".")
                        + (evidence.unknown().isEmpty()
                                ? ""
                                : " Unknown, and so taken as possible: "
                                        + sentence(String.join("; ", evidence.unknown())));
        };
    }

    private static String sentence(String text) {
        return text.endsWith(".") ? text : text + ".";
    }
}
