package dev.joulebox.playd.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.playd.api.Sink;
import dev.joulebox.playd.api.Utf8;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/** Keeps one page of a file that is written to it. */
final class FileWindow extends Sink {
    private final long start;
    private final int limit;
    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private long size;

    FileWindow(long start, int limit) {
        this.start = start;
        this.limit = limit;
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        int skipped = (int) Math.min(length, Math.max(0, start - size));
        kept.write(bytes, offset + skipped, Math.min(length - skipped, limit - kept.size()));
        size += length;
    }

    synchronized ObjectNode toJson() {
        byte[] page = kept.toByteArray();
        ObjectNode json = ClientJson.object().put("size", size);
        if (start + page.length < size) {
            page = Arrays.copyOf(page, Utf8.wholeLength(page));
            json.put("nextOffset", start + page.length);
        }
        return Utf8.put(json, "content", page);
    }
}
