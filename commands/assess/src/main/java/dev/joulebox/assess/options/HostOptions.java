package dev.joulebox.assess.options;

import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Version;
import dev.joulebox.analyzer.fleet.Grouping;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.corpus.build.BuildIndex;
import dev.joulebox.corpus.build.KernelBuild;
import dev.joulebox.corpus.host.HostDescription;
import dev.joulebox.corpus.host.HostPaths;
import dev.joulebox.corpus.host.KernelConfig;
import dev.joulebox.corpus.kbuild.IndexCache;
import dev.joulebox.corpus.kbuild.KernelTree;
import dev.joulebox.golang.Xdg;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Arch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that describe the machines under assessment. */
public final class HostOptions {
    private static final int NAMES_SHOWN = 5;

    @Option(
            names = "--kernel",
            paramLabel = "RELEASE",
            description = "The kernel to assess, as `uname -r` prints it. With no --host either: this machine.")
    private @Nullable String kernel;

    @Option(
            names = "--host",
            arity = "1..*",
            paramLabel = "PATH",
            description =
                    "The hosts to assess: files that `host` wrote, folders laid out as a root, or folders of those.")
    private List<Path> paths = new ArrayList<>();

    @Option(
            names = "--host-name",
            paramLabel = "NAME",
            description = "Of those hosts, only the one of this name, as a report gives it.")
    private @Nullable String only;

    @Mixin
    private DistroOptions distro;

    @Option(
            names = "--upstream",
            paramLabel = "VERSION",
            description = "The upstream release that a suffixed kernel equals. It is recorded as your word.")
    private @Nullable String upstream;

