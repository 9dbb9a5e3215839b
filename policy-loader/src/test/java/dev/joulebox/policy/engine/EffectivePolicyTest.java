package dev.joulebox.policy.engine;

import static dev.joulebox.policy.Mount.Flag.NODEV;
import static dev.joulebox.policy.Mount.Flag.NOEXEC;
import static dev.joulebox.policy.Mount.Flag.RO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.engine.Answer.Excluded;
import dev.joulebox.policy.engine.Answer.Layer;
import dev.joulebox.policy.engine.Answer.Possible;
import dev.joulebox.policy.io.PolicyReader;
import dev.joulebox.testing.Repository;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EffectivePolicyTest {
    private static final Bundle UNKNOWN = Bundle.of(FilterStack.EMPTY);
    private static final Mount EMPTY_ROOT = Mount.of("/", "tmpfs", RO, NODEV, NOEXEC);

    private static Bundle sealed() throws PolicyException {
        return PolicyReader.read(Repository.fixture("policies/bundle-v1.json")).bundle();
    }

    private static EffectivePolicy of(Bundle bundle) {
        return EffectivePolicy.of(bundle, Optional.empty(), 7);
    }

    private static EffectivePolicy mounting(Mount... mounts) {
        return of(UNKNOWN.withMounts(List.of(mounts)).withNamespaces(Set.of(Namespace.PID, Namespace.MOUNT)));
    }

    private static Layer layer(Answer answer) {
        assertThat(answer).isInstanceOf(Excluded.class);
        return ((Excluded) answer).layer();
    }

    private static List<String> unknowns(Answer answer) {
        assertThat(answer).isInstanceOf(Possible.class);
        return ((Possible) answer).unknowns();
    }

    @Test
    void namesTheDecidingFilterAndHonoursUnfilterableCalls() throws PolicyException {
        EffectivePolicy policy = of(sealed());
        assertThat(policy.syscalls()).containsExactly("exit_group", "write");
        assertThat(policy.unfilterable()).containsExactly("uprobe", "uretprobe");
        assertThat(policy.syscall(Abi.X86_64, "futex", List.of()))
                .isEqualTo(new Excluded(Layer.SECCOMP, "filter 1 (final)", "x86_64 futex is refused: KILL_PROCESS"));
        assertThat(policy.syscall(Abi.X86_64, "uretprobe", List.of()).isPossible())
                .isTrue();
        assertThat(layer(policy.syscall(Abi.X86_64, "socketcall", List.of()))).isEqualTo(Layer.ABI);
        assertThat(layer(policy.syscall(Abi.ARM, "write", List.of()))).isEqualTo(Layer.ABI);
        assertThatIllegalArgumentException().isThrownBy(() -> policy.syscall(Abi.X86_64, "futx", List.of()));
        assertThat(EffectivePolicy.of(sealed(), "launch", Optional.empty(), 7).syscalls())
                .contains("futex");
    }

    @Test
    void filtersThatEachRefuseAPartDecideTogether() throws PolicyException {
        BpfProgram odd = FilterBuilder.withDefault(Action.ALLOW)
                .rule(Abi.X86_64, "dup", Action.errno(1), Condition.masked(0, 1, 1))
                .build();
        BpfProgram even = FilterBuilder.withDefault(Action.USER_NOTIF)
                .rule(Abi.X86_64, "dup", Action.trap(0), Condition.masked(0, 1, 0))
                .build();
        EffectivePolicy policy = of(Bundle.of(FilterStack.of(List.of(odd, even))));
        assertThat(((Excluded) policy.syscall(Abi.X86_64, "dup", List.of())).rule())
                .isEqualTo("filter 0 with filter 1");
        assertThat(unknowns(policy.syscall(Abi.X86_64, "dup2", List.of())))
                .singleElement()
                .asString()
                .contains("listener");
    }

    @Test
    void aRawStackIsAssessedOnEveryArchitectureUnlessOneIsGiven() throws PolicyException {
        Bundle arm = Bundle.of(FilterStack.of(List.of(FilterBuilder.withDefault(Action.errno(1))
                .allow(Abi.AARCH64, "futex")
                .build())));
        assertThat(of(arm).abis()).containsExactly(Abi.values());
        assertThat(of(arm).syscalls()).containsExactly("futex");
        assertThat(EffectivePolicy.of(arm, Optional.of(Arch.X86_64), 7).syscalls())
                .isEmpty();
    }

    @Test
    void whatIsUnknownIsPossibleAndListed() {
        EffectivePolicy policy = of(UNKNOWN);
        assertThat(unknowns(policy.capability(Capability.SYS_ADMIN, true))).hasSize(2);
        assertThat(unknowns(policy.descriptor(Descriptor.Kind.IO_URING))).isNotEmpty();
        assertThat(unknowns(policy.path("/etc/passwd", PathAccess.WRITE))).hasSize(2);
        assertThat(unknowns(policy.device("/dev/kvm"))).isNotEmpty();
        assertThat(unknowns(policy.filesystem("xfs"))).isNotEmpty();
        assertThat(unknowns(policy.landlockPort(LandlockRight.BIND_TCP, 1))).isNotEmpty();
        Bundle undeclared = UNKNOWN.withDescriptors(List.of(new Descriptor(3, Optional.empty())));
        assertThat(unknowns(of(undeclared).descriptor(Descriptor.Kind.SOCKET)))
                .containsExactly("the kind of descriptor 3");
    }

    @Test
    void aCapabilityInAUserNamespaceDoesNotCountOnTheHost() throws PolicyException {
        EffectivePolicy policy =
                of(sealed().withCapabilities(Set.of(Capability.NET_ADMIN)).withStages(List.of(sealed().lastStage())));
        assertThat(unknowns(policy.capability(Capability.NET_ADMIN, false))).isEmpty();
        assertThat(layer(policy.capability(Capability.NET_ADMIN, true))).isEqualTo(Layer.NAMESPACES);
        assertThat(layer(policy.capability(Capability.BPF, false))).isEqualTo(Layer.CAPABILITIES);
        assertThat(layer(policy.descriptor(Descriptor.Kind.SOCKET))).isEqualTo(Layer.DESCRIPTORS);
    }

    @Test
    void mountsExcludeOnlyWhatNoLinkCouldReach() throws PolicyException {
        EffectivePolicy policy = of(sealed());
        assertThat(unknowns(policy.path("/etc/passwd", PathAccess.READ))).contains("what the mount /home holds");
        assertThat(layer(policy.path("/home/a", PathAccess.EXECUTE))).isEqualTo(Layer.MOUNTS);
        assertThat(unknowns(policy.path("/tmp/a", PathAccess.WRITE))).contains("what the mount /home holds");
        assertThat(policy.path("/h*/a", PathAccess.WRITE).isPossible()).isTrue();
        assertThat(policy.path("/", PathAccess.OPEN).isPossible()).isTrue();
        EffectivePolicy two = mounting(EMPTY_ROOT, Mount.bind("/a", "a", RO), Mount.bind("/b", "b"));
        assertThat(unknowns(two.path("/a/f", PathAccess.WRITE)))
                .containsExactly("what the mount /b holds", "the Landlock domain");
    }

    @Test
    void kernelFilesystemsCountWhereverTheyMayAppear() {
        assertThat(layer(mounting(EMPTY_ROOT).path("/proc/self/mem", PathAccess.WRITE)))
                .isEqualTo(Layer.MOUNTS);
        assertThat(mounting(EMPTY_ROOT, Mount.of("/p", "proc"))
                        .path("/proc/self/mem", PathAccess.WRITE)
                        .isPossible())
                .isTrue();
        assertThat(layer(mounting(EMPTY_ROOT, Mount.of("/sys", "sysfs", RO)).path("/sys/a", PathAccess.WRITE)))
                .isEqualTo(Layer.MOUNTS);
        assertThat(layer(mounting(EMPTY_ROOT).filesystem("xfs"))).isEqualTo(Layer.MOUNTS);
        assertThat(unknowns(mounting(EMPTY_ROOT, Mount.bind("/home", "home")).filesystem("xfs")))
                .isNotEmpty();
        assertThat(mounting(Mount.of("/", "overlay")).filesystem("xfs").isPossible())
                .isTrue();
    }

    @Test
    void onlyNodevExcludesADevice() throws PolicyException {
        assertThat(layer(of(sealed()).device("/dev/kvm"))).isEqualTo(Layer.MOUNTS);
        Bundle landlockAlone = sealed().withMounts(List.of(EMPTY_ROOT, Mount.bind("/data", "data", RO)));
        assertThat(of(landlockAlone).path("/dev/kvm", PathAccess.READ_WRITE).isPossible())
                .isTrue();
        EffectivePolicy onlyNull = mounting(EMPTY_ROOT, Mount.device("/dev/null", "/dev/null"));
        assertThat(onlyNull.device("/dev/null").isPossible()).isTrue();
        assertThat(onlyNull.device("/dev/nu*").isPossible()).isTrue();
        assertThat(onlyNull.device("/dev/*").isPossible()).isTrue();
        assertThat(onlyNull.device("/dev/<driver>").isPossible()).isFalse();
        for (String node : List.of("/dev/kvm", "/dev/ptmx", "/dev/acme0")) {
            assertThat(mounting(EMPTY_ROOT, Mount.device(node, node))
                            .device("/dev/<driver>")
                            .isPossible())
                    .isTrue();
        }
        assertThat(onlyNull.device("/dev/tty*").isPossible()).isFalse();
    }

    @Test
    void aSharedNamespaceMayLeadOutOfTheTree() throws PolicyException {
        Bundle hostProcesses = sealed().withMounts(List.of(EMPTY_ROOT, Mount.of("/proc", "proc")))
                .withNamespaces(Set.of(Namespace.MOUNT));
        Bundle chroot = sealed().withNamespaces(Set.of(Namespace.PID));
        assertThat(layer(of(chroot).device("/dev/kvm"))).isEqualTo(Layer.MOUNTS);
        for (Bundle bundle : List.of(hostProcesses, chroot.withCapabilities(Set.of(Capability.SYS_CHROOT)))) {
            assertThat(unknowns(of(bundle).device("/dev/kvm"))).isNotEmpty();
            assertThat(unknowns(of(bundle).path("/etc/passwd", PathAccess.READ)))
                    .isNotEmpty();
        }
    }

    @Test
    void aRightThatTheKernelLacksIsNotCredited() throws PolicyException {
        assertThat(layer(of(sealed()).landlockPort(LandlockRight.BIND_TCP, 81))).isEqualTo(Layer.LANDLOCK);
        assertThat(of(sealed()).landlockPort(LandlockRight.BIND_TCP, 80).isPossible())
                .isTrue();

        EffectivePolicy old = EffectivePolicy.of(sealed(), Optional.empty(), Landlock.abiOfKernel(6, 1));
        assertThat(old.landlockPort(LandlockRight.BIND_TCP, 81).isPossible()).isTrue();
    }

    @Test
    void aDeviceStandsForEveryNodeOfItsDriver() {
        EffectivePolicy gpu = mounting(EMPTY_ROOT, Mount.device("/gpu", "/dev/dri/card1"));
        assertThat(List.of("/dev/dri/card0", "/dev/dri/card", "/dev/dri", "/dev/dri/*"))
                .allMatch(path -> gpu.device(path).isPossible());
        assertThat(List.of("/dev/dsp0", "/dev/kvm"))
                .noneMatch(path -> gpu.device(path).isPossible());
        assertThat(mounting(EMPTY_ROOT, Mount.device("/dev/tty", "/dev/tty"))
                        .device("/dev/ttyS0")
                        .isPossible())
                .as("/dev/tty opens whichever terminal controls the process")
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "autofs, nfs",
        "debugfs, tracefs",
        "pvfs2, orangefs",
        "cgroup, cpuset",
        "proc, hugetlbfs",
        "proc, mqueue"
    })
    void aFilesystemMayBeReachedThroughNoMountOfItsName(String mounted, String asked) {
        assertThat(mounting(EMPTY_ROOT, Mount.of("/m", mounted))
                        .filesystem(asked)
                        .isPossible())
                .isTrue();
        assertThat(layer(mounting(EMPTY_ROOT, Mount.of("/m", "proc")).filesystem("nfs")))
                .isEqualTo(Layer.MOUNTS);
    }

    @Test
    void aHoleThatTwoMountsShareIsNamedOnce() {
        assertThat(Hole.in(mounting(EMPTY_ROOT, Mount.of("/tmp", "tmpfs"), Mount.of("/tmp", "tmpfs"))))
                .hasSize(1);
    }

    @Test
    void aCheckedBindHoldsNoPseudoFilesystem() {
        Mount unchecked = Mount.bind("/home", "home", NODEV);
        Mount home = Mount.bind("/home", "home", NODEV, Mount.Flag.NOPSEUDO);
        EffectivePolicy policy = mounting(EMPTY_ROOT, home);
        for (String type : List.of("sysfs", "procfs", "cgroup2", "selinuxfs", "configfs", "functionfs")) {
            assertThat(policy.filesystem(type).reason()).endsWith("refuses a pseudo-filesystem in /home (nopseudo)");
            assertThat(mounting(EMPTY_ROOT, unchecked).filesystem(type).isPossible())
                    .isTrue();
        }
        for (String type : List.of("ext4", "tmpfs", "overlay", "fuse", "nfs", "hugetlbfs", "mqueue", "newfs")) {
            assertThat(policy.filesystem(type).isPossible()).as(type).isTrue();
        }
        assertThat(layer(policy.path("/sys/kernel/x", PathAccess.READ))).isEqualTo(Layer.MOUNTS);
        assertThat(layer(policy.path("/proc/keys", PathAccess.READ))).isEqualTo(Layer.MOUNTS);
        assertThat(policy.path("/etc/x", PathAccess.READ).isPossible()).isTrue();

        assertThat(mounting(EMPTY_ROOT, home, Mount.of("/home/p", "proc"))
                        .filesystem("proc")
                        .isPossible())
                .isTrue();
        assertThat(mounting(EMPTY_ROOT, home, Mount.bind("/home/b", "b"))
                        .filesystem("sysfs")
                        .isPossible())
                .isTrue();
        assertThat(mounting(home).filesystem("sysfs").isPossible()).isTrue();

        Bundle with = UNKNOWN.withMounts(List.of(home));
        Bundle without = UNKNOWN.withMounts(List.of(unchecked));
        assertThat(PolicyDiff.of(with, without).widenings())
                .extracting(Change::description)
                .containsExactly("/home is no longer nopseudo");
        assertThat(PolicyDiff.of(without, with).widened()).isFalse();
    }
}
