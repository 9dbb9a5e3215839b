package dev.joulebox.assess.options;

import dev.joulebox.analyzer.Host;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.ContainerRuntime;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.policy.format.RuntimeVersion;
import dev.joulebox.policy.io.LoadedPolicy;
import dev.joulebox.policy.io.PolicyReader;
import dev.joulebox.policy.io.PolicySet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a live process, or say more of a policy than its file does. */
public final class PolicyOptions {
    @Option(
            names = "--pid",
            paramLabel = "N",
            description = "Read the policy of this live process. Its filters need root.")
    private List<Long> pids = new ArrayList<>();

    @Option(
            names = "--policy-format",
            paramLabel = "NAME",
            description =
                    "Read each policy file as this format, and refuse any other: bpf, systemd, kubernetes, inspect, bundle, oci,"
                            + " seccomp, landlock or compose. Without it, the content decides.")
    private @Nullable String format;

    @Option(
            names = "--with",
            paramLabel = "FILE",
            description = "Combine this file with each policy: its filters and Landlock layers go on top.")
    private List<Path> with = new ArrayList<>();

    @Option(
            names = "--caps",
            split = ",",
            paramLabel = "CAP",
            description =
                    "The capabilities, the bounding set included: names, docker, podman, all or none; -NAME takes one away.")
    private List<String> capabilities = new ArrayList<>();

    @Option(
            names = "--descriptors",
            split = ",",
            paramLabel = "KIND",
            description = "The kinds of the inherited descriptors from 0 on, such as pipe,pipe,pipe; or none.")
    private List<String> descriptors = new ArrayList<>();

    @Option(
            names = "--tasks",
            paramLabel = "N",
            description = "How many threads and processes the sandbox begins with.")
    private @Nullable Integer tasks;

    @Option(
            names = "--profile",
            paramLabel = "NAME",
            description = "Which SeccompProfile to read from a file of several.")
    private @Nullable String profile;

    @Option(
            names = "--runtime",
            paramLabel = "NAME",
            description =
                    "What starts the container: docker, podman, containerd or cri-o, with its version if you know it,"
                            + " as in containerd:2.1. Without it, a verdict holds for all of them.")
    private @Nullable String runtime;

    @Option(
            names = "--kubernetes",
            paramLabel = "VERSION",
            description = "The cluster's version, such as 1.34. Without it, a verdict holds for older ones too.")
    private @Nullable String kubernetes;

    @Option(
            names = "--seccomp-root",
            paramLabel = "DIR",
            description = "The folder in which pods name their Localhost profiles, as the kubelet's seccomp folder.")
    private @Nullable Path seccompRoot;

    @Option(
            names = "--container",
            paramLabel = "NAME",
            description = "Read only this container, as WORKLOAD/CONTAINER or either part, from files of several.")
    private @Nullable String container;

    @Option(
            names = "--systemd-version",
            paramLabel = "N",
            description = "The version of systemd that runs a unit, such as 252."
                    + " Without it, a verdict holds for all that we know.")
    private @Nullable String systemd;

    /** For a verdict: no capability set is assumed. */
    public ReadOptions forHost(Optional<Arch> arch, Optional<Host> host) {
        if (tasks != null && tasks < 1) {
            throw new UsageException("--tasks: a sandbox begins with at least 1 task");
        }
        Optional<ReadOptions.Kernel> kernel = host.map(
                        each -> each.kernel().effective().numbers())
                .map(version -> new ReadOptions.Kernel(version.major(), version.minor()));
        return new ReadOptions(
                arch,
                kernel,
                capabilities(),
                descriptors(),
                Optional.ofNullable(tasks),
                Optional.ofNullable(profile),
                runtime(),
                runtimeVersion(),
                seccompRoot(),
                Optional.ofNullable(kubernetes).map(text -> version("--kubernetes", text, "1.34")),
                Optional.ofNullable(container),
                systemd(),
                false);
    }

    /**
     * Every policy of these files and folders, then that of each {@code --pid}. It prints each warning, and names
     * what it skipped. For the bundle that another {@code --runtime} would give, see {@link LoadedPolicy#under}.
     */
    public PolicySet read(List<Path> paths, ReadOptions options, Invocation invocation) throws PolicyException {
        PolicySet all = PolicySet.union(readEach(paths, options));
        warn(all, invocation);
        return all;
    }

    /** A set for each path, then one for each process. */
    public List<PolicySet> readEach(List<Path> paths, ReadOptions options) throws PolicyException {
        if (format != null && paths.isEmpty()) {
            throw new UsageException("--policy-format describes a policy's file, and there is none");
        }
        List<PolicySet> sets = PolicyReader.readEach(paths, Optional.ofNullable(format), pids, with, options);
        for (PolicySet.Found found : PolicySet.union(sets).policies()) {
            checkArchitecture(
                    found.file().map(Path::toString).orElse(found.policy().name()), found.policy(), options);
        }
        return sets;
    }

    public static void warn(PolicySet set, Invocation invocation) {
        set.policies().stream()
                .flatMap(found -> found.policy().warnings().stream())
                .distinct()
                .forEach(invocation::warn);
        set.skipped().forEach(skipped -> invocation.warn("skipped " + skipped));
    }

