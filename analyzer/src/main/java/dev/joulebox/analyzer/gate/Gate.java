package dev.joulebox.analyzer.gate;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.gate.GateResult.Breach;
import dev.joulebox.analyzer.gate.GateResult.IdleWaiver;
import dev.joulebox.analyzer.gate.GateResult.State;
import dev.joulebox.policy.io.PolicySet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides whether an assessment lets a release go. */
public record Gate(Set<Rule> rules, Optional<Baseline> baseline, List<Waiver> waivers) {
    /** The default rules, with no baseline and no waiver. */
    public static final Gate DEFAULT = new Gate(Rule.DEFAULT, Optional.empty(), List.of());

    public GateResult judge(Assessment assessment) {
        List<Subject> judged = assessment.subjects().stream()
                .filter(subject -> subject.isUntrusted() || rules.contains(Rule.TRUSTED))
                .toList();
        List<Breach> breaches = new ArrayList<>();
        for (Finding finding : assessment.open()) {
            judged.forEach(subject -> breach(assessment, finding, subject).ifPresent(breaches::add));
        }
        return new GateResult(
                Collections.unmodifiableSet(EnumSet.copyOf(rules)),
                baseline.map(Baseline::file),
                nothingToJudge(assessment, judged),
                rules.contains(Rule.INCOMPLETE_DATA) ? assessment.incomplete() : List.of(),
                baseline.filter(earlier -> rules.contains(Rule.WIDENED))
                        .map(earlier -> Widenings.of(assessment, earlier))
                        .orElse(List.of()),
                List.copyOf(breaches),
                waivers.stream()
                        .flatMap(waiver -> idle(waiver, breaches, assessment).stream())
                        .toList());
    }

    private List<String> nothingToJudge(Assessment assessment, List<Subject> judged) {
        List<String> reasons = new ArrayList<>();
        if (assessment.findings().isEmpty()) {
            reasons.add("No CVE record was read.");
        }
        if (judged.isEmpty()) {
            reasons.add("There is no subject to judge.");
        }
        assessment.scope().skipped().stream()
                .filter(PolicySet.Skipped::mayBePolicy)
                .forEach(skipped -> reasons.add("Skipped " + skipped + "."));
        if (rules.contains(Rule.KEV)) {
            reasons.addAll(assessment.corpus().kevIncompleteness(assessment.date()));
        }
        // The rule on the data judges no subject, so it is no company for one that judges nothing.
        List<Optional<String>> idle = rules.stream()
                .filter(rule -> rule != Rule.INCOMPLETE_DATA)
                .sorted()
                .map(rule -> whyIdle(rule, assessment))
                .toList();
        if (idle.stream().allMatch(Optional::isPresent)) {
            idle.forEach(why -> why.ifPresent(reasons::add));
        }
        return List.copyOf(reasons);
    }

    private Optional<String> whyIdle(Rule rule, Assessment assessment) {
        String why = switch (rule) {
            case WIDENED -> baseline.isPresent() ? "" : "there is no --baseline to compare with";
            case TRUSTED ->
                assessment.subjects().stream().allMatch(Subject::isUntrusted) ? "no subject is a trusted one" : "";
            case STALE_REVIEW ->
                assessment.findings().stream()
                                .anyMatch(finding -> finding.record().digest().isPresent())
                        ? ""
                        : "no CNA's record was read to compare the reviews with";
            case DIRECT_REACHABLE, INDIRECT_OPEN, UNREVIEWED, KEV, UNCONFIRMED, INCOMPLETE_DATA -> "";
        };
        return why.isEmpty() ? Optional.empty() : Optional.of("The rule " + rule + " judges nothing: " + why + ".");
    }

    private Optional<Breach> breach(Assessment assessment, Finding finding, Subject subject) {
        Standing now = Standing.of(assessment, finding, subject);
        List<Rule> broken =
                rulesFor(subject).stream().filter(now::breaks).sorted().toList();
        if (broken.isEmpty()) {
            return Optional.empty();
        }
        Optional<Waiver> waiver = waivers.stream()
                .filter(w -> w.names(finding.id(), subject) && w.fits(subject) && !w.isExpired(assessment.date()))
                .findFirst();
        boolean known = baseline.flatMap(earlier -> earlier.standing(finding.id(), subject))
                .filter(then -> broken.stream().allMatch(rule -> then.accepts(now, rule)))
                .isPresent();
        State state = waiver.isPresent() ? State.WAIVED : known ? State.KNOWN : State.FAILS;
        return Optional.of(new Breach(finding, subject, broken, state, waiver, assessment.host()));
    }

    /** {@code trusted} beside no rule of findings would judge nothing, so it then brings the default ones. */
    private Set<Rule> rulesFor(Subject subject) {
        return subject.isUntrusted() || rules.stream().anyMatch(Rule::isOfFindings) ? rules : Rule.DEFAULT;
    }

    private static Optional<IdleWaiver> idle(Waiver waiver, List<Breach> breaches, Assessment assessment) {
        if (waiver.isExpired(assessment.date())) {
            return Optional.of(new IdleWaiver(waiver, "expired", "it expired on " + waiver.expires()));
        }
        List<Subject> named = breaches.stream()
                .filter(breach -> waiver.names(breach.finding().id(), breach.subject()))
                .map(Breach::subject)
                .toList();
        if (named.isEmpty()) {
            return Optional.of(new IdleWaiver(waiver, "unused", "it is unused: no such finding breaks a rule"));
        }
        return named.stream().anyMatch(waiver::fits)
                ? Optional.empty()
                : Optional.of(new IdleWaiver(
                        waiver,
                        "pinned",
                        "it is pinned to another policy; the revision is now "
                                + named.get(0).policyRevision()));
    }
}
