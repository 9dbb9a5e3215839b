package dev.joulebox.playd;

import dev.joulebox.policy.Arch;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.toolchain.BuildOptions;
import dev.joulebox.toolchain.ProbePolicy;

/** The guest of the {@link CapabilityTest}, as a shell of this release would run it. */
public final class CapabilityGuest {
    private CapabilityGuest() {}

    /** What a transcript from such a machine must have as its guest's revision. */
    public static String revision(Arch arch, int landlockAbi) {
        SessionLimits limits = SessionLimits.DEFAULT;
        BuildOptions options = BuildOptions.DEFAULT
                .withMemoryBytes(limits.memoryBytes() / 2)
                .withLimits(ShellPolicy.guestLimits(limits.diskBytes(), limits));
        return BundleJson.revision(ProbePolicy.bundle(arch, landlockAbi, options));
    }
}
