package dev.joulebox.toolchain;

import static dev.joulebox.policy.Condition.equalTo;
import static dev.joulebox.policy.Condition.intEquals;
import static dev.joulebox.policy.Mount.Flag.NODEV;
import static dev.joulebox.policy.Mount.Flag.NOEXEC;
import static dev.joulebox.policy.Mount.Flag.NOSUID;
import static dev.joulebox.policy.Mount.Flag.RO;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.Mount;
import dev.joulebox.sandbox.Confinement;
import dev.joulebox.sandbox.Limit;
import dev.joulebox.sandbox.Limits;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The filters and the bundle that follow from a set of grants. Nothing else of the program reaches them. */
record GuestPolicy(Arch arch, Set<Grant> grants) {
    private static final int AT_EMPTY_PATH = 0x1000;
    private static final int ARCH_SET_FS = 0x1002;
    private static final int PROT_READ_WRITE = 3;
    private static final int MAP_PRIVATE_ANONYMOUS_NORESERVE = 0x4022;
    private static final int MADV_NOHUGEPAGE = 15;
    private static final int PR_SET_NO_NEW_PRIVS = 38;
    private static final int SECCOMP_SET_MODE_FILTER = 1;
    private static final int ITIMER_VIRTUAL = 1;

    /** The filter that the guest installs on itself. */
    BpfProgram finalFilter() {
        return Confinement.filter(granted());
    }

    /** The filter that the launcher installs: the same grants, and what the runtime needs to start. */
    BpfProgram launchFilter() {
        Abi abi = arch.nativeAbi();
        FilterBuilder filter = granted()
                .allow(abi, "execveat", intEquals(4, AT_EMPTY_PATH))
                .allow(abi, "mmap", intEquals(2, PROT_READ_WRITE), intEquals(3, MAP_PRIVATE_ANONYMOUS_NORESERVE))
                .allow(abi, "madvise", intEquals(2, MADV_NOHUGEPAGE))
                .allow(abi, "rt_sigaction")
                .allow(abi, "rt_sigprocmask")
                .allow(abi, "sigaltstack")
                .allow(abi, "prctl", intEquals(0, PR_SET_NO_NEW_PRIVS))
                .allow(abi, "seccomp", intEquals(0, SECCOMP_SET_MODE_FILTER), equalTo(1, 0));
        allowThreadPointer(filter, arch);
        if (grants.contains(Grant.PREEMPT)) {
            filter.allow(abi, "setitimer", intEquals(0, ITIMER_VIRTUAL));
        }
        return Confinement.filter(filter);
    }

    Bundle bundle(int landlockAbi, BuildOptions options) {
        List<Bundle.Stage> stages = List.of(
                new Bundle.Stage(Bundle.Stage.LAUNCH, List.of(launchFilter())),
                new Bundle.Stage(Bundle.Stage.FINAL, List.of(finalFilter())));
        long addressSpace = new MemoryLayout(options.memoryBytes()).addressSpace();
        Limits limits = options.limits().with(Limit.ADDRESS_SPACE, addressSpace);
        Bundle bundle = Confinement.standard(arch, landlockAbi, stages, limits);
        if (uses(Feature.FILE_WRITES)) {
            Mount home = Confinement.bind(Guest.HOME, Guest.HOME_CONTENT, NOEXEC);
            Mount temporary = options.sharedTmp()
                    ? Confinement.bind(Guest.TMP, Guest.TMP_CONTENT, NOEXEC)
                    : Mount.of(Guest.TMP, Mount.TMPFS, NODEV, NOEXEC, NOSUID).withOptions("size=128m,nr_inodes=16384");
            bundle = Confinement.mount(bundle, home, Confinement.READ_WRITE);
            return Confinement.mount(bundle, temporary, Confinement.READ_WRITE);
        }
        if (uses(Feature.FILES)) {
            Mount home = Confinement.bind(Guest.HOME, Guest.HOME_CONTENT, NOEXEC, RO);
            Mount temporary = Confinement.bind(Guest.TMP, Guest.TMP_CONTENT, NOEXEC, RO);
            bundle = Confinement.mount(bundle, home, Confinement.READ);
            return options.sharedTmp() ? Confinement.mount(bundle, temporary, Confinement.READ) : bundle;
        }
        return bundle;
    }

    private boolean uses(Feature feature) {
        return grants.stream().anyMatch(grant -> grant.feature().equals(Optional.of(feature)));
    }

    private FilterBuilder granted() {
        FilterBuilder filter = FilterBuilder.withDefault(Action.KILL_PROCESS);
        grants.stream().sorted().forEach(grant -> grant.addTo(filter, arch));
        return filter;
    }

    /** On AArch64 a program sets that register by itself. */
    static void allowThreadPointer(FilterBuilder filter, Arch arch) {
        if (arch == Arch.X86_64) {
            filter.allow(Abi.X86_64, "arch_prctl", intEquals(0, ARCH_SET_FS));
        }
    }
}
