package dev.joulebox.analyzer.export;

import dev.joulebox.analyzer.Classification;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.gate.GateResult;
import dev.joulebox.analyzer.gate.GateResult.Breach;
import dev.joulebox.analyzer.gate.GateResult.State;
import dev.joulebox.analyzer.gate.Rule;
import dev.joulebox.analyzer.report.Words;
import dev.joulebox.policy.format.Origin;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Something for code scanning to show. A waived finding is none: GitHub would open it, suppressed or not. */
sealed interface Alert {
    Judged host();

    Subject subject();

    String ruleId();

    /** It is the same on every host, and after a change of kernel, policy or data. */
    default String identity() {
        return ruleId() + "\n" + subject().name();
    }

    boolean isError();

    /** A breach of a rule that is about no one CVE. */
    record OfRule(Judged host, Subject subject, Rule rule, boolean isError, String message) implements Alert {
        @Override
        public String ruleId() {
            return rule.toString();
        }
    }

    /** {@code ordinal} counts the subject's traps of that kind. */
    record OfTrap(Judged host, Subject subject, Origin.Trap trap, int ordinal) implements Alert {
        @Override
        public String ruleId() {
            return "trap/" + trap.kind();
        }

        @Override
        public String identity() {
            return Alert.super.identity() + "\n" + ordinal;
        }

        @Override
        public boolean isError() {
            return false;
        }
    }

    record OfFinding(Judged host, Breach breach, Urgency urgency) implements Alert {
        @Override
        public Subject subject() {
            return breach.subject();
        }

        @Override
        public String ruleId() {
            return breach.finding().id().toString();
        }

        @Override
        public boolean isError() {
            return host.gated()
                    ? breach.state() == State.FAILS
                    : breach.finding().verdict(subject()).classification() == Classification.DIRECT_REACHABLE;
        }

        private boolean isPressing() {
            return breach.state() == State.FAILS && urgency.isPressing();
        }
    }

    /** The most urgent first. Each list is one alert, on every host that has it, the worst first. */
    static List<List<Alert>> of(List<Judged> hosts) {
        List<Alert> rules = new ArrayList<>();
        List<Alert> traps = new ArrayList<>();
        List<OfFinding> findings = new ArrayList<>();
        for (Judged host : hosts) {
            rules.addAll(ofRules(host));
            host.assessment().subjectsByName().forEach(subject -> traps.addAll(ofTraps(host, subject)));
            host.gate().breaches().stream()
                    .filter(breach -> breach.state() != State.WAIVED)
                    .forEach(breach -> findings.add(new OfFinding(
                            host, breach, Urgency.of(host.assessment(), breach.finding(), breach.subject()))));
        }
        findings.sort(Comparator.comparingInt(
                        (OfFinding alert) -> Urgency.rank(alert.breach().state()))
                .thenComparing(OfFinding::urgency)
                .thenComparing(alert -> alert.subject().name()));
        int pressing = (int) findings.stream().takeWhile(OfFinding::isPressing).count();

        Map<String, List<Alert>> byIdentity = new LinkedHashMap<>();
        Stream.<List<? extends Alert>>of(
                        rules, findings.subList(0, pressing), traps, findings.subList(pressing, findings.size()))
                .flatMap(List::stream)
                .forEach(alert -> byIdentity
                        .computeIfAbsent(alert.identity(), any -> new ArrayList<>(1))
                        .add(alert));
        return List.copyOf(byIdentity.values());
    }

    private static List<Alert> ofRules(Judged host) {
        List<Alert> alerts = new ArrayList<>();
        List<Subject> subjects = host.assessment().subjectsByName();
        if (!host.gate().incomplete().isEmpty() && !subjects.isEmpty()) {
            alerts.add(new OfRule(
                    host,
                    subjects.get(0),
                    Rule.INCOMPLETE_DATA,
                    host.gated(),
                    "The data is incomplete. " + String.join(" ", host.gate().incomplete())));
        }
        for (GateResult.Widening widening : host.gate().widenings()) {
            alerts.add(new OfRule(host, widening.subject(), Rule.WIDENED, true, Words.widening(widening)));
        }
        return alerts;
    }

    private static List<Alert> ofTraps(Judged host, Subject subject) {
        Map<String, Integer> seen = new HashMap<>();
        List<Alert> alerts = new ArrayList<>();
        for (Origin.Trap trap : subject.origin().traps()) {
            alerts.add(new OfTrap(host, subject, trap, seen.merge(trap.kind(), 1, Integer::sum)));
        }
        return alerts;
    }
}
