package dev.joulebox.policy.io;

import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Descriptor;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the user says of a subject, beside its files. A statement fills in what the files leave unknown, and never
 * overrides them.
 *
 * @param arch the host that a profile is compiled for; this machine's if absent
 * @param kernel for a profile's {@code minKernel} conditions; they count as met if absent
 * @param profile which of a file's several Kubernetes profiles to read
 * @param runtime what starts the container; any of them if absent
 * @param assumeDefaultCapabilities how to read rules that depend on capabilities that nobody stated: with Docker's
 *     default set, to get one filter to look at; or else as allowing whatever any set would, as a verdict needs
 */
public record ReadOptions(
        Optional<Arch> arch,
        Optional<Kernel> kernel,
        Optional<Set<Capability>> capabilities,
        Optional<List<Descriptor>> descriptors,
        Optional<Integer> tasks,
        Optional<String> profile,
        Optional<ContainerRuntime> runtime,
        boolean assumeDefaultCapabilities) {
    public static final ReadOptions NONE = new ReadOptions(
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            false);

    /** Podman's default bounding set. */
    public static final Set<Capability> PODMAN_CAPABILITIES = Set.of(
            Capability.CHOWN,
            Capability.DAC_OVERRIDE,
            Capability.FOWNER,
            Capability.FSETID,
            Capability.KILL,
            Capability.NET_BIND_SERVICE,
            Capability.SETFCAP,
            Capability.SETGID,
            Capability.SETPCAP,
            Capability.SETUID,
            Capability.SYS_CHROOT);

    /** Docker's default bounding set. */
    public static final Set<Capability> DOCKER_CAPABILITIES = Stream.concat(
                    PODMAN_CAPABILITIES.stream(),
                    Stream.of(Capability.AUDIT_WRITE, Capability.MKNOD, Capability.NET_RAW))
            .collect(Collectors.toUnmodifiableSet());

    public record Kernel(int major, int minor) {
        boolean isAtLeast(Kernel other) {
            return major != other.major ? major > other.major : minor >= other.minor;
        }
    }

    public ReadOptions withArch(Arch value) {
        return new ReadOptions(
                Optional.of(value),
                kernel,
                capabilities,
                descriptors,
                tasks,
                profile,
                runtime,
                assumeDefaultCapabilities);
    }

    public ReadOptions withCapabilities(Set<Capability> value) {
        return new ReadOptions(
                arch, kernel, Optional.of(value), descriptors, tasks, profile, runtime, assumeDefaultCapabilities);
    }

    public ReadOptions withRuntime(ContainerRuntime value) {
        return new ReadOptions(
                arch, kernel, capabilities, descriptors, tasks, profile, Optional.of(value), assumeDefaultCapabilities);
    }

    public ReadOptions assumingDefaultCapabilities() {
        return new ReadOptions(arch, kernel, capabilities, descriptors, tasks, profile, runtime, true);
    }

    Arch profileArch() {
        return arch.or(Arch::host).orElse(Arch.X86_64);
    }
}