    @Option(
            names = "--arch",
            paramLabel = "ARCH",
            description = "x86_64 or aarch64. Unless the config or the kernel's name tells, the default is both.")
    private @Nullable String arch;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "The kernel's .config, plain or gzipped. Clears the flaws in code that it does not compile.")
    private @Nullable Path config;

    @Option(
            names = "--kernel-source",
            paramLabel = "DIR",
            description = "The kernel's own source tree, in place of the bundled build indexes. Needs a config.")
    private @Nullable Path source;

    /** By their texts, both as they were read and without their secrets. */
    private final Map<String, KernelConfig> configs = new HashMap<>();

    /** Whether anything was said that needs a kernel. */
    public boolean hasKernel() {
        return kernel != null || !paths.isEmpty() || only != null || namesPackage() || describesOneKernel();
    }

    public Optional<Arch> arch() {
        return Optional.ofNullable(arch)
                .map(name -> Arch.named(name)
                        .orElseThrow(
                                () -> new UsageException("--arch: " + Text.quote(name) + " is not x86_64 or aarch64")));
    }

    /** For a command that takes one host, or several that are alike. */
    public Host host(Invocation invocation) throws CorpusException {
        List<Host> hosts = hosts(invocation);
        if (hosts.size() > 1) {
            throw new UsageException(
                    "this command takes one host, and " + hosts.get(0).names().get(0) + " and "
                            + hosts.get(1).names().get(0) + " differ. Choose one with --host-name");
        }
        return hosts.get(0);
    }

    /** The distinct kernels of the hosts. */
    public List<KernelRelease> kernels(Invocation invocation) throws CorpusException {
        return asDescribed(invocation).stream().map(Host::kernel).distinct().toList();
    }

    /** One for each group of hosts that are alike. */
    public List<Host> hosts(Invocation invocation) throws CorpusException {
        List<Host> hosts = new ArrayList<>(asDescribed(invocation));
        if (source == null) {
            return hosts;
        } else if (hosts.stream().anyMatch(host -> host.config().isEmpty())) {
            throw new UsageException("--kernel-source tells nothing without the kernel's config: give --config too");
        }
        KernelTree tree = KernelTree.at(source);
        tree.requireOf(hosts.get(0).kernel());
        Path cache = Xdg.cache(invocation.environment()).resolve("build-index");
        BuildIndex index = IndexCache.index(tree, cache, Version.current(), invocation::warn);
        hosts.replaceAll(host -> new Host(
                host.kernel(),
                host.arch(),
                host.config(),
                host.config().map(file -> KernelBuild.of(index, file)),
                host.machine(),
                host.names()));
        return hosts;
    }

    private List<Host> asDescribed(Invocation invocation) throws CorpusException {
        if (kernel != null && !paths.isEmpty()) {
            throw new UsageException("--kernel and --host both say what to assess; give one");
        } else if (kernel == null && namesPackage()) {
            throw new UsageException(
                    "--distro and --kernel-build describe the kernel that --kernel names; a host tells its own");
        } else if (only != null && paths.isEmpty()) {
            throw new UsageException("--host-name chooses among the hosts of --host, and there are none");
        }
        if (kernel == null && paths.isEmpty() && config != null) {
            throw new UsageException(
                    "name the kernel that --config is of, with --kernel or --host; for this machine, --host /");
        }
        Optional<KernelConfig> given = config == null ? Optional.empty() : Optional.of(KernelConfig.read(config));
        if (kernel != null) {
            try {
                return List.of(new Host(withUpstream(distro.release(kernel)), arch(), given));
            } catch (IllegalArgumentException e) {
                throw new UsageException(String.valueOf(e.getMessage()));
            }
        }
        Grouping grouping = new Grouping();
        if (paths.isEmpty()) {
            HostDescription own = ThisMachine.describe(List.of(), invocation);
            invocation.err().println("joulebox-assess: assessing this machine; --kernel or --host names another");
            grouping.add(own.name(), own.source(), host(own, given));
        }
        for (Path path : HostPaths.find(paths, invocation::warn)) {
            for (HostDescription each : HostPaths.read(path, invocation::warn)) {
                grouping.add(each.name(), path, host(each, given));
            }
        }
        List<Host> hosts = only == null ? grouping.hosts() : List.of(chosen(only, grouping.hosts()));
        if (describesOneKernel() && hosts.stream().map(Host::kernel).distinct().count() > 1) {
            throw new UsageException(
                    "--upstream, --config and --kernel-source describe one kernel, and the hosts run several");
        }
        return hosts;
    }

    private static Host chosen(String name, List<Host> groups) {
        for (Host group : groups) {
            if (group.names().contains(name)) {
                return group.named(List.of(name));
            }
        }
        List<String> names = groups.stream()
                .flatMap(group -> group.names().stream())
                .sorted(Comparator.comparing((String each) -> !each.startsWith(name))
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
        throw new UsageException("--host-name: no host is named " + Text.quote(name) + ". The names are "
                + String.join(", ", names.subList(0, Math.min(NAMES_SHOWN, names.size())))
                + (names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : ""));
    }

    private Host host(HostDescription described, Optional<KernelConfig> given) throws CorpusException {
        String place = paths.isEmpty() ? "this machine" : described.source().toString();
        Optional<KernelConfig> own = described.config().isEmpty()
                ? Optional.empty()
                : Optional.of(parsed(described.config().get()));
        if (own.isPresent()
                && given.filter(file -> !file.digest().equals(own.get().digest()))
                        .isPresent()) {
            throw new CorpusException(place, "", "it has a config of its own, and " + config + " is another");
        }
        Optional<Arch> told = described.arch().flatMap(Arch::named);
        if (described.arch().isPresent() && told.isEmpty()) {
            throw new CorpusException(
                    place,
                    "",
                    "its architecture is " + Text.quote(described.arch().get())
                            + ", and only x86_64 and aarch64 can be assessed");
        } else if (told.isPresent() && arch().isPresent() && !told.equals(arch())) {
            throw new CorpusException(place, "", "its architecture is " + told.get() + ", and --arch says " + arch);
        }
        try {
            return new Host(
                            withUpstream(KernelRelease.observed(described.kernel())),
                            told.or(this::arch),
                            own.or(() -> given))
                    .withMachine(described.machine());
        } catch (IllegalArgumentException e) {
            throw new CorpusException(place, "", String.valueOf(e.getMessage()));
        }
    }

    private KernelConfig parsed(HostDescription.Config text) throws CorpusException {
        KernelConfig known = configs.get(text.text());
        if (known == null) {
            KernelConfig read = KernelConfig.parse(text.file(), text.text());
            known = configs.computeIfAbsent(KernelConfig.withoutSecrets(text.text()), same -> read);
            configs.put(text.text(), known);
        }
        return known;
    }

    private KernelRelease withUpstream(KernelRelease release) {
        try {
            return upstream == null ? release : release.withUpstream(upstream);
        } catch (IllegalArgumentException e) {
            throw new UsageException("--upstream: " + e.getMessage());
        }
    }

    private boolean namesPackage() {
        return !distro.distro().isEmpty() || !distro.build().isEmpty();
    }

    private boolean describesOneKernel() {
        return upstream != null || config != null || source != null;
    }
}
