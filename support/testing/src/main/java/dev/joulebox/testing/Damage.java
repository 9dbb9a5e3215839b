package dev.joulebox.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;

/** What can happen to a file. */
public enum Damage {
    DELETED,
    EMPTIED,
    TRUNCATED,
    /** Other bytes of the same length. */
    OVERWRITTEN,
    /** The same with the file's time kept, as by a failing disk. */
    ROTTEN;

    public void to(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        FileTime time = Files.getLastModifiedTime(file);
        if (this == DELETED) {
            Files.delete(file);
            return;
        }
        for (int i = 0; i < bytes.length && (this == OVERWRITTEN || this == ROTTEN); i++) {
            bytes[i] ^= 0x55;
        }
        int length = this == EMPTIED ? 0 : this == TRUNCATED ? bytes.length / 2 : bytes.length;
        boolean unused = file.toFile().setWritable(true);
        Files.write(file, Arrays.copyOf(bytes, length));
        // A file's clock is too coarse to tell a write that follows at once.
        Files.setLastModifiedTime(
                file, this == ROTTEN ? time : FileTime.from(time.toInstant().plusSeconds(1)));
    }
}
