package dev.joulebox.playd.session;

import dev.joulebox.playd.limits.SessionLimits;
import dev.joulebox.playd.limits.Watchdog;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads tar's listing of an archive, and adds up what unpacking it would take of a session's limits. A sparse file counts
 * in full. The watch on the session still holds if the listing misleads.
 */
final class UnpackedSize extends OutputStream {
    static final int BLOCK = 4096;

    /** Above any path that can be made, with every byte escaped. */
    private static final int MOST_LINE_BYTES = 32 << 10;

    /** A link's target of this length no longer fits its inode. */
    private static final int LONG_LINK = 60;

    // KIND+MODE UID/GID SIZE DATE TIME "NAME"[ -> "TARGET"]
    private static final Pattern LINE = Pattern.compile(
            "(.)\\S+ +\\S+ +(\\d{1,19})[^\"]*+\"([^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+)\"?(.*)", Pattern.DOTALL);

    private final SessionLimits limits;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final Set<Integer> folders = new HashSet<>();
    private long bytes;
    private long files;

    UnpackedSize(SessionLimits limits) {
        this.limits = limits;
    }

    synchronized Watchdog.Usage total() {
        return new Watchdog.Usage(bytes, files);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    /** Fails once no session could hold it, so that the rest is not decompressed. */
    @Override
    public synchronized void write(byte[] text, int offset, int length) throws IOException {
        for (int i = offset; i < offset + length; i++) {
            if (total().passes(limits)) {
                throw new IOException("the archive is too large");
            } else if (text[i] == '\n') {
                add(line.toString(StandardCharsets.ISO_8859_1));
                line.reset();
            } else if (line.size() < MOST_LINE_BYTES) {
                line.write(text[i]);
            }
        }
    }

    static long inBlocks(long size) {
        return (size + BLOCK - 1) / BLOCK * BLOCK;
    }

    private void add(String entry) {
        Matcher parts = LINE.matcher(entry);
        if (!parts.matches()) {
            return;
        }
        String name = parts.group(3);
        // Tar makes the folders above a member, whether or not the archive has them.
        int end = name.lastIndexOf('/');
        while (end > 0 && folders.add(name.substring(0, end).hashCode())) {
            count(BLOCK);
            end = name.lastIndexOf('/', end - 1);
        }
        // For its entry in a folder, whose blocks may be half empty.
        bytes += 2L * (name.length() - name.lastIndexOf('/') + 12);
        if (parts.group(1).equals("l")) {
            count(parts.group(4).length() >= LONG_LINK ? BLOCK : 0);
        } else if (parts.group(1).equals("d")) {
            if (!name.endsWith("/")) {
                count(BLOCK);
            }
        } else {
            count(inBlocks((long) Math.min(Double.parseDouble(parts.group(2)), (double) limits.diskBytes())));
        }
    }

    private void count(long size) {
        bytes += size;
        files++;
    }
}
