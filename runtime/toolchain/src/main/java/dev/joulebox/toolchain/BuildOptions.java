package dev.joulebox.toolchain;

import dev.joulebox.sandbox.Limits;
import java.util.Optional;
import java.util.Set;

/**
 * What a caller chooses about a guest. Start from {@link #DEFAULT}.
 *
 * @param denied a program that needs one of these is rejected
 * @param memoryBytes for the heap and the goroutines' stacks
 * @param limits go into the bundle, with an address space that follows from {@code memoryBytes}
 * @param tests builds the package's tests, as {@code go test -c} does
 * @param explained traces each {@link Reason} back to the program's own code, which slows the linker. Without it a
 *     chain has only its last link
 * @param sharedTmp {@code /tmp} is a folder of the host, the launch's {@link Guest#TMP_CONTENT}, and not the guest's own
 */
public record BuildOptions(
        Set<Feature> denied,
        long memoryBytes,
        Limits limits,
        boolean tests,
        boolean explained,
        Optional<SupportLibrary> support,
        boolean sharedTmp) {
    public static final BuildOptions DEFAULT =
            new BuildOptions(Set.of(), 512 * MemoryLayout.MIB, Limits.DEFAULT, false, true, Optional.empty(), false);

    public BuildOptions {
        denied = Set.copyOf(denied);
        if (memoryBytes < MemoryLayout.SMALLEST || memoryBytes > MemoryLayout.LARGEST) {
            throw new IllegalArgumentException("the memory limit must be between 16 MiB and 64 GiB");
        }
    }

    public BuildOptions withDenied(Set<Feature> value) {
        return new BuildOptions(value, memoryBytes, limits, tests, explained, support, sharedTmp);
    }

    public BuildOptions withMemoryBytes(long value) {
        return new BuildOptions(denied, value, limits, tests, explained, support, sharedTmp);
    }

    public BuildOptions withLimits(Limits value) {
        return new BuildOptions(denied, memoryBytes, value, tests, explained, support, sharedTmp);
    }

    public BuildOptions withTests(boolean value) {
        return new BuildOptions(denied, memoryBytes, limits, value, explained, support, sharedTmp);
    }

    public BuildOptions withExplained(boolean value) {
        return new BuildOptions(denied, memoryBytes, limits, tests, value, support, sharedTmp);
    }

    public BuildOptions withSupport(SupportLibrary value) {
        return new BuildOptions(denied, memoryBytes, limits, tests, explained, Optional.of(value), sharedTmp);
    }

    public BuildOptions withSharedTmp() {
        return new BuildOptions(denied, memoryBytes, limits, tests, explained, support, true);
    }
}
