package dev.joulebox.toolchain;

import static dev.joulebox.policy.Condition.LOW_HALF;
import static dev.joulebox.policy.Condition.equalTo;
import static dev.joulebox.policy.Condition.intEquals;
import static dev.joulebox.policy.Condition.masked;
import static dev.joulebox.toolchain.Feature.FILES;
import static dev.joulebox.toolchain.Feature.FILE_WRITES;

import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.Condition.Comparison;
import dev.joulebox.policy.FilterBuilder;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Everything that a guest's final filter can hold. The compiler's output chooses among these, and cannot add one. */
enum Grant {
    EXIT("exit_group", null, "to exit"),
    WRITE_STREAMS("write", null, "to descriptors 1 and 2"),

    READ_STDIN("read", Feature.STDIN, "from descriptor 0"),
    POLL_STDIN("ppoll", Feature.STDIN, "on one descriptor, so that goroutines run while one waits for input"),
    CLOCK("clock_gettime", Feature.CLOCK, "of the real-time and monotonic clocks"),
    SLEEP("clock_nanosleep", Feature.CLOCK, "until a time on the monotonic clock"),
    RANDOM("getrandom", Feature.RANDOM, "with no flags"),
    PREEMPT("rt_sigreturn", Feature.GOROUTINES, "to return from the signal that preempts goroutines"),
    RELEASE_MEMORY("madvise", Feature.MEMORY_RELEASE, "with MADV_DONTNEED"),

    OPEN("openat", FILES, "for reading"),
    CLOSE("close", FILES, "of open files"),
    READ("read", FILES, "from open files"),
    READ_AT("pread64", FILES, "from open files"),
    SEEK("lseek", FILES, "in open files"),
    STAT("fstat", FILES, "of open files"),
    STAT_PATH("newfstatat", FILES, "of paths"),
    LIST("getdents64", FILES, "of open folders"),
    SYNC("fsync", FILES, "of open files"),
    READLINK("readlinkat", FILES, "of paths"),
    GETCWD("getcwd", FILES, "to name the working directory"),
    CHDIR("chdir", FILES, "to a path"),
    CHDIR_TO_OPEN("fchdir", FILES, "to an open folder"),

    OPEN_TO_WRITE("openat", FILE_WRITES, "for writing and creating, with no set-ID bit"),
    WRITE("write", FILE_WRITES, "to open files"),
    WRITE_AT("pwrite64", FILE_WRITES, "to open files"),
    TRUNCATE("ftruncate", FILE_WRITES, "of open files"),
    TRUNCATE_PATH("truncate", FILE_WRITES, "of paths"),
    MKDIR("mkdirat", FILE_WRITES, "with no set-ID bit"),
    UNLINK("unlinkat", FILE_WRITES, "of files and folders"),
    RENAME("renameat", FILE_WRITES, "of paths"),
    LINK("linkat", FILE_WRITES, "with no flags"),
    SYMLINK("symlinkat", FILE_WRITES, "to make symbolic links"),
    CHMOD("fchmod", FILE_WRITES, "of open files, with no set-ID bit"),
    CHMOD_PATH("fchmodat", FILE_WRITES, "of paths, with no set-ID bit"),
    CHOWN("fchown", FILE_WRITES, "of open files"),
    CHOWN_PATH("fchownat", FILE_WRITES, "of paths"),
    SET_TIMES("utimensat", FILE_WRITES, "of paths");

    private static final int CLOCK_MONOTONIC = 1;
    private static final int TIMER_ABSTIME = 1;
    private static final int MADV_DONTNEED = 4;
    /** The files of a home belong to whoever runs Joulebox, who may be root. */
    private static final long SET_ID_BITS = 06000;
    /** O_NOCTTY, O_NONBLOCK and O_CLOEXEC. */
    private static final long OPEN_ANY = 0x100 | 0x800 | 0x80000;
    /** O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND and O_SYNC; not O_DIRECT, O_PATH or O_TMPFILE. */
    private static final long OPEN_WRITING = 0x3 | 0x40 | 0x80 | 0x200 | 0x400 | 0x101000;

    private final String syscall;
    private final @Nullable Feature feature;
    private final String scope;

    Grant(String syscall, @Nullable Feature feature, String scope) {
        this.syscall = syscall;
        this.feature = feature;
        this.scope = scope;
    }

    String syscall() {
        return syscall;
    }

    /** Empty for what every guest has. */
    Optional<Feature> feature() {
        return Optional.ofNullable(feature);
    }

    String scope() {
        return scope;
    }

    void addTo(FilterBuilder filter, Arch arch) {
        int number = arch.nativeAbi().number(syscall).orElseThrow();
        filter.rule(arch.nativeAbi(), number, Action.ALLOW, conditions(arch));
    }

    private List<Condition> conditions(Arch arch) {
        // O_DIRECTORY and O_NOFOLLOW.
        long reading = OPEN_ANY | (arch == Arch.X86_64 ? 0x30000 : 0xc000);
        return switch (this) {
            case WRITE_STREAMS -> List.of(atLeast(0, 1), atMost(0, 2));
            case READ_STDIN -> List.of(intEquals(0, 0));
            case POLL_STDIN -> List.of(intEquals(1, 1), equalTo(3, 0));
            case CLOCK -> List.of(atMost(0, CLOCK_MONOTONIC));
            case SLEEP -> List.of(intEquals(0, CLOCK_MONOTONIC), intEquals(1, TIMER_ABSTIME));
            case RANDOM -> List.of(intEquals(2, 0));
            case RELEASE_MEMORY -> List.of(intEquals(2, MADV_DONTNEED));
            case OPEN -> List.of(onlyBits(2, reading));
            case OPEN_TO_WRITE -> List.of(onlyBits(2, reading | OPEN_WRITING), masked(3, SET_ID_BITS, 0));
            case CLOSE, READ_AT, SEEK, STAT, LIST, SYNC, CHDIR_TO_OPEN -> List.of(openFile());
            case WRITE, WRITE_AT, TRUNCATE, CHOWN -> List.of(openFile());
            case CHMOD -> List.of(openFile(), masked(1, SET_ID_BITS, 0));
            case MKDIR, CHMOD_PATH -> List.of(masked(2, SET_ID_BITS, 0));
            case LINK -> List.of(intEquals(4, 0));
            // READ keeps descriptor 0, which a program can open as /dev/stdin.
            case EXIT, PREEMPT, READ, STAT_PATH, READLINK, GETCWD, CHDIR -> List.of();
            case TRUNCATE_PATH, UNLINK, RENAME, SYMLINK, CHOWN_PATH, SET_TIMES -> List.of();
        };
    }

    private static Condition openFile() {
        return atLeast(0, 3);
    }

    private static Condition onlyBits(int argument, long bits) {
        return masked(argument, LOW_HALF & ~bits, 0);
    }

    private static Condition atLeast(int argument, int value) {
        return new Condition(argument, LOW_HALF, Comparison.GE, value);
    }

    private static Condition atMost(int argument, int value) {
        return new Condition(argument, LOW_HALF, Comparison.LE, value);
    }
}
