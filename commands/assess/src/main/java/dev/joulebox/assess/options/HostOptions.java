package dev.joulebox.assess.options;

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
            description = "x86_64 or aarch64. Unless the config or the kernel's name tells, the default is both.")
    private @Nullable String arch;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "The kernel's .config, plain or gzipped. Clears the flaws of options that are off.")
    private @Nullable Path config;

    /** Whether anything was said that needs a kernel. */
    public boolean hasKernel() {
        return kernel != null || upstream != null || config != null;
    }

    public Optional<Arch> arch() {
        return Optional.ofNullable(arch)
                .map(name -> Arch.named(name)
                        .orElseThrow(
                                () -> new UsageException("--arch: " + Text.quote(name) + " is not x86_64 or aarch64")));
    }

    public Host host() throws CorpusException {
        KernelRelease release = release();
        Optional<KernelConfig> options = config == null ? Optional.empty() : Optional.of(KernelConfig.read(config));
        try {
            return new Host(release, arch(), options);
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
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
