package dev.joulebox.playd.limits;

import dev.joulebox.shell.policy.ShellLimits;

/**
 * What one session may take.
 *
 * @param processes processes and threads, of all its runs together
 * @param memoryBytes of all its runs together. Half of it is the heap of any one guest
 * @param diskBytes in its home and its {@code /tmp}
 * @param files files, folders and links there
 * @param outputBytes of one run, both streams together
 */
public record SessionLimits(
        int processes, long memoryBytes, long diskBytes, long files, long outputBytes, int concurrentRuns) {
    public static final SessionLimits DEFAULT = new SessionLimits(
            ShellLimits.DEFAULT.processes(),
            ShellLimits.DEFAULT.memoryBytes(),
            ShellLimits.DEFAULT.fileBytes(),
            100_000,
            ShellLimits.DEFAULT.outputBytes(),
            4);

    public SessionLimits {
        if (processes < 16) {
            throw new IllegalArgumentException("a session needs at least 16 processes");
        }
        if (memoryBytes < 64L << 20 || memoryBytes > 128L << 30) {
            throw new IllegalArgumentException("a session's memory must be between 64 MiB and 128 GiB");
        }
        if (diskBytes < 1L << 20 || files < 16) {
            throw new IllegalArgumentException("a session needs at least 1 MiB of disk, and 16 files");
        }
        if (outputBytes < 1 || concurrentRuns < 1) {
            throw new IllegalArgumentException("the limits of output and of concurrent runs must be above zero");
        }
    }

    /** Of the runs that have ended, together. */
    public long keptOutputBytes() {
        return 2 * outputBytes;
    }

    /** The most that a tar of a full session takes: its files, their headers, and its runs with their output. */
    public long archiveBytes() {
        return diskBytes + files * 4096 + keptOutputBytes() + concurrentRuns * outputBytes + (16 << 20);
    }

    /** The part that the kernel enforces on each of the session's shells. */
    public ShellLimits forShell() {
        return new ShellLimits(processes, memoryBytes, diskBytes, outputBytes);
    }
}
