package dev.joulebox.shell.policy;

import static dev.joulebox.policy.Condition.intEquals;
import static dev.joulebox.policy.Condition.masked;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.sandbox.Confinement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The seccomp filter of the shell and all that it starts. These are the host's own programs, which probe for calls that
 * they can do without, so an unlisted call fails with ENOSYS. A call through a foreign ABI kills.
 */
final class ShellFilter {
    private static final String PROCESSES = "execve exit exit_group fork getpgid getpgrp getpid getppid getsid gettid"
            + " restart_syscall sched_getaffinity sched_yield set_tid_address setpgid setsid vfork wait4 waitid";
    private static final String SIGNALS =
            "alarm kill pause rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend sigaltstack tgkill";
    private static final String MEMORY = "brk mprotect mremap munmap";
    private static final String FACTS = "clock_getres clock_gettime getegid geteuid getgid getgroups getrandom"
            + " getresgid getresuid getrusage gettimeofday getuid sysinfo time times uname";
    private static final String WAITING = "nanosleep poll ppoll pselect6 select timer_delete timer_settime";
    private static final String DESCRIPTORS = "close dup dup2 dup3 fdatasync fstat fstatfs fsync ftruncate getdents64"
            + " lseek pipe pread64 pwrite64 read readv write writev";
    private static final String PATHS = "access chdir chown faccessat faccessat2 fchdir fchown fchownat getcwd lchown"
            + " link linkat lstat newfstatat readlink readlinkat rename renameat renameat2 rmdir stat statfs statx"
            + " symlink symlinkat umask unlink unlinkat utimensat";

    /** Each call that sets a file's mode, with the index of that argument. */
    private static final Map<String, Integer> MODES = Map.of(
            "chmod", 1, "creat", 1, "fchmod", 1, "fchmodat", 2, "mkdir", 1, "mkdirat", 2, "open", 2, "openat", 3);

    private static final int SET_ID_BITS = 06000;
    private static final int TYPE_BITS = 0170000;
    private static final int FIFO = 0010000;

    /**
     * The exit signal, and CLONE_VM, _FS, _FILES, _SIGHAND, _VFORK, _THREAD, _SYSVSEM, _SETTLS and the three for thread
     * ids. So no namespace, and no CLONE_UNTRACED, with which a program could shed the launcher.
     */
    private static final long CLONE_FLAGS = 0x013d4f7f;

    /** TCGETS and the three TCSETS, their termios2 forms, the foreground group and the window's size. */
    private static final int[] TERMINAL_REQUESTS = {
        0x5401, 0x5402, 0x5403, 0x5404, 0x802c542a, 0x402c542b, 0x402c542c, 0x402c542d, 0x540f, 0x5410, 0x5413, 0x5414
    };

    private static final int ONLY_ID = 1000;

    /** 32 KiB, or the largest page. */
    private static final int WAL_REGION_BYTES = 64 << 10;

    /** The call returns 0, and does not enter the kernel. */
    private static final Action NOTHING_TO_DO = Action.errno(0);

    private static final Action EPERM = Action.errno(1);
    private static final Action EINVAL = Action.errno(22);
    private static final Action ENOTTY = Action.errno(25);
    private static final Action ENOSYS = Action.errno(38);
    private static final Action ENOTSOCK = Action.errno(88);
    private static final Action ENOTSUP = Action.errno(95);
    private static final Action EAFNOSUPPORT = Action.errno(97);

    private static final Map<Arch, BpfProgram> BUILT = new ConcurrentHashMap<>();

    private final Abi abi;
    private final FilterBuilder filter = FilterBuilder.withDefault(ENOSYS);

    private ShellFilter(Abi abi) {
        this.abi = abi;
    }

    static BpfProgram of(Arch arch) {
        return BUILT.computeIfAbsent(arch, ShellFilter::build);
    }

    private static BpfProgram build(Arch arch) {
        ShellFilter rules = new ShellFilter(arch.nativeAbi());
        rules.each(String.join(" ", PROCESSES, SIGNALS, MEMORY, FACTS, WAITING, DESCRIPTORS, PATHS), Action.ALLOW);
        rules.processes();
        rules.memory();
        rules.files();
        return Confinement.filter(rules.filter);
    }

