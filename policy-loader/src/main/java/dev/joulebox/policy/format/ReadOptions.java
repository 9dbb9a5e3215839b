package dev.joulebox.policy.format;

import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Descriptor;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the user says of a subject, beside its files. Whatever is not said may have any value, and the bundle allows
 * what one of them would. A statement fills in what the files leave unknown; where they state otherwise, both count.
 *
 * @param arch the host that a profile is compiled for
 * @param kernel for a profile's {@code minKernel} conditions
 * @param profile which of a file's several Kubernetes profiles to read
 * @param runtime what starts the container
 * @param runtimeVersion of that runtime, which decides its default profile
 * @param seccompRoot the folder that a pod's Localhost profiles are named in
 * @param kubernetes the version of the cluster
 * @param container which container or workload to read, of files that hold several
 * @param systemd the version that runs a unit
 * @param nominal whether to take one usual case in place of all, to get one filter to look at: this machine's
 *     architecture, the newest kernel, Docker's capabilities, runc and libseccomp 2.6.0. No verdict may rest on it
 */
public record ReadOptions(
        Optional<Arch> arch,
        Optional<Kernel> kernel,
        Optional<Set<Capability>> capabilities,
        Optional<List<Descriptor>> descriptors,
        Optional<Integer> tasks,
        Optional<String> profile,
        Optional<ContainerRuntime> runtime,
        Optional<RuntimeVersion> runtimeVersion,
        Optional<Path> seccompRoot,
        Optional<RuntimeVersion> kubernetes,
        Optional<String> container,
        Optional<Integer> systemd,
        boolean nominal) {
    public static final ReadOptions NONE = new ReadOptions(
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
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
        public boolean isAtLeast(Kernel other) {
            return major != other.major ? major > other.major : minor >= other.minor;
        }
    }

    public ReadOptions withArch(Arch value) {
        return change(draft -> draft.arch = Optional.of(value));
    }

    public ReadOptions withKernel(Kernel value) {
        return change(draft -> draft.kernel = Optional.of(value));
    }

    public ReadOptions withCapabilities(Set<Capability> value) {
        return change(draft -> draft.capabilities = Optional.of(value));
    }

    public ReadOptions withDescriptors(List<Descriptor> value) {
        return change(draft -> draft.descriptors = Optional.of(value));
    }

    public ReadOptions withTasks(int value) {
        return change(draft -> draft.tasks = Optional.of(value));
    }

    public ReadOptions withRuntime(ContainerRuntime value) {
        return change(draft -> draft.runtime = Optional.of(value));
    }

    public ReadOptions withRuntimeVersion(RuntimeVersion value) {
        return change(draft -> draft.runtimeVersion = Optional.of(value));
    }

    public ReadOptions withKubernetes(RuntimeVersion value) {
        return change(draft -> draft.kubernetes = Optional.of(value));
    }

    public ReadOptions withSystemd(int value) {
        return change(draft -> draft.systemd = Optional.of(value));
    }

    public ReadOptions withoutCapabilities() {
        return change(draft -> draft.capabilities = Optional.empty());
    }

    public ReadOptions withNominal(boolean value) {
        return change(draft -> draft.nominal = value);
    }

    /** The one host that a profile is compiled for; absent if it is compiled for all. */
    public Optional<Arch> profileArch() {
        return nominal ? Optional.of(arch.or(Arch::host).orElse(Arch.X86_64)) : arch;
    }

    private ReadOptions change(Consumer<Draft> edit) {
        Draft draft = new Draft();
        edit.accept(draft);
        return new ReadOptions(
                draft.arch,
                draft.kernel,
                draft.capabilities,
                draft.descriptors,
                draft.tasks,
                profile,
                draft.runtime,
                draft.runtimeVersion,
                seccompRoot,
                draft.kubernetes,
                container,
                draft.systemd,
                draft.nominal);
    }

    private final class Draft {
        Optional<Arch> arch = arch();
        Optional<Kernel> kernel = kernel();
        Optional<Set<Capability>> capabilities = capabilities();
        Optional<List<Descriptor>> descriptors = descriptors();
        Optional<Integer> tasks = tasks();
        Optional<ContainerRuntime> runtime = runtime();
        Optional<RuntimeVersion> runtimeVersion = runtimeVersion();
        Optional<RuntimeVersion> kubernetes = kubernetes();
        Optional<Integer> systemd = systemd();
        boolean nominal = nominal();
    }
}
