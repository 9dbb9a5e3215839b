package dev.joulebox.toolchain;

/**
 * How a guest's memory limit divides its address space. The guest's runtime keeps to the heap; the kernel holds the
 * whole process to {@link #addressSpace}.
 */
record MemoryLayout(long limit) {
    static final long MIB = 1 << 20;
    static final long SMALLEST = 16 * MIB;
    static final long LARGEST = 64 * 1024 * MIB;

    /** The runtime's heap grows in steps of this size. */
    private static final long CHUNK = 4 * MIB;
    /** Code and static data up to this are not charged to the heap. crypto/rand alone declares 32 MiB. */
    private static final long STATIC_ALLOWANCE = 64 * MIB;
    /** The page allocator's tables, the thread's stack and the vDSO. */
    private static final long FIXED = 16 * MIB;

    /** For the collector's own records. */
    long metadata() {
        return 16 * MIB + limit / 4;
    }

    long addressSpace() {
        return limit + metadata() + STATIC_ALLOWANCE + FIXED;
    }

    long heap(long staticBytes) throws RejectedException {
        long heap = (limit - Math.max(0, staticBytes - STATIC_ALLOWANCE)) / CHUNK * CHUNK;
        if (heap < 2 * CHUNK) {
            throw new RejectedException(
                    RejectedException.Kind.TOO_LARGE,
                    "the program's code and global variables take " + staticBytes / MIB
                            + " MiB, which leaves no heap within the memory limit of " + limit / MIB
                            + " MiB; make them smaller, or raise --memory");
        }
        return heap;
    }
}
