package dev.joulebox.analyzer.advice;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Role;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.advice.Measure.Kind;
import dev.joulebox.policy.Capability;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The system calls and capabilities that each guest could give up. Joulebox's own shell and tools are not a team's to change. */
final class PolicyMeasures {
    private PolicyMeasures() {}

    static List<Candidate> of(Assessment assessment, Reliance reliance) {
        List<Candidate> candidates = new ArrayList<>();
        for (Subject subject : assessment.subjects()) {
            if (subject.role() == Role.GUEST) {
                Map<Object, Gain> gains = new Tally(assessment, List.of(subject))
                        .by(finding -> finding.verdict(subject).isExposed()
                                ? reliance.of(finding.verdict(subject))
                                : Set.of());
                Set<String> calls = new TreeSet<>();
                gains.keySet().stream().filter(String.class::isInstance).forEach(call -> calls.add((String) call));
                calls.removeIf(Risks::isVital);
                calls.forEach(call -> candidates.add(denying(subject, call, gains.getOrDefault(call, Gain.NONE))));
                // A capability also acts where no evidence names it, as on a profile's rules, so each is a candidate.
                for (Capability held : subject.bundle().capabilities().orElse(Set.of())) {
                    candidates.add(dropping(subject, held, gains.getOrDefault(held, Gain.NONE)));
                }
            }
        }
        return candidates;
    }

    private static Candidate denying(Subject subject, String call, Gain estimate) {
        Measure.Risk risk = Risks.of(Kind.SYSCALL, call, "Whatever calls " + call + " fails.");
        return new Candidate(
                Kind.SYSCALL,
                risk.disruptive(),
                estimate,
                () -> new Measure(
                        Kind.SYSCALL,
                        call,
                        Optional.of(subject),
                        "Give up " + call + " in " + subject.name(),
                        subject.origin().phrases().deny(List.of(call)),
                        risk),
                setup -> setup.denying(subject, call));
    }

    private static Candidate dropping(Subject subject, Capability capability, Gain estimate) {
        Measure.Risk risk = Risks.of(
                Kind.CAPABILITY, capability.toString(), "What capabilities(7) lists for " + capability + " fails.");
        return new Candidate(
                Kind.CAPABILITY,
                risk.disruptive(),
                estimate,
                () -> new Measure(
                        Kind.CAPABILITY,
                        capability.toString(),
                        Optional.of(subject),
                        "Drop " + capability + " from " + subject.name(),
                        subject.origin().phrases().drop(capability),
                        risk),
                setup -> setup.dropping(subject, capability));
    }
}
