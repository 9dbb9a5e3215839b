package dev.joulebox.toolchain;

import dev.joulebox.policy.BpfProgram;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Writes a guest's filter and memory sizes into its {@code Config}, in the overlay's {@code internal/guest}. */
final class GuestConfig {
    static final String SYMBOL = "internal/guest.Config";
    /** Five words, and room for 512 instructions. */
    static final int BYTES = (5 + 512) * 8;

    private static final long MAGIC = 0x786f62656c756f6aL;
    /** The user and group that the launcher gives a program in its namespace. */
    private static final int INSIDE_ID = 1000;

    private GuestConfig() {}

    static void apply(byte[] file, LinkedProgram program, BpfProgram filter, MemoryLayout memory)
            throws IOException, RejectedException {
        ByteBuffer.wrap(file, program.offsetOf(SYMBOL, BYTES), BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(MAGIC)
                .putLong(memory.heap(program.staticBytes()))
                .putLong(memory.metadata())
                .putInt(INSIDE_ID)
                .putInt(INSIDE_ID)
                .putLong(filter.instructions().size())
                .put(filter.bytes());
    }
}
