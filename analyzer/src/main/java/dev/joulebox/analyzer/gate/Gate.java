package dev.joulebox.analyzer.gate;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Scope;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.gate.GateResult.Breach;
import dev.joulebox.analyzer.gate.GateResult.State;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.CveId;
import dev.joulebox.policy.io.PolicySet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Decides whether an assessment lets a release go. */
public record Gate(Set<Rule> rules, Optional<Baseline> baseline, List<Waiver> waivers) {
    /** The default rules, with no baseline and no waiver. */
    public static final Gate DEFAULT = new Gate(Rule.DEFAULT, Optional.empty(), List.of());

    private static final Comparator<GateResult> BY_FAILURES = Comparator.comparingInt(
            result -> result.widenings().size() + result.breaches(State.FAILS).size());

    /** For one host. A baseline that does not serve it is an {@link IllegalArgumentException}. */
    public GateResult judge(Assessment assessment) {
        try {
            return judge(List.of(assessment)).get(0);
        } catch (CorpusException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    /**
     * A result for each group of alike hosts, in order. A waiver is idle only if it is so for all of them.
     *
     * @throws CorpusException if the baseline does not serve one
     */
    public List<GateResult> judge(List<Assessment> assessments) throws CorpusException {
        Waivers ledger = new Waivers(waivers, assessments.get(0).date());
        List<GateResult> results = new ArrayList<>();
        for (Assessment assessment : assessments) {
            List<Acceptance> required = baseline.isPresent() ? baseline.get().serving(assessment) : List.of();
            results.add(required.stream()
                    .map(section -> judge(assessment, Optional.of(new Succession(assessment, section)), ledger))
                    .max(BY_FAILURES)
                    .orElseGet(() -> judge(assessment, Optional.empty(), ledger)));
        }
        return results.stream()
                .map(result -> result.with(ledger.idle(), ledger.overAYear()))
                .toList();
    }

    /**
     * This gate with a new baseline, of today's policies and of what breaks these rules. It leaves out what is waived, so that the finding
     * comes back when its waiver expires, and what no baseline may accept.
     */
    public Gate accepting(List<Assessment> assessments, String file) {
        List<Acceptance> sections = new ArrayList<>();
        for (Assessment assessment : assessments) {
            Map<CveId, Map<String, Standing>> standings = new HashMap<>();
            for (Breach breach : breaches(assessment, Optional.empty(), new Waivers(waivers, assessment.date()))) {
                if (breach.state() == State.FAILS && !breach.exploited()) {
                    standings
                            .computeIfAbsent(breach.finding().id(), id -> new HashMap<>())
                            .put(breach.subject().name(), Standing.of(assessment, breach.finding(), breach.subject()));
                }
            }
            Map<String, List<String>> syscalls = new HashMap<>();
            assessment
                    .subjects()
                    .forEach(subject -> syscalls.put(
                            subject.name(), assessment.policy(subject).syscalls()));
            sections.add(new Acceptance(
                    assessment.host().names().stream().sorted().toList(),
                    assessment.host().kernel(),
                    assessment.host().arch(),
                    assessment.subjectsByName(),
                    syscalls,
                    standings));
        }
        return new Gate(rules, Optional.of(new Baseline(file, sections)), waivers);
    }

    private GateResult judge(Assessment assessment, Optional<Succession> since, Waivers ledger) {
        List<Breach> breaches = breaches(assessment, since, ledger);
        List<String> notes = new ArrayList<>(
                since.map(earlier -> earlier.notes(assessment, breaches)).orElse(List.of()));
        baseline.flatMap(accepted -> accepted.leftOut(assessment.host())).ifPresent(notes::add);
        if (!rules.contains(Rule.KEV)
                && breaches.stream()
                        .anyMatch(breach -> breach.state() == State.KNOWN
                                || breach.waiver().flatMap(Waiver::area).isPresent())
                && !assessment.corpus().kevIncompleteness(assessment.date()).isEmpty()) {
            notes.add("No whole and current KEV catalogue was read, so an accepted CVE may be known to be exploited."
                    + " Run `joulebox-assess sync kev`.");
        }
        return new GateResult(
                Collections.unmodifiableSet(EnumSet.copyOf(rules)),
                baseline.map(Baseline::file),
                nothingToJudge(assessment),
                rules.contains(Rule.INCOMPLETE_DATA) ? assessment.incomplete() : List.of(),
                since.filter(any -> rules.contains(Rule.WIDENED))
                        .map(Succession::widenings)
                        .orElse(List.of()),
                breaches,
                List.of(),
                List.of(),
                List.copyOf(notes));
    }

    private List<Subject> judged(Assessment assessment) {
        return assessment.subjects().stream()
                .filter(subject -> subject.isUntrusted() || rules.contains(Rule.TRUSTED))
                .toList();
    }

    private List<String> nothingToJudge(Assessment assessment) {
        List<String> reasons = new ArrayList<>();
        if (assessment.findings().isEmpty()) {
            reasons.add(
                    assessment.scope().only().isPresent()
                            ? "The list of --only names no CVE of the kernel that has a record."
                            : "No CVE record was read.");
        }
        assessment
                .scope()
                .only()
                .flatMap(listed -> Scope.Answer.NO_RECORD.sentence(listed))
                .ifPresent(reasons::add);
        if (judged(assessment).isEmpty()) {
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
            case DIRECT_REACHABLE, INDIRECT_OPEN, UNREVIEWED, EXPOSED, KEV, UNCONFIRMED, INCOMPLETE_DATA -> "";
        };
        return why.isEmpty() ? Optional.empty() : Optional.of("The rule " + rule + " judges nothing: " + why + ".");
    }

    private List<Breach> breaches(Assessment assessment, Optional<Succession> since, Waivers ledger) {
        List<Subject> judged = judged(assessment);
        List<Breach> breaches = new ArrayList<>();
        for (Finding finding : assessment.open()) {
            judged.forEach(subject ->
                    breach(assessment, finding, subject, since, ledger).ifPresent(breaches::add));
        }
        return List.copyOf(breaches);
    }

    private Optional<Breach> breach(
            Assessment assessment, Finding finding, Subject subject, Optional<Succession> since, Waivers ledger) {
        Standing now = Standing.of(assessment, finding, subject);
        List<Rule> broken =
                rulesFor(subject).stream().filter(now::breaks).sorted().toList();
        if (broken.isEmpty()) {
            return Optional.empty();
        }
        Optional<Standing> then = since.flatMap(earlier -> earlier.standing(finding.id(), subject));
        // A run that lacks the catalogue must not forget what the baseline knew.
        boolean exploited = now.isExposed()
                && (now.kev()
                        || (then.filter(Standing::kev).isPresent()
                                && !assessment
                                        .corpus()
                                        .kevIncompleteness(assessment.date())
                                        .isEmpty()));
        Set<String> names = since.map(earlier -> earlier.names(subject)).orElseGet(() -> Set.of(subject.name()));
        Optional<Waiver> waiver = ledger.of(assessment, finding, subject, names, exploited);
        boolean known = !exploited
                && then.filter(was -> broken.stream().allMatch(rule -> was.accepts(now, rule)))
                        .isPresent();
        State state = waiver.isPresent() ? State.WAIVED : known ? State.KNOWN : State.FAILS;
        return Optional.of(new Breach(finding, subject, broken, state, waiver, exploited, assessment.host()));
    }

    /** {@code trusted} beside no rule of findings would judge nothing, so it then brings the default ones. */
    private Set<Rule> rulesFor(Subject subject) {
        return subject.isUntrusted() || rules.stream().anyMatch(Rule::isOfFindings) ? rules : Rule.DEFAULT;
    }
}
