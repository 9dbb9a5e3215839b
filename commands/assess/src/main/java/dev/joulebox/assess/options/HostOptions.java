package dev.joulebox.assess.options;

import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Version;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.corpus.build.BuildIndex;
import dev.joulebox.corpus.build.KernelBuild;
import dev.joulebox.corpus.host.KernelConfig;
import dev.joulebox.corpus.kbuild.IndexCache;
import dev.joulebox.corpus.kbuild.KernelTree;
import dev.joulebox.golang.Xdg;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Arch;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that describe the machine under assessment. */
public final class HostOptions {
    @Option(names = "--kernel", paramLabel = "RELEASE", description = "The kernel to assess, as `uname -r` prints it.")
    private @Nullable String kernel;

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
            description = "The kernel's own source tree, in place of the bundled build indexes. Needs --config.")
    private @Nullable Path source;

    /** Whether anything was said that needs a kernel. */
    public boolean hasKernel() {
        return kernel != null || upstream != null || config != null || source != null;
    }

    public Optional<Arch> arch() {
        return Optional.ofNullable(arch)
                .map(name -> Arch.named(name)
                        .orElseThrow(
                                () -> new UsageException("--arch: " + Text.quote(name) + " is not x86_64 or aarch64")));
    }

    public Host host(Invocation invocation) throws CorpusException {
        KernelRelease release = release();
        if (source != null && config == null) {
            throw new UsageException("--kernel-source tells nothing without the kernel's config: give --config too");
        }
        Optional<KernelConfig> options = config == null ? Optional.empty() : Optional.of(KernelConfig.read(config));
        Host host;
        try {
            host = new Host(release, arch(), options);
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
        if (source == null) {
            return host;
        }
        KernelTree tree = KernelTree.at(source);
        tree.requireOf(release);
        Path cache = Xdg.cache(invocation.environment()).resolve("build-index").resolve(Version.current());
        BuildIndex index = IndexCache.index(tree, cache, invocation::warn);
        return new Host(release, host.arch(), options, options.map(file -> KernelBuild.of(index, file)));
    }

    private KernelRelease release() {
        if (kernel == null) {
            throw new UsageException("name the kernel to assess, as in --kernel 6.18.56 or --kernel \"$(uname -r)\"");
        }
        String option = "--kernel";
        try {
            KernelRelease release = KernelRelease.parse(kernel);
            option = "--upstream";
            return upstream == null ? release : release.withUpstream(upstream);
        } catch (IllegalArgumentException e) {
            throw new UsageException(option + ": " + e.getMessage());
        }
    }
}
