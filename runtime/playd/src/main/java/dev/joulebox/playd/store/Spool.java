package dev.joulebox.playd.store;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Puts what a client sends in a file of the supervisor's own. */
public final class Spool {
    private Spool() {}

    /** Returns the size, and stops reading once that is past the limit. */
    public static long store(InputStream content, Path file, long mostBytes) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            return copy(content, out, mostBytes);
        }
    }

    /** The same, to a stream. */
    public static long copy(InputStream content, OutputStream out, long mostBytes) throws IOException {
        byte[] buffer = new byte[1 << 16];
        long size = 0;
        for (int count; size <= mostBytes && (count = content.read(buffer)) >= 0; size += count) {
            out.write(buffer, 0, count);
        }
        return size;
    }
}
