package dev.joulebox.analyzer.cli;

import dev.joulebox.analyzer.Host;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.corpus.host.KernelConfig;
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
            description = "x86_64 or aarch64. Also clears the flaws of other architectures.")
    private @Nullable String arch;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "The kernel's .config, plain or gzipped. Clears the flaws of options that are off.")
    private @Nullable Path config;

    public boolean hasKernel() {
        return kernel != null;
    }

    public Optional<Arch> arch() {
        return Optional.ofNullable(arch)
                .map(name -> Arch.named(name)
                        .orElseThrow(
                                () -> new UsageException("--arch: " + Text.quote(name) + " is not x86_64 or aarch64")));
    }

    public Host host(Invocation invocation) throws CorpusException {
        KernelRelease release = release();
        Optional<KernelConfig> options = config == null ? Optional.empty() : Optional.of(KernelConfig.read(config));
        options.ifPresent(file -> checkBelongs(file, release, invocation));
        return new Host(release, arch(), options);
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

    /** Another kernel's config would clear flaws that this one has. */
    private void checkBelongs(KernelConfig file, KernelRelease release, Invocation invocation) {
        arch().ifPresent(stated -> {
            if (file.isOn(stated == Arch.X86_64 ? "CONFIG_ARM64" : "CONFIG_X86_64")) {
                throw new UsageException(file.file() + ": this is the config of another architecture than " + stated);
            }
        });
        String branch = release.numbers().major() + "." + release.numbers().minor() + ".";
        file.release()
                .filter(named -> !named.startsWith(branch))
                .ifPresent(named -> invocation.warn(
                        file.file() + " is the config of Linux " + named + ", and the kernel is " + release));
    }
}