    private static void checkArchitecture(String name, LoadedPolicy policy, ReadOptions options) {
        Optional<Arch> own = policy.bundle().arch();
        if (own.isPresent() && options.arch().isPresent() && !own.equals(options.arch())) {
            throw new UsageException(name + ": the policy is for " + own.get() + ", and --arch or the kernel says "
                    + options.arch().get());
        }
    }

    /** The versions that narrow a verdict, each with the option that named it. */
    static List<String> versions(ReadOptions options) {
        return Stream.of(
                        options.runtimeVersion()
                                .map(version -> options.runtime().orElseThrow() + " " + version + " (--runtime)"),
                        options.kubernetes().map(version -> "Kubernetes " + version + " (--kubernetes)"),
                        options.systemd().map(version -> "systemd " + version + " (--systemd-version)"))
                .flatMap(Optional::stream)
                .toList();
    }

    public int processes() {
        return pids.size();
    }

    /** Refuses these options when there is no policy for them to describe, so that none is silently lost. */
    public void requireUnused() {
        if (format != null
                || !with.isEmpty()
                || !capabilities.isEmpty()
                || !descriptors.isEmpty()
                || tasks != null
                || profile != null
                || container != null
                || kubernetes != null
                || seccompRoot != null
                || systemd != null
                || runtime != null) {
            throw new UsageException(
                    "--policy-format, --with, --caps, --descriptors, --tasks, --systemd-version, --kubernetes, --seccomp-root, --container, --profile and --runtime describe a --policy or a --pid, and there is none");
        }
    }

    private Optional<ContainerRuntime> runtime() {
        return Optional.ofNullable(runtime)
                .map(text -> text.split(":", 2)[0])
                .map(name -> ContainerRuntime.named(name.strip())
                        .orElseThrow(() -> new UsageException("--runtime: " + Text.quote(name) + " is not one of "
                                + List.of(ContainerRuntime.values()))));
    }

    /** Also as kubectl prints a node's: containerd://2.1.4. */
    private Optional<RuntimeVersion> runtimeVersion() {
        return Optional.ofNullable(runtime)
                .filter(text -> text.contains(":"))
                .map(text -> version(
                        "--runtime",
                        text.split(":(//)?", 2)[1],
                        runtime().orElseThrow().usualVersion().toString()));
    }

    private static RuntimeVersion version(String option, String text, String example) {
        return RuntimeVersion.parse(text.strip())
                .orElseThrow(() ->
                        new UsageException(option + ": " + Text.quote(text) + " is not a version such as " + example));
    }

    private Optional<Path> seccompRoot() {
        if (seccompRoot != null && !Files.isDirectory(seccompRoot)) {
            throw new UsageException("--seccomp-root: " + seccompRoot + " is not a folder");
        }
        return Optional.ofNullable(seccompRoot);
    }

    /** Also as a package or {@code systemctl --version} gives it. */
    private Optional<Integer> systemd() {
        if (systemd == null) {
            return Optional.empty();
        }
        Matcher version =
                Pattern.compile("(?is)(?:systemd[ -])?v?(\\d{1,6})([-.~ ].*)?").matcher(systemd.strip());
        if (!version.matches()) {
            throw new UsageException("--systemd-version: " + Text.quote(systemd)
                    + " is not a version such as 252; systemctl --version prints it");
        }
        return Optional.of(Integer.valueOf(version.group(1)));
    }

    private Optional<Set<Capability>> capabilities() {
        Set<Capability> held = EnumSet.noneOf(Capability.class);
        for (String item : capabilities) {
            String word = item.strip();
            Set<Capability> named = capabilitySet(word.replaceFirst("^[+-]", ""));
            if (word.startsWith("-")) {
                held.removeAll(named);
            } else {
                held.addAll(named);
            }
        }
        return capabilities.isEmpty() ? Optional.empty() : Optional.of(held);
    }

    private static Set<Capability> capabilitySet(String word) {
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "docker" -> ReadOptions.DOCKER_CAPABILITIES;
            case "podman" -> ReadOptions.PODMAN_CAPABILITIES;
            case "all" -> EnumSet.allOf(Capability.class);
            case "none" -> Set.of();
            default ->
                Set.of(Capability.named(word)
                        .orElseThrow(() -> new UsageException("--caps: " + Text.quote(word)
                                + " is not a capability such as SYS_ADMIN, nor docker, podman, all or none")));
        };
    }

    private Optional<List<Descriptor>> descriptors() {
        List<Descriptor> open = new ArrayList<>();
        for (int fd = 0; fd < descriptors.size(); fd++) {
            String word = descriptors.get(fd).strip();
            Optional<Descriptor.Kind> kind = Descriptor.Kind.named(word);
            if (kind.isPresent() || word.equalsIgnoreCase("any")) {
                open.add(new Descriptor(fd, kind));
            } else if (!word.equalsIgnoreCase("none")) {
                throw new UsageException("--descriptors: " + Text.quote(word) + " is not any, none or one of "
                        + List.of(Descriptor.Kind.values()));
            }
        }
        return descriptors.isEmpty() ? Optional.empty() : Optional.of(open);
    }
}
