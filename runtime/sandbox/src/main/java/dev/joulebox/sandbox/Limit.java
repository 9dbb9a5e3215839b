package dev.joulebox.sandbox;

import java.util.Arrays;
import java.util.Optional;

/** What the launcher can bound. */
public enum Limit {
    /** Milliseconds from launch to end. */
    WALL_TIME("wallTimeMillis"),
    /** Milliseconds of processor time, for each process. */
    CPU_TIME("cpuTimeMillis"),
    /** Bytes written to standard output and standard error together. */
    OUTPUT_SIZE("outputBytes"),
    /** Bytes in any one file. */
    FILE_SIZE("fileSizeBytes"),
    /** Descriptors of each process. */
    OPEN_FILES("openFiles"),
    /** Bytes of virtual memory of each process. */
    ADDRESS_SPACE("addressSpaceBytes"),
    /** Bytes of private writable memory of each process. */
    DATA_SIZE("dataBytes"),
    /** Processes and threads in the sandbox. */
    PROCESSES("processes");

    private final String key;

    Limit(String key) {
        this.key = key;
    }

    /** Its name in a bundle's {@code limits}. */
    public String key() {
        return key;
    }

    static Optional<Limit> withKey(String key) {
        return Arrays.stream(values()).filter(limit -> limit.key.equals(key)).findFirst();
    }
}
