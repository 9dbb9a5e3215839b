package dev.joulebox.policy.format.container;

import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.ContainerRuntime;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.format.Origin.Paste;
import dev.joulebox.policy.format.PolicySource;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.policy.format.RuntimeVersion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A container's settings, and the bundle that the runtimes make of them.
 *
 * @param runtimes those that may start it; the first is the nominal one
 * @param namespaces those that it has to itself or its pod, but for the mount namespace, which it always has
 * @param userNamespaceFrom the version of Kubernetes from which it has a user namespace too
 * @param protectsSysctls whether /proc/sys is read-only, unless it is privileged
 * @param unmodelled why nothing can be counted on, with its place
 */
public record Container(
        List<ContainerRuntime> runtimes,
        boolean privileged,
        CapabilityRequest capabilities,
        Filtering seccomp,
        Set<Namespace> namespaces,
        Optional<RuntimeVersion> userNamespaceFrom,
        boolean noNewPrivileges,
        boolean readOnlyRoot,
        boolean protectsSysctls,
        Attachments attachments,
        Optional<List<Descriptor>> descriptors,
        Optional<String> unmodelled,
        List<String> warnings)
        implements PolicySource.Reducible {
    /** Before this version of Kubernetes, the API server drops {@code hostUsers} unless a feature gate is on. */
    public static final RuntimeVersion USER_NAMESPACES = new RuntimeVersion(1, 33, Optional.empty());

    /**
     * How a format says a change.
     *
     * @param profile fits "name it ..."
     * @param capabilities the text of a request, in place of the container's own
     */
    public record Wording(String profile, Function<CapabilityRequest, Paste> capabilities) {}

    /** As a subject, read under these options. */
    public PolicySource source(
            String name, Origin.Place place, List<Origin.Trap> traps, Wording wording, Path file, ReadOptions options) {
        return new PolicySource(
                file,
                name,
                PolicySource.Kind.ENGINE,
                Optional.empty(),
                this,
                new Origin(Optional.of(place), traps, phrases(capabilities, wording, options.withNominal(false))));
    }

    private Origin.Phrases phrases(CapabilityRequest request, Wording wording, ReadOptions options) {
        boolean filtered = !privileged && unmodelled.isEmpty();
        return new Origin.Phrases() {
            @Override
            public Optional<Paste> deny(List<String> syscalls) {
                return filtered
                        ? seccomp.deny(syscalls, starts(request, options), wording.profile())
                        : Optional.empty();
            }

            @Override
            public Optional<Paste> drop(Capability capability) {
                return canDrop()
                        ? Optional.of(wording.capabilities().apply(request.without(Set.of(capability))))
                        : Optional.empty();
            }

            @Override
            public Origin.Phrases after(Capability dropped) {
                return canDrop() ? phrases(request.without(Set.of(dropped)), wording, options) : this;
            }

            @Override
            public Optional<List<BpfProgram>> newProfile() throws PolicyException {
                return filtered && seccomp == Filtering.DEFAULT
                        ? Optional.of(DefaultProfile.common(starts(request, options), options))
                        : Optional.empty();
            }
        };
    }

    private boolean canDrop() {
        return !privileged && !capabilities.isOpen() && unmodelled.isEmpty();
    }

    @Override
    public Bundle without(Set<Capability> dropped, ReadOptions options, List<String> notes) throws PolicyException {
        notes.addAll(warnings);
        if (unmodelled.isPresent()) {
            notes.add(unmodelled.get()
                    + ", so a verdict counts on none of the container's settings; --pid reads a running one");
            return Bundle.of(FilterStack.EMPTY);
        }
        List<ContainerStart> starts = starts(canDrop() ? capabilities.without(dropped) : capabilities, options);
        Filtering filtering = privileged ? Filtering.NONE : seccomp;
        noteRuntime(filtering, starts, options, notes);
        Set<Capability> held = EnumSet.noneOf(Capability.class);
        starts.forEach(start -> held.addAll(start.bounding()));
        Set<Namespace> own = EnumSet.of(Namespace.MOUNT);
        own.addAll(namespaces);
        if (userNamespaceFrom
                .flatMap(first -> options.kubernetes().filter(stated -> !stated.mayBeBefore(first)))
                .isPresent()) {
            own.add(Namespace.USER);
        }
        Bundle bundle = filtering
                .filters(withStated(starts, options), options, notes)
                .withCapabilities(held)
                .withNamespaces(own)
                .withNoNewPrivileges(noNewPrivileges)
                .withMounts(attachments.mounts(privileged, readOnlyRoot, protectsSysctls, hasFreshSysfs(starts)));
        // Through a process outside, it may leave its device cgroup.
        if (!privileged && own.contains(Namespace.PID)) {
            bundle = attachments.devices(notes).map(bundle::withDevices).orElse(bundle);
        }
        return descriptors.map(bundle::withDescriptors).orElse(bundle);
    }

    /**
     * A rootless engine binds the host's whole /sys where the network is not the container's own. Podman and CRI-O
     * make the cgroups writable if the image's command is systemd.
     */
    private boolean hasFreshSysfs(List<ContainerStart> starts) {
        return (namespaces.contains(Namespace.NET) || !attachments.mayBeRootless())
                && starts.stream()
                        .map(ContainerStart::runtime)
                        .allMatch(runtime ->
                                runtime == ContainerRuntime.CONTAINERD || runtime == ContainerRuntime.DOCKER);
    }

    @Override
    public Map<String, ReadOptions> versions(ReadOptions options) {
        Map<String, ReadOptions> versions = new HashMap<>();
        if (options.runtimeVersion().isEmpty()) {
            for (ContainerRuntime runtime :
                    options.runtime().filter(runtimes::contains).map(List::of).orElse(runtimes)) {
                RuntimeVersion usual = runtime.usualVersion();
                versions.put(runtime + " " + usual, options.withRuntime(runtime).withRuntimeVersion(usual));
            }
        }
        if (options.kubernetes().isEmpty() && runtimes.contains(ContainerRuntime.CONTAINERD)) {
            versions.put(
                    "Kubernetes " + USER_NAMESPACES,
                    userNamespaceFrom.isPresent() ? options.withKubernetes(USER_NAMESPACES) : options);
        }
        return versions;
    }

    /** A runtime that cannot start it says nothing of it. */
    private List<ContainerStart> starts(CapabilityRequest request, ReadOptions options) {
        Optional<ContainerRuntime> named = options.runtime().filter(runtimes::contains);
        List<ContainerRuntime> possible =
                named.map(List::of).orElse(options.nominal() ? runtimes.subList(0, 1) : runtimes);
        List<ContainerStart> starts = new ArrayList<>();
        for (ContainerRuntime runtime : possible) {
            Optional<RuntimeVersion> stated = named.flatMap(each -> options.runtimeVersion());
            Optional<RuntimeVersion> version = options.nominal()
                    ? Optional.of(stated.orElse(runtime.usualVersion()).first())
                    : stated;
            starts.add(new ContainerStart(
                    runtime, version, privileged ? EnumSet.allOf(Capability.class) : request.under(runtime, version)));
        }
        return starts;
    }

    /** Where --caps gives more than the settings do, either may be the set that a profile's rules depend on. */
    private static List<ContainerStart> withStated(List<ContainerStart> starts, ReadOptions options) {
        List<ContainerStart> all = new ArrayList<>(starts);
        for (ContainerStart start : starts) {
            options.capabilities()
                    .filter(stated -> !start.bounding().containsAll(stated))
                    .ifPresent(stated -> {
                        Set<Capability> both = EnumSet.copyOf(stated);
                        both.addAll(start.bounding());
                        all.add(new ContainerStart(start.runtime(), start.version(), both));
                    });
        }
        return all;
    }

    private void noteRuntime(Filtering filtering, List<ContainerStart> starts, ReadOptions options, List<String> notes)
            throws PolicyException {
        ContainerStart first = starts.get(0);
        if (options.runtime().filter(named -> !runtimes.contains(named)).isPresent()) {
            notes.add("--runtime " + options.runtime().get() + " is ignored for what only "
                    + String.join(
                            " or ", runtimes.stream().map(Object::toString).toList()) + " can start");
        }
        if (filtering != Filtering.DEFAULT) {
            return;
        }
        if (first.version()
                .filter(version -> version.mayBeBefore(first.runtime().oldestVersion()))
                .isPresent()) {
            throw new PolicyException(
                    "--runtime: we know the default seccomp profile of " + first.runtime() + " from version "
                            + first.runtime().oldestVersion() + " on; read an older one's containers with --pid");
        }
        if (options.runtimeVersion().isEmpty()
                || options.runtime().filter(runtimes::contains).isEmpty()) {
            String example = first.runtime() + ":" + first.runtime().usualVersion();
            notes.add("the default seccomp profile differs by runtime and version, "
                    + (options.nominal()
                            ? "and that of " + example + " is shown"
                            : "so whatever one of them allows counts as allowed")
                    + "; name yours, as in --runtime " + example);
        }
    }
}
