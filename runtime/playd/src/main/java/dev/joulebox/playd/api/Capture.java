package dev.joulebox.playd.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/** Keeps a stream's start and end: the first error is in the one, and the summary in the other. */
final class Capture extends Sink {
    private final int headLimit;
    private final int tailLimit;
    private final ByteArrayOutputStream head = new ByteArrayOutputStream();
    private final ByteArrayOutputStream tail = new ByteArrayOutputStream();
    private long total;

    Capture(int limit) {
        headLimit = limit / 2;
        tailLimit = limit - headLimit;
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        total += length;
        int first = Math.min(length, headLimit - head.size());
        head.write(bytes, offset, first);
        tail.write(bytes, offset + first, length - first);
        if (tail.size() > 2 * tailLimit) {
            byte[] all = tail.toByteArray();
            tail.reset();
            tail.write(all, all.length - tailLimit, tailLimit);
        }
    }

    /** With at most {@code limit} bytes, which may be fewer than were kept. */
    synchronized void putInto(ObjectNode json, String name, int limit) {
        byte[] kept = join(head.toByteArray(), tail.toByteArray());
        int most = Math.min(limit, headLimit + tailLimit);
        if (total <= most) {
            Utf8.put(json, name, kept);
            return;
        }
        byte[] start = Arrays.copyOf(kept, most / 2);
        start = Arrays.copyOf(start, Utf8.wholeLength(start));
        int from = kept.length - (most - most / 2);
        byte[] end = Arrays.copyOfRange(kept, from + Utf8.tornLength(kept, from), kept.length);
        long omitted = total - start.length - end.length;
        Utf8.put(json, name, join(start, ("\n[" + omitted + " bytes omitted]\n").getBytes(UTF_8), end));
        json.put(name + "OmittedBytes", omitted);
    }

    private static byte[] join(byte[]... parts) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(joined::writeBytes);
        return joined.toByteArray();
    }
}
