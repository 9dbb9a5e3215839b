package dev.joulebox.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.engine.Answer;
import dev.joulebox.policy.engine.ArgTest;
import dev.joulebox.policy.engine.EffectivePolicy;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The guests' and the compiler's filters, judged over all arguments by the exact engine. */
class PoliciesTest {
    private static EffectivePolicy effective(Bundle bundle) {
        return EffectivePolicy.of(bundle, bundle.arch(), 7);
    }

    private static boolean admits(Bundle bundle, String syscall, ArgTest... tests) {
        Abi abi = bundle.arch().orElseThrow().nativeAbi();
        return effective(bundle).syscall(abi, syscall, List.of(tests)) instanceof Answer.Possible;
    }

    private static ArgTest has(int argument, long bits) {
        return new ArgTest(argument, bits, bits);
    }

    private static Bundle granted(Arch arch, Set<Grant> grants) {
        return new GuestPolicy(arch, grants).bundle(7, BuildOptions.DEFAULT);
    }

    @ParameterizedTest
    @EnumSource(Arch.class)
    void aGuestThatIsGrantedEverythingHasOnlyTheGrants(Arch arch) {
        Bundle widest = granted(arch, EnumSet.allOf(Grant.class));

        assertThat(effective(widest).syscalls())
                .hasSameElementsAs(
                        Arrays.stream(Grant.values()).map(Grant::syscall).toList())
                .doesNotContain("futex", "clone", "clone3", "mmap", "execve", "execveat", "ioctl", "socket", "fcntl");
        assertThat(widest.lastStage().seccomp().get(0).instructions()).hasSizeLessThanOrEqualTo(512);
        for (Abi other : arch.abis().subList(1, arch.abis().size())) {
            assertThat(effective(widest).syscall(other, "write", List.of())).isInstanceOf(Answer.Excluded.class);
        }
    }

    @ParameterizedTest
    @EnumSource(Arch.class)
    void noGuestCanSetAnIdBitOrUseTheRareOpenFlags(Arch arch) {
        Bundle widest = granted(arch, EnumSet.allOf(Grant.class));
        long direct = arch == Arch.X86_64 ? 0x4000 : 0x10000;

        assertThat(admits(widest, "openat", has(2, 0x40), has(3, 0777))).isTrue();
        for (long bit : new long[] {04000, 02000}) {
            assertThat(admits(widest, "openat", has(2, 0x40), has(3, bit))).isFalse();
            assertThat(admits(widest, "mkdirat", has(2, bit))).isFalse();
            assertThat(admits(widest, "fchmodat", has(2, bit))).isFalse();
            assertThat(admits(widest, "fchmod", has(1, bit))).isFalse();
        }
        // Then O_ASYNC, O_PATH and O_TMPFILE.
        for (long flag : new long[] {direct, 0x2000, 0x200000, 0x400000}) {
            assertThat(admits(widest, "openat", has(2, flag))).isFalse();
        }
        assertThat(admits(widest, "clock_gettime", ArgTest.lowHalf(0, 2))).isFalse();
    }

    @Test
    void aGuestThatOnlyReadsGetsAReadOnlyHome() throws Exception {
        Bundle reader = Guests.build("package main; import \"os\"; func main() { os.ReadFile(\"x\") }")
                .bundle();

        assertThat(admits(reader, "openat")).isTrue();
        for (long flag : new long[] {1, 2, 0x40, 0x200}) {
            assertThat(admits(reader, "openat", has(2, flag))).isFalse();
        }
        assertThat(reader.mounts().orElseThrow())
                .allMatch(mount -> mount.flags().containsAll(Set.of(Mount.Flag.RO, Mount.Flag.NOEXEC)))
                .extracting(Mount::target)
                .containsExactly("/", Guest.HOME);
    }

    @ParameterizedTest
    @EnumSource(Arch.class)
    void theWidestLaunchStageAddsOnlyStartUp(Arch arch) {
        Bundle launch = ShippedBundles.widestLaunchStage(arch, 7);
        List<String> granted =
                effective(granted(arch, EnumSet.allOf(Grant.class))).syscalls();

        assertThat(effective(launch).syscalls().stream()
                        .filter(name -> !granted.contains(name) && !name.equals("arch_prctl")))
                .containsExactly(
                        "execveat",
                        "mmap",
                        "prctl",
                        "rt_sigaction",
                        "rt_sigprocmask",
                        "seccomp",
                        "setitimer",
                        "sigaltstack");
        assertThat(admits(launch, "mmap", has(2, 4))).as("PROT_EXEC").isFalse();
    }

    @ParameterizedTest
    @EnumSource(Arch.class)
    void theCompilerHasThreadsAndOneWritableFolderButNoProcessNetworkOrPiFutex(Arch arch) {
        Bundle compiler = ShippedBundles.compiler(arch, 7);

        assertThat(effective(compiler).syscalls())
                .contains("futex", "clone")
                .doesNotContain(
                        "socket", "socketpair", "clone3", "fork", "vfork", "unshare", "ioctl", "io_uring_setup");
        for (int operation = 2; operation <= 13; operation++) {
            assertThat(admits(compiler, "futex", new ArgTest(1, 0x7f, operation)))
                    .isFalse();
        }
        assertThat(admits(compiler, "clone", new ArgTest(0, 0x10000, 0)))
                .as("without CLONE_THREAD")
                .isFalse();
        assertThat(admits(compiler, "clone", has(0, 0x10000000)))
                .as("CLONE_NEWUSER")
                .isFalse();
        assertThat(compiler.mounts().orElseThrow())
                .filteredOn(mount -> !mount.flags().contains(Mount.Flag.RO))
                .singleElement()
                .satisfies(mount -> assertThat(mount.content()).isEqualTo(Optional.of("scratch")))
                .satisfies(mount -> assertThat(mount.flags()).contains(Mount.Flag.NOEXEC));
    }
}
