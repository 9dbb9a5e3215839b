package dev.joulebox.toolchain;

import static dev.joulebox.policy.Mount.Flag.NOEXEC;
import static dev.joulebox.policy.Mount.Flag.RO;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.Mount;
import dev.joulebox.sandbox.Confinement;
import dev.joulebox.sandbox.Limit;
import dev.joulebox.sandbox.Limits;
import java.util.List;
import java.util.Set;

/** The bundle under which the API check and Go's own tools run. They are stock Go programs, with threads. */
final class CompilerPolicy {
    static final String TOOLS = "tools";
    static final String LIBRARY = "library";
    static final String SOURCE = "source";
    static final String SCRATCH = "scratch";

    private static final long MIB = MemoryLayout.MIB;
    static final Limits LIMITS = Limits.DEFAULT
            .with(Limit.WALL_TIME, 300_000)
            .with(Limit.CPU_TIME, 120_000)
            // The API check prints the program, in base64.
            .with(Limit.OUTPUT_SIZE, 96 * MIB)
            .with(Limit.FILE_SIZE, 256 * MIB)
            .with(Limit.DATA_SIZE, 4096 * MIB);

    private static final String RUNTIME = "clock_gettime epoll_create1 epoll_ctl epoll_pwait eventfd2 execve exit"
            + " exit_group getpid gettid madvise munmap nanosleep restart_syscall rt_sigaction rt_sigprocmask"
            + " rt_sigreturn sched_getaffinity sched_yield sigaltstack tgkill";
    private static final String FILES = "close fstat ftruncate getcwd getdents64 lseek newfstatat read unlinkat write";

    private static final int FUTEX_WAIT_PRIVATE = 128;
    private static final int FUTEX_WAKE_PRIVATE = 129;
    /** CLONE_VM, _FS, _FILES, _SIGHAND, _THREAD and _SYSVSEM: a thread, and so no process and no namespace. */
    private static final long CLONE_A_THREAD = 0x50f00;

    private static final long CLONE_SETTLS = 0x80000;
    private static final long PROT_EXEC = 4;
    private static final int ENOSYS = 38;

    private CompilerPolicy() {}

    static Bundle bundle(Arch arch, int landlockAbi) {
        Bundle.Stage stage = new Bundle.Stage(Bundle.Stage.FINAL, List.of(Confinement.filter(filter(arch))));
        Bundle bundle = Confinement.standard(arch, landlockAbi, List.of(stage), LIMITS);
        bundle = Confinement.mount(bundle, bind(TOOLS, RO), Confinement.READ_EXECUTE);
        bundle = Confinement.mount(bundle, bind(LIBRARY, NOEXEC, RO), Confinement.READ);
        bundle = Confinement.mount(bundle, bind(SOURCE, NOEXEC, RO), Confinement.READ);
        Set<LandlockRight> plainFiles = Set.of(
                LandlockRight.READ_FILE,
                LandlockRight.WRITE_FILE,
                LandlockRight.TRUNCATE,
                LandlockRight.MAKE_REG,
                LandlockRight.REMOVE_FILE);
        return Confinement.mount(bundle, bind(SCRATCH, NOEXEC), plainFiles);
    }

    private static Mount bind(String content, Mount.Flag... flags) {
        return Confinement.bind("/" + content, content, flags);
    }

    /** Go probes for several calls that it can do without, and a later patch release may add one: so ENOSYS. */
    private static FilterBuilder filter(Arch arch) {
        Abi abi = arch.nativeAbi();
        FilterBuilder filter = FilterBuilder.withDefault(Action.errno(ENOSYS));
        Confinement.rules(filter, abi, RUNTIME + " " + FILES, Action.ALLOW);
        filter.allow(abi, "futex", Condition.intEquals(1, FUTEX_WAIT_PRIVATE))
                .allow(abi, "futex", Condition.intEquals(1, FUTEX_WAKE_PRIVATE))
                .allow(abi, "clone", Condition.masked(0, ~CLONE_SETTLS, CLONE_A_THREAD))
                .allow(abi, "mmap", Condition.masked(2, PROT_EXEC, 0))
                // F_GETFD, F_SETFD, F_GETFL and F_SETFL.
                .allow(abi, "fcntl", new Condition(1, Condition.LOW_HALF, Condition.Comparison.LE, 4))
                // The linker reserves its output file with no flags.
                .allow(abi, "fallocate", Condition.intEquals(1, 0));
        Grant.OPEN_TO_WRITE.addTo(filter, arch);
        GuestPolicy.allowThreadPointer(filter, arch);
        return filter;
    }
}
