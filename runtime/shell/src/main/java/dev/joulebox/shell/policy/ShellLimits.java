package dev.joulebox.shell.policy;

import dev.joulebox.sandbox.Limit;
import dev.joulebox.sandbox.Limits;
import dev.joulebox.toolchain.BuildOptions;

/**
 * What the kernel and the launcher hold a shell and its guests to. Time is not among these: whoever runs the shell keeps
 * it, so that a timeout makes no new policy revision.
 */
public record ShellLimits(int processes, long memoryBytes, long fileBytes, long outputBytes) {
    public static final ShellLimits DEFAULT = new ShellLimits(128, 1L << 30, 1L << 30, 16L << 20);

    /** Go reserves this much address space at start, and uses little of it. */
    private static final long RESERVED_BYTES = 2L << 30;

    /** For output that may be on its way to a file. */
    public ShellLimits toFile() {
        return withOutputBytes(fileBytes);
    }

    public ShellLimits withOutputBytes(long value) {
        return new ShellLimits(processes, memoryBytes, fileBytes, value);
    }

    /** For the programs of the shell's root. Those on memory are for one process, and leave room for a limit on all. */
    public Limits forTools() {
        return forGuests()
                .limits()
                .with(Limit.PROCESSES, processes)
                .with(Limit.DATA_SIZE, 2 * memoryBytes)
                .with(Limit.ADDRESS_SPACE, 2 * memoryBytes + RESERVED_BYTES);
    }

    public BuildOptions forGuests() {
        return BuildOptions.DEFAULT
                .withExplained(false)
                .withSharedTmp()
                .withMemoryBytes(memoryBytes / 2)
                .withLimits(Limits.DEFAULT
                        .without(Limit.WALL_TIME)
                        .without(Limit.CPU_TIME)
                        .with(Limit.OUTPUT_SIZE, outputBytes)
                        .with(Limit.FILE_SIZE, fileBytes));
    }
}
