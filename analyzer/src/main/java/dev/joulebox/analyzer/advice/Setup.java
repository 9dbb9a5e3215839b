package dev.joulebox.analyzer.advice;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.Multiplexed;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A host and its subjects, after some changes. */
record Setup(Host host, List<Narrowed> policies) {
    private static final Action REFUSE = Action.errno(38);

    /** A policy cannot take a change, as when its filters are as long as the kernel allows. */
    static final class ImpossibleException extends RuntimeException {
        ImpossibleException(Exception cause) {
            super(cause);
        }
    }

    /** Each change is made to the policy as it was written, since dropping a capability may read it anew. */
    record Narrowed(Subject written, List<Capability> dropped, List<String> denied, Subject result) {
        static Narrowed of(Subject written, List<Capability> dropped, List<String> denied) {
            List<Bundle> builds = new ArrayList<>();
            try {
                List<BpfProgram> profile = denied.isEmpty()
                        ? List.of()
                        : phrases(written, dropped).newProfile().orElse(List.of());
                for (Bundle build : written.builds()) {
                    Bundle less = dropped.isEmpty() ? build : written.origin().without(build, Set.copyOf(dropped));
                    builds.add(denied.isEmpty() ? less : denying(less, profile, denied));
                }
            } catch (PolicyException | IllegalArgumentException e) {
                throw new ImpossibleException(e);
            }
            return new Narrowed(written, dropped, denied, written.withBuilds(builds));
        }

        /** How to say a further change. */
        Origin.Phrases phrases() {
            return phrases(written, dropped);
        }

        private static Origin.Phrases phrases(Subject written, List<Capability> dropped) {
            Origin.Phrases phrases = written.origin().phrases();
            for (Capability capability : dropped) {
                phrases = phrases.after(capability);
            }
            return phrases;
        }

        /** Whether to deny a call takes a whole profile in place of the runtime's. */
        boolean needsNewProfile() {
            try {
                return phrases().newProfile().isPresent();
            } catch (PolicyException e) {
                return true; // No denial can then be assessed.
            }
        }

        /** The text may be a whole profile or a list's only entry, so it says the earlier denials again. */
        Optional<Origin.Paste> denial(String syscall) {
            String earlier = denied.isEmpty() ? "" : "; it replaces the earlier text for " + String.join(", ", denied);
            return phrases()
                    .deny(plus(denied, syscall))
                    .map(paste -> new Origin.Paste(paste.where() + earlier, paste.text()));
        }
    }

    static Setup of(Assessment assessment) {
        return new Setup(
                assessment.host(),
                assessment.subjects().stream()
                        .map(subject -> new Narrowed(subject, List.of(), List.of(), subject))
                        .toList());
    }

    List<Subject> subjects() {
        return policies.stream().map(Narrowed::result).toList();
    }

    Setup on(UnaryOperator<Host> change) {
        return new Setup(change.apply(host), policies);
    }

    Setup dropping(Subject subject, Capability capability) {
        return narrowing(subject, was -> Narrowed.of(was.written, plus(was.dropped, capability), was.denied));
    }

    Setup denying(Subject subject, String syscall) {
        return narrowing(subject, was -> Narrowed.of(was.written, was.dropped, plus(was.denied, syscall)));
    }

    private Setup narrowing(Subject subject, UnaryOperator<Narrowed> change) {
        return new Setup(
                host,
                policies.stream()
                        .map(policy -> policy.written.name().equals(subject.name()) ? change.apply(policy) : policy)
                        .toList());
    }

    /** In the first stage, since what an earlier stage could open counts as still held. */
    private static Bundle denying(Bundle bundle, List<BpfProgram> profile, List<String> syscalls)
            throws PolicyException {
        FilterBuilder filter = FilterBuilder.withDefault(Action.ALLOW);
        for (Abi abi : Abi.values()) {
            filter.abi(abi);
            Multiplexed.withMultiplexers(syscalls).stream()
                    .filter(name -> abi.number(name).isPresent())
                    .forEach(name -> filter.rule(abi, name, REFUSE));
        }
        List<Bundle.Stage> stages = new ArrayList<>(bundle.stages());
        List<BpfProgram> first = new ArrayList<>(stages.get(0).seccomp());
        first.addAll(profile);
        first.add(filter.build());
        stages.set(0, new Bundle.Stage(stages.get(0).name(), first));
        return bundle.withStages(stages);
    }

    private static <T> List<T> plus(List<T> list, T more) {
        return Stream.concat(list.stream(), Stream.of(more)).toList();
    }
}
