package dev.joulebox.toolchain;

import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.sandbox.Confinement;
import java.util.Set;

/** What a compile of the capability test's program gives, less the binary's hash. It needs neither Go nor Linux. */
public final class ProbePolicy {
    private static final Set<Grant> GRANTS = Set.of(
            Grant.EXIT,
            Grant.WRITE_STREAMS,
            Grant.OPEN,
            Grant.OPEN_TO_WRITE,
            Grant.WRITE,
            Grant.CLOSE,
            Grant.STAT_PATH);

    private ProbePolicy() {}

    public static Bundle bundle(Arch arch, int landlockAbi, BuildOptions options) {
        return new GuestPolicy(arch, GRANTS).bundle(Confinement.usableAbi(landlockAbi), options);
    }
}
