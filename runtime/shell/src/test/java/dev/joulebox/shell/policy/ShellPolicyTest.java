package dev.joulebox.shell.policy;

import static dev.joulebox.policy.Mount.Flag.NOEXEC;
import static dev.joulebox.policy.Mount.Flag.RO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.SyscallCall;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShellPolicyTest {
    @ParameterizedTest
    @CsvSource({
        "clone, 0x01200011, 0, ALLOW",
        "clone, 0x003d0f00, 0, ALLOW",
        "clone, 0x00800011, 0, ERRNO(1)",
        "clone, 0x10000011, 0, ERRNO(1)",
        "clone, 0x00020011, 0, ERRNO(1)",
        "clone, 0x40000011, 0, ERRNO(1)",
        "clone3, 0, 0, ERRNO(38)",
        "unshare, 0x10000000, 0, ERRNO(1)",
        "futex, 0, 0x80, ALLOW",
        "futex, 0, 0x189, ALLOW",
        "futex, 0, 6, ERRNO(38)",
        "futex, 0, 0x8b, ERRNO(38)",
        "futex, 0, 0x8c, ERRNO(38)",
        "socket, 1, 1, ERRNO(97)",
        "socketpair, 1, 1, ERRNO(97)",
        "io_uring_setup, 0, 0, ERRNO(38)",
        "userfaultfd, 0, 0, ERRNO(38)",
        "memfd_create, 0, 0, ERRNO(38)",
        "ioctl, 0, 0x5401, ALLOW",
        "ioctl, 0, 0x5412, ERRNO(25)",
        "ioctl, 0, 0x5423, ERRNO(25)",
        "fchmod, 0, 0x9ed, ERRNO(1)"
    })
    void theFilterAnswers(String name, long first, long second, String action) {
        for (Arch arch : Arch.values()) {
            SyscallCall call = SyscallCall.of(arch.nativeAbi(), name, first, second);
            assertThat(ShellFilter.of(arch).run(call)).hasToString(action);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "mmap, 0, 0x100000, 3, 0x22, ALLOW",
        "mmap, 0, 0x8000, 3, 0x1, ALLOW",
        "mmap, 0, 0x10001, 3, 0x1, ERRNO(22)",
        "mmap, 0, 0x100008000, 3, 0x1, ERRNO(22)",
        "mmap, 0, 0x8000, 5, 0x1, ERRNO(22)",
        "mmap, 0, 0x8000, 3, 0x21, ERRNO(22)",
        "mmap, 0, 0x8000, 3, 0x3, ERRNO(22)",
        "setresuid, -1, 1000, -1, 0, ERRNO(0)",
        "setresuid, -1, 0, -1, 0, ERRNO(38)",
        "setresgid, 1000, 1000, 1000, 0, ERRNO(38)"
    })
    void sqliteAndMakeGetWhatTheyNeedAndNoMore(String name, long a, long b, long c, long d, String action) {
        for (Arch arch : Arch.values()) {
            assertThat(ShellFilter.of(arch).run(SyscallCall.of(arch.nativeAbi(), name, a, b, c, d)))
                    .hasToString(action);
        }
    }

    @Test
    void existsForEveryArchitectureAndAbiWithNoWritableExecutableMount() {
        for (Arch arch : Arch.values()) {
            for (int abi = 0; abi <= Landlock.LATEST_ABI; abi++) {
                for (Bundle bundle : List.of(ShellPolicy.bundle(arch, abi), ShellPolicy.interactive(arch, abi))) {
                    assertThat(bundle.portable()).isEqualTo(bundle);
                    assertThat(bundle.mounts().orElseThrow())
                            .allMatch(mount ->
                                    mount.flags().contains(RO) || mount.flags().contains(NOEXEC));
                }
            }
        }
    }
}
