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
    private static final String NEW_PROFILE = " The new profile also refuses what only some runtimes or versions allow,"
            + " and the figures count that; --runtime NAME:VERSION names yours.";

    private PolicyMeasures() {}

    static List<Candidate> of(Assessment assessment, Setup setup, Reliance reliance) {
        List<Candidate> candidates = new ArrayList<>();
        for (Setup.Narrowed policy : setup.policies()) {
            Subject subject = policy.result();
            if (subject.role() == Role.GUEST) {
                Map<Object, Gain> gains = new Tally(assessment, List.of(subject))
                        .by(finding -> finding.verdict(subject).isExposed()
                                ? reliance.of(finding.verdict(subject))
                                : Set.of());
                Set<String> calls = new TreeSet<>();
                gains.keySet().stream().filter(String.class::isInstance).forEach(call -> calls.add((String) call));
                calls.removeIf(Risks::isVital);
                calls.forEach(call -> candidates.add(denying(policy, call, gains.getOrDefault(call, Gain.NONE))));
                if (!policy.denied().isEmpty() && policy.needsNewProfile()) {
                    continue; // The profile that was pasted would not follow a drop, as the runtime's own does.
                }
                // A capability also acts where no evidence names it, as on a profile's rules, so each is a candidate.
                for (Capability held : subject.bundle().capabilities().orElse(Set.of())) {
                    candidates.add(dropping(policy, held, gains.getOrDefault(held, Gain.NONE)));
                }
            }
        }
        return candidates;
    }

    private static Candidate denying(Setup.Narrowed policy, String call, Gain estimate) {
        Subject subject = policy.result();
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
                        policy.denial(call),
                        policy.needsNewProfile()
                                ? new Measure.Risk(risk.mayBreak() + NEW_PROFILE, risk.disruptive())
                                : risk),
                setup -> setup.denying(subject, call));
    }

    private static Candidate dropping(Setup.Narrowed policy, Capability capability, Gain estimate) {
        Subject subject = policy.result();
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
                        policy.phrases().drop(capability),
                        risk),
                setup -> setup.dropping(subject, capability));
    }
}
