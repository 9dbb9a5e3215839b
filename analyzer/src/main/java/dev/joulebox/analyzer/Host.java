package dev.joulebox.analyzer;

import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.corpus.KernelVersion;
import dev.joulebox.corpus.build.KernelBuild;
import dev.joulebox.corpus.host.KernelConfig;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import java.util.List;
import java.util.Optional;

/**
 * What the user has said of the machine under assessment.
 *
 * @param arch only when it was stated, or the config or the kernel's name tells it: never this machine's own
 * @param build what the config compiles
 */
public record Host(
        KernelRelease kernel, Optional<Arch> arch, Optional<KernelConfig> config, Optional<KernelBuild> build) {
    /** Facts that contradict each other are an {@link IllegalArgumentException}, with a message for the user. */
    public Host {
        config.ifPresent(file -> requireSameBranch(file, kernel));
        arch = HostArchitecture.of(kernel, arch, config);
    }

    /** With the bundled build indexes. */
    public Host(KernelRelease kernel, Optional<Arch> arch, Optional<KernelConfig> config) {
        this(kernel, arch, config, config.map(file -> KernelBuild.bundled(kernel, file)));
    }

    public static Host of(String kernel) {
        return new Host(KernelRelease.parse(kernel), Optional.empty(), Optional.empty());
    }

    /** The architectures that the machine may have. */
    public List<Arch> architectures() {
        return arch.map(List::of).orElse(List.of(Arch.values()));
    }

    /** For a host with a config, a sentence that says which build index is used, or why none is. It names no path. */
    public Optional<String> buildNote() {
        return build.map(KernelBuild::note);
    }

    /** The Landlock ABI that may be credited; 0 for none. */
    public int landlockAbi() {
        return new KernelLayers(this).landlockAbi();
    }

    /** The bundle without the layers that this kernel lacks or disables. */
    public Bundle enforced(Bundle bundle) {
        return new KernelLayers(this).enforced(bundle);
    }

    /** Another kernel's config would clear flaws that this one has. */
    private static void requireSameBranch(KernelConfig file, KernelRelease kernel) {
        KernelVersion numbers = kernel.numbers();
        for (KernelConfig.Header header : file.headers()) {
            if (!header.release().matches("[vV]?" + numbers.major() + "\\." + numbers.minor() + "(\\D.*)?")) {
                throw new IllegalArgumentException(file.file() + ": line " + header.line()
                        + ": this is the config of Linux " + header.release() + ", and the kernel is " + kernel
                        + ". Options differ between branches: give that kernel's own config");
            }
        }
    }
}
