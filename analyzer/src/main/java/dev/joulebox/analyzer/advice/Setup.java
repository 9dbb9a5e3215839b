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
import java.util.ArrayList;
import java.util.List;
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
                for (Bundle build : written.builds()) {
                    Bundle less = dropped.isEmpty() ? build : written.origin().without(build, Set.copyOf(dropped));
                    builds.add(denied.isEmpty() ? less : denying(less, denied));
                }
            } catch (PolicyException | IllegalArgumentException e) {
                throw new ImpossibleException(e);
            }
            return new Narrowed(written, dropped, denied, written.withBuilds(builds));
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
    private static Bundle denying(Bundle bundle, List<String> syscalls) throws PolicyException {
        FilterBuilder filter = FilterBuilder.withDefault(Action.ALLOW);
        for (Abi abi : Abi.values()) {
            filter.abi(abi);
            Multiplexed.withMultiplexers(syscalls).stream()
                    .filter(name -> abi.number(name).isPresent())
                    .forEach(name -> filter.rule(abi, name, REFUSE));
        }
        List<Bundle.Stage> stages = new ArrayList<>(bundle.stages());
        List<BpfProgram> first = plus(stages.get(0).seccomp(), filter.build());
        stages.set(0, new Bundle.Stage(stages.get(0).name(), first));
        return bundle.withStages(stages);
    }

    private static <T> List<T> plus(List<T> list, T more) {
        return Stream.concat(list.stream(), Stream.of(more)).toList();
    }
}
