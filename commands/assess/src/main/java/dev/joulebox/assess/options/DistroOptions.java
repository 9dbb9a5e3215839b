package dev.joulebox.assess.options;

import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.corpus.distro.KernelStrings;
import picocli.CommandLine.Option;

/** The options that tell which package of which distribution {@code --kernel} is. */
public final class DistroOptions {
    @Option(
            names = "--distro",
            paramLabel = "ID:VERSION_ID",
            description = "The distribution, as in os-release: debian:12, rhel:9.4. Goes with --kernel.")
    private String distro = "";

    @Option(
            names = "--kernel-build",
            paramLabel = "TEXT",
            description = "What `uname -v` prints, or /proc/version. It names a distribution's package.")
    private String build = "";

    /** Empty when it was not given. */
    public String distro() {
        return distro;
    }

    /** Empty when it was not given. */
    public String build() {
        return build;
    }

    /** The kernel that {@code --kernel} and these options name. Options that contradict it are refused. */
    public KernelRelease release(String kernel) {
        try {
            KernelRelease.parse(kernel);
        } catch (IllegalArgumentException e) {
            throw new UsageException("--kernel: " + e.getMessage());
        }
        try {
            return KernelRelease.stated(new KernelStrings(kernel, build, distro, ""));
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }
}
