package dev.joulebox.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.SyscallCall;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TranslatorPolicyTest {
    private static final long FUTEX_WAIT_PRIVATE = 128;
    private static final long FUTEX_LOCK_PI = 6;
    private static final long SIGCHLD = 17;
    private static final long O_WRONLY = 1;

    @ParameterizedTest
    @EnumSource(Arch.class)
    void allowsThreadsAndReadingButNoMore(Arch arch) {
        Bundle bundle = TranslatorPolicy.bundle(arch, 7);

        assertThat(allows(bundle, arch, "futex", 0, FUTEX_WAIT_PRIVATE)).isTrue();
        assertThat(allows(bundle, arch, "openat", 0, 0, 0)).isTrue();
        assertThat(allows(bundle, arch, "getcpu")).isEqualTo(arch == Arch.AARCH64);
        assertThat(allows(bundle, arch, "futex", 0, FUTEX_LOCK_PI)).isFalse();
        assertThat(allows(bundle, arch, "openat", 0, 0, O_WRONLY)).isFalse();
        assertThat(allows(bundle, arch, "clone", SIGCHLD)).isFalse();
        for (String name : new String[] {"socket", "socketpair", "ioctl", "clone3", "unshare", "io_uring_setup"}) {
            assertThat(allows(bundle, arch, name)).as(name).isFalse();
        }
        assertThat(bundle.mounts().orElseThrow())
                .allMatch(mount -> mount.flags().contains(Mount.Flag.RO));
    }

    private static boolean allows(Bundle bundle, Arch arch, String name, long... arguments) {
        return bundle.stack()
                .run(SyscallCall.of(arch.nativeAbi(), name, arguments))
                .equals(Action.ALLOW);
    }
}
