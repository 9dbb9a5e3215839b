package dev.joulebox.analyzer.gate;

import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Subject;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * What the gate made of an assessment.
 *
 * @param baseline its file
 * @param nothingToJudge why no pass would mean anything, as sentences; no rule, waiver or baseline lifts these
 * @param incomplete the assessment's reasons, if that rule is on
 * @param breaches failing, waived and known ones alike, in order of CVE
 * @param idleWaivers those that waive nothing
 * @param longWaivers those that run for more than a year from today. They hold all the same
 * @param notes what the judging assumed, as sentences
 */
public record GateResult(
        Set<Rule> rules,
        Optional<String> baseline,
        List<String> nothingToJudge,
        List<String> incomplete,
        List<Widening> widenings,
        List<Breach> breaches,
        List<IdleWaiver> idleWaivers,
        List<Waiver> longWaivers,
        List<String> notes) {
    /** It prints as its word in reports. */
    public enum State {
        FAILS,
        WAIVED,
        /** The baseline had it already. */
        KNOWN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * A finding that breaks rules for a subject. A waiver wraps it and never removes it.
     *
     * @param exploited it is known to be exploited, and exposed: only a waiver that names the CVE lets it pass
     */
    public record Breach(
            Finding finding,
            Subject subject,
            List<Rule> rules,
            State state,
            Optional<Waiver> waiver,
            boolean exploited,
            Host host) {
        public List<String> remedies() {
            return Remedy.of(host, finding, subject);
        }
    }

    /**
     * What a policy admits beyond the baseline's.
     *
     * @param against the baseline's subject that it was compared with, if there was any
     * @param gains each with its witness
     */
    public record Widening(Subject subject, Optional<String> against, List<String> gains) {}

    /** A waiver that is {@code expired}, {@code pinned} to another policy revision, or {@code unused}. */
    public record IdleWaiver(Waiver waiver, String state, String why) {}

    GateResult with(List<IdleWaiver> idle, List<Waiver> overAYear) {
        return new GateResult(rules, baseline, nothingToJudge, incomplete, widenings, breaches, idle, overAYear, notes);
    }

    public boolean passed() {
        return nothingToJudge.isEmpty()
                && incomplete.isEmpty()
                && widenings.isEmpty()
                && breaches(State.FAILS).isEmpty();
    }

    public List<Breach> breaches(State state) {
        return breaches.stream().filter(breach -> breach.state() == state).toList();
    }
}