    private void processes() {
        only("clone", EPERM, masked(0, ~CLONE_FLAGS, 0));
        each("unshare setns", EPERM);
        // FUTEX_WAIT, _WAKE and their BITSET forms, private or not: no priority inheritance and no requeueing.
        oneOf("futex", ENOSYS, 1, 0x7f, 0, 1, 9, 10);
        // The real-time and monotonic clocks, and so no CPU timers.
        oneOf("clock_nanosleep", EINVAL, 0, Condition.LOW_HALF, 0, 1);
        oneOf("timer_create", EINVAL, 0, Condition.LOW_HALF, 0, 1);
        only("setitimer", EINVAL, intEquals(0, 0));
        // ARCH_SET_FS.
        only("arch_prctl", EINVAL, intEquals(0, 0x1002));
        each("prctl", EINVAL);
        // make has posix_spawn reset each child's ids. A sandbox has one user and one group, so there is nothing to do.
        each("setresuid setresgid", NOTHING_TO_DO, intEquals(0, -1), intEquals(1, ONLY_ID), intEquals(2, -1));
        // RLIMIT_CORE can be read but not set: at any value but the launcher's, a crash reaches core_pattern's pipe.
        each("prlimit64", Action.ALLOW, Condition.equalTo(2, 0));
        only("prlimit64", EPERM, new Condition(1, Condition.LOW_HALF, Condition.Comparison.NE, 4));
        each("socket socketpair", EAFNOSUPPORT);
        // At any other answer, bash takes its input for a network connection and reads ~/.bashrc.
        each("getpeername", ENOTSOCK);
    }

    private void memory() {
        // MAP_PRIVATE, without _GROWSDOWN or _HUGETLB: the memory that RLIMIT_DATA counts.
        each("mmap", Action.ALLOW, masked(3, 0x4010f, 0x2));
        // SQLite opens a database in WAL mode only if it can map its index so: MAP_SHARED alone, to read and write.
        Condition oneRegion = new Condition(1, -1L, Condition.Comparison.LE, WAL_REGION_BYTES);
        each("mmap", Action.ALLOW, oneRegion, masked(2, ~0x3L, 0), Condition.equalTo(3, 0x1));
        each("mmap", EINVAL);
        // MADV_DONTNEED and MADV_FREE.
        oneOf("madvise", EINVAL, 2, Condition.LOW_HALF, 4, 8);
    }

    private void files() {
        // A home's files belong to the caller, who may be root.
        MODES.forEach((name, index) -> only(name, EPERM, masked(index, SET_ID_BITS, 0)));
        only("mknodat", EPERM, masked(2, TYPE_BITS | SET_ID_BITS, FIFO));
        // Not O_NOTIFICATION_PIPE.
        only("pipe2", EINVAL, masked(1, 0x80, 0));
        // F_DUPFD, the flags, POSIX locks and F_DUPFD_CLOEXEC.
        oneOf("fcntl", EINVAL, 1, Condition.LOW_HALF, 0, 1, 2, 3, 4, 5, 6, 7, 1030);
        oneOf("ioctl", ENOTTY, 1, Condition.LOW_HALF, TERMINAL_REQUESTS);
        for (String verb : List.of("get", "set", "list", "remove")) {
            each(verb + "xattr l" + verb + "xattr f" + verb + "xattr", ENOTSUP);
        }
    }

    private void only(String name, Action otherwise, Condition condition) {
        each(name, Action.ALLOW, condition);
        each(name, otherwise);
    }

    private void oneOf(String name, Action otherwise, int index, long mask, int... values) {
        for (int value : values) {
            each(name, Action.ALLOW, masked(index, mask, Integer.toUnsignedLong(value)));
        }
        each(name, otherwise);
    }

    private void each(String names, Action action, Condition... conditions) {
        Confinement.rules(filter, abi, names, action, conditions);
    }
}
