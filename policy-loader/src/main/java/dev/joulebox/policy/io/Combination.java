package dev.joulebox.policy.io;

import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Joins what several inputs say of one process. */
public final class Combination {
    /** Enough to act on; a generated profile could otherwise bury the result under its warnings. */
    private static final int MAX_WARNINGS = 50;

    private Combination() {}

    /** Filters and Landlock layers stack. Any other section may be stated twice only in the same way. */
    static LoadedPolicy of(LoadedPolicy base, LoadedPolicy added, String file) throws PolicyException {
        Bundle a = base.bundle();
        Bundle b = added.bundle();
        List<BpfProgram> filters = concat(a.lastStage().seccomp(), b.stack().filters());
        List<Bundle.Stage> stages = new ArrayList<>(a.stages());
        stages.set(stages.size() - 1, new Bundle.Stage(a.lastStage().name(), filters));
        try {
            Bundle both = new Bundle(
                    either("architecture", a.arch(), b.arch()),
                    a.program(),
                    stages,
                    either("namespaces", a.namespaces(), b.namespaces()),
                    either("capabilities", a.capabilities(), b.capabilities()),
                    either("no-new-privileges flag", a.noNewPrivileges(), b.noNewPrivileges()),
                    either("mounts", a.mounts(), b.mounts()),
                    either("devices", a.devices(), b.devices()),
                    stack(a.landlock(), b.landlock()),
                    either("descriptors", a.descriptors(), b.descriptors()),
                    either("limits", a.limits(), b.limits()),
                    either("brokers", a.brokers(), b.brokers()),
                    either("tasks", a.tasks(), b.tasks()));
            return new LoadedPolicy(base.name(), both, concat(base.warnings(), added.warnings()));
        } catch (IllegalArgumentException | PolicyException e) {
            throw new PolicyException(file + ": cannot be combined with " + base.name() + ": " + e.getMessage(), e);
        }
    }

    static LoadedPolicy withStatements(LoadedPolicy policy, ReadOptions options) {
        Bundle bundle = policy.bundle();
        List<String> warnings =
                new ArrayList<>(policy.warnings().stream().distinct().toList());
        if (warnings.size() > MAX_WARNINGS) {

            warnings.subList(MAX_WARNINGS, warnings.size()).clear();
            warnings.add(policy.name() + ": further warnings are left out");
        }
        bundle = both(policy, "--caps", bundle.capabilities(), options.capabilities(), Combination::union, warnings)
                .map(bundle::withCapabilities)
                .orElse(bundle);
        bundle = both(policy, "--descriptors", bundle.descriptors(), options.descriptors(), Descriptor::union, warnings)
                .map(bundle::withDescriptors)
                .orElse(bundle);
        bundle = both(policy, "--tasks", bundle.tasks(), options.tasks(), Math::max, warnings)
                .map(bundle::withTasks)
                .orElse(bundle);
        return new LoadedPolicy(policy.name(), bundle, warnings);
    }

    /** Where the user and the policy disagree, either may be right, so the process has what either gives it. */
    private static <T> Optional<T> both(
            LoadedPolicy policy,
            String flag,
            Optional<T> read,
            Optional<T> stated,
            BinaryOperator<T> union,
            List<String> warnings) {
        if (read.isEmpty() || stated.isEmpty() || read.equals(stated)) {
            return read.or(() -> stated);
        }
        T wider = union.apply(read.get(), stated.get());
        warnings.add(policy.name() + ": " + flag
                + (wider.equals(read.get())
                        ? " is ignored, since the policy states otherwise"
                        : " gives more than the policy states, so both count"));
        return Optional.of(wider);
    }

    private static Set<Capability> union(Set<Capability> a, Set<Capability> b) {
        return Stream.concat(a.stream(), b.stream()).collect(Collectors.toSet());
    }

    private static <T> Optional<T> either(String what, Optional<T> a, Optional<T> b) throws PolicyException {
        if (a.isPresent() && b.isPresent() && !a.equals(b)) {
            throw new PolicyException("the two disagree on the " + what);
        }
        return a.or(() -> b);
    }

    private static Optional<Landlock> stack(Optional<Landlock> a, Optional<Landlock> b) throws PolicyException {
        if (a.isEmpty() || b.isEmpty()) {
            return a.or(() -> b);
        }
        List<Landlock.Layer> layers = concat(a.get().layers(), b.get().layers());
        if (layers.size() > Landlock.MAX_LAYERS) {
            throw new PolicyException("the kernel takes at most " + Landlock.MAX_LAYERS + " Landlock layers");
        }
        return Optional.of(new Landlock(Math.max(a.get().abi(), b.get().abi()), layers));
    }

    private static <T> List<T> concat(List<T> a, List<T> b) {
        return Stream.concat(a.stream(), b.stream()).toList();
    }
}
