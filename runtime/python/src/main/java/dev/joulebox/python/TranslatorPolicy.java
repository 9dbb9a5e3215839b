package dev.joulebox.python;

import static dev.joulebox.policy.Mount.Flag.NOEXEC;
import static dev.joulebox.policy.Mount.Flag.RO;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.python.program.Request;
import dev.joulebox.sandbox.Confinement;
import dev.joulebox.sandbox.Limit;
import dev.joulebox.sandbox.Limits;
import java.util.List;
import java.util.Set;

/** The bundle under which the translator runs: a JVM with threads, which can write to nothing but its pipes. */
public final class TranslatorPolicy {
    static final String JDK = "jdk";
    static final String SYSTEM = "system";
    static final String CLASSES = "classes";
    static final String SOURCE = "source";
    /** The number of folders that a program may bring. One that it does not use is empty. */
    static final int SOURCES = 8;

    private static final Limits LIMITS =
            Limits.DEFAULT.with(Limit.WALL_TIME, 180_000).with(Limit.CPU_TIME, 60_000);

    private static final String CALLS = "brk clock_getres clock_gettime clock_nanosleep close execve exit"
            + " exit_group faccessat fstat getcwd getdents64 getegid geteuid getgid getpid gettid getuid lseek madvise mmap"
            + " mprotect munmap newfstatat pread64 read readlinkat restart_syscall rt_sigaction rt_sigprocmask"
            + " rt_sigreturn sched_getaffinity sched_yield set_tid_address sysinfo uname write writev";
    /** The C library's older forms of some of those, which AArch64 lacks. */
    private static final String X86_CALLS = "access lstat readlink stat";

    /** FUTEX_WAIT, _WAKE, _WAIT_BITSET and _WAKE_BITSET, and so nothing with priority inheritance or requeueing. */
    private static final List<Integer> FUTEX_OPERATIONS = List.of(0, 1, 9, 10);
    /** All of the low half but FUTEX_PRIVATE_FLAG and FUTEX_CLOCK_REALTIME. */
    private static final long FUTEX_COMMAND = Condition.LOW_HALF & ~0x180;
    /** The flags of pthread_create: a thread, and so no process and no namespace. */
    private static final long CLONE_A_THREAD = 0x3d0f00;
    /** O_WRONLY, O_RDWR, O_CREAT, O_TRUNC, O_PATH and __O_TMPFILE. */
    private static final long OPEN_FOR_MORE_THAN_READING = 0x600243;

    private static final int ARCH_SET_FS = 0x1002;
    private static final int F_SETFL = 4;
    private static final int ENOSYS = 38;

    private TranslatorPolicy() {}

    /** The bundle on a host of this architecture. It needs neither Go nor Linux. ABI 0 means no Landlock. */
    public static Bundle bundle(Arch arch, int landlockAbi) {
        var stage = new Bundle.Stage(Bundle.Stage.FINAL, List.of(filter(arch)));
        Set<LandlockRight> read = Set.of(LandlockRight.READ_FILE);
        Set<LandlockRight> run = Set.of(LandlockRight.READ_FILE, LandlockRight.EXECUTE);
        Bundle bundle = Confinement.standard(arch, Confinement.usableAbi(landlockAbi), List.of(stage), LIMITS);
        bundle = Confinement.mount(bundle, Confinement.bind("/" + JDK, JDK, RO), run);
        bundle = Confinement.mount(bundle, Confinement.bind(systemFolder(arch), SYSTEM, RO), run);
        bundle = Confinement.mount(bundle, Confinement.bind("/" + CLASSES, CLASSES, NOEXEC, RO), read);
        Set<LandlockRight> search = Set.of(LandlockRight.READ_FILE, LandlockRight.READ_DIR);
        for (int i = 0; i < SOURCES; i++) {
            bundle = Confinement.mount(bundle, Confinement.bind(Request.SOURCE + i, SOURCE + i, NOEXEC, RO), search);
        }
        return bundle;
    }

    /** Where programs of this architecture expect the dynamic loader. */
    static String systemFolder(Arch arch) {
        return arch == Arch.X86_64 ? "/lib64" : "/lib";
    }

    /** The JVM and the C library probe for many calls that they can do without: so ENOSYS. */
    private static BpfProgram filter(Arch arch) {
        Abi abi = arch.nativeAbi();
        FilterBuilder filter = FilterBuilder.withDefault(Action.errno(ENOSYS));
        Confinement.rules(filter, abi, CALLS + " " + X86_CALLS, Action.ALLOW);
        if (arch == Arch.AARCH64) {
            // The JVM does not start without it, and only on x86-64 does the vDSO answer it.
            filter.allow(abi, "getcpu");
        }
        Confinement.rules(filter, abi, "arch_prctl", Action.ALLOW, Condition.intEquals(0, ARCH_SET_FS));
        FUTEX_OPERATIONS.forEach(
                operation -> filter.allow(abi, "futex", Condition.masked(1, FUTEX_COMMAND, operation)));
        filter.allow(abi, "clone", Condition.equalTo(0, CLONE_A_THREAD))
                .allow(abi, "openat", Condition.masked(2, OPEN_FOR_MORE_THAN_READING, 0))
                .allow(abi, "fcntl", new Condition(1, Condition.LOW_HALF, Condition.Comparison.LE, F_SETFL))
                // To read a limit, not to set one.
                .allow(abi, "prlimit64", Condition.equalTo(2, 0));
        return Confinement.filter(filter);
    }
}
