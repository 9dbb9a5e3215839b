package dev.joulebox.analyzer;

import dev.joulebox.analyzer.Evidence.Fact;
import dev.joulebox.corpus.KernelVersion;
import dev.joulebox.corpus.prerequisite.Term;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.engine.Answer;
import dev.joulebox.policy.engine.ArgTest;
import dev.joulebox.policy.engine.EffectivePolicy;
import dev.joulebox.policy.engine.PathAccess;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Puts the leaves of prerequisites to the policy engine. */
final class PolicyQuestions {
    static final String ABI_LAYER = Answer.Layer.ABI.toString();

    private static final List<String> TASK_CALLS = List.of("clone", "clone3", "fork", "vfork", "io_uring_setup");

    private final Bundle bundle;
    private final Optional<Arch> arch;
    private final int landlockAbi;
    private final KernelVersion kernel;
    private final EffectivePolicy policy;
    private final MachineLayers machine;
    private final Map<Term, List<Fact>> known = new HashMap<>();

    PolicyQuestions(Bundle bundle, Arch arch, Host host) {
        this.kernel = host.kernel().numbers();
        this.bundle = bundle;
        this.arch = Optional.of(arch);
        this.landlockAbi = host.landlockAbi();
        this.policy = EffectivePolicy.of(bundle, this.arch, landlockAbi);
        this.machine = new MachineLayers(host, arch, policy);
    }

    /** The one fact that admits the leaf, or all that exclude it: never none. */
    List<Fact> ask(Term leaf) {
        return known.computeIfAbsent(leaf, this::compute);
    }

    private List<Fact> compute(Term leaf) {
        if (leaf instanceof Term.FarStorage) {
            return List.of(machine.localStorage()
                    .orElse(possible("no policy says what a filesystem rests on", "the file lies on such a device")));
        }
        List<Fact> facts = leaf instanceof Term.Call call
                ? call(call)
                : List.of(leaf instanceof Term.ExistingTask ? existingTask() : fact(answer(leaf)));
        return facts.get(0).layer().isPresent() ? facts : List.of(machine.narrow(leaf, facts.get(0)));
    }

    private Answer answer(Term leaf) {
        if (leaf instanceof Term.HeldCapability held) {
            return policy.capability(Capability.named(held.name()).orElseThrow(), held.initial());
        } else if (leaf instanceof Term.InheritedDescriptor descriptor) {
            return policy.descriptor(named(Descriptor.Kind.values(), descriptor.kind()));
        } else if (leaf instanceof Term.VisiblePath path) {
            return policy.path(path.path(), named(PathAccess.values(), path.access()));
        } else if (leaf instanceof Term.DeviceNode node) {
            return policy.device(node.path());
        } else if (leaf instanceof Term.DeviceAccess access) {
            return policy.deviceAccess(access.path());
        } else if (leaf instanceof Term.InheritedDevice device) {
            return policy.heldDevice(device.path());
        } else if (leaf instanceof Term.InheritedTerminal terminal) {
            return policy.terminal(terminal.path());
        } else if (leaf instanceof Term.VisibleFilesystem filesystem) {
            return policy.filesystem(filesystem.type());
        } else if (leaf instanceof Term.SharedNamespace namespace) {
            return policy.sharedNamespace(named(Namespace.values(), namespace.kind()));
        }
        throw new IllegalStateException("no policy can answer " + leaf);
    }

    private List<Fact> call(Term.Call call) {
        List<ArgTest> tests = new ArrayList<>();
        for (Term.Argument test : call.arguments()) {
            tests.add(new ArgTest(test.index(), test.mask(), test.value()));
        }
        List<Fact> denials = new ArrayList<>();
        for (Abi abi : policy.abis()) {
            for (Answer answer : entries(abi, call, tests)) {
                if (!(answer instanceof Answer.Excluded denial)) {
                    return List.of(fact(answer));
                }
                Fact fact = excluded(denial.layer().toString(), "refused by " + denial.rule());
                if (!denials.contains(fact)) {
                    denials.add(fact);
                }
            }
        }
        return denials.isEmpty()
                ? List.of(excluded(ABI_LAYER, "this architecture has no such call"))
                : List.copyOf(denials);
    }

    /** An answer for each number that the call has on this ABI and kernel. */
    private List<Answer> entries(Abi abi, Term.Call call, List<ArgTest> tests) {
        List<Answer> answers = new ArrayList<>();
        if (call.abis().contains(abi.toString())) {
            if (abi.number(call.name()).isPresent()) {
                answers.add(policy.syscall(abi, call.name(), tests));
            }
            policy.formerEntry(abi, call.name(), tests, kernel.major(), kernel.minor())
                    .ifPresent(answers::add);
        }
        return answers;
    }

    private Fact existingTask() {
        if (bundle.tasks().isEmpty()) {
            return possible("threads may have started before the filter", "the number of threads and processes");
        }
        if (bundle.tasks().get() > 1) {
            return possible("the sandbox begins with " + bundle.tasks().get() + " tasks");
        }
        for (Bundle.Stage stage : bundle.stages().subList(0, bundle.stages().size() - 1)) {
            EffectivePolicy earlier = EffectivePolicy.of(bundle, stage.name(), arch, landlockAbi);
            for (Abi abi : earlier.abis()) {
                if (TASK_CALLS.stream()
                        .anyMatch(call -> earlier.syscall(abi, call, List.of()).isPossible())) {
                    return possible("the " + stage.name() + " stage may start one");
                }
            }
        }
        return excluded("tasks", "the sandbox begins with one task");
    }

    private static Fact fact(Answer answer) {
        if (answer instanceof Answer.Excluded excluded) {
            return excluded(excluded.layer().toString(), excluded.reason());
        }
        Answer.Possible possible = (Answer.Possible) answer;
        List<String> unknown = new ArrayList<>(possible.unknowns());
        if (possible.approximated()) {
            unknown.add("the result of filter arithmetic that is too costly to do exactly");
        }
        return new Fact(Optional.empty(), possible.reason(), possible.witness(), List.copyOf(unknown));
    }

    private static Fact excluded(String layer, String reason) {
        return new Fact(Optional.of(layer), reason, Optional.empty(), List.of());
    }

    private static Fact possible(String reason, String... unknown) {
        return new Fact(Optional.empty(), reason, Optional.empty(), List.of(unknown));
    }

    private static <E> E named(E[] values, String name) {
        return List.of(values).stream()
                .filter(value -> value.toString().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
