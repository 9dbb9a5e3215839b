package dev.joulebox.analyzer.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** A small bbolt database, which is what Trivy reads. Each bucket must fit one page. */
final class BoltFile {
    private static final int PAGE = 4096;
    private static final int MAX_PAGES = 64;
    private static final int HEADER = 16;
    private static final int ELEMENT = 16;
    private static final int LEAF = 0x02;
    private static final int META = 0x04;
    private static final int FREELIST = 0x10;
    private static final int FREELIST_PAGE = 2;

    private final ByteBuffer file = ByteBuffer.allocate(PAGE * MAX_PAGES).order(ByteOrder.nativeOrder());
    private int pages = FREELIST_PAGE + 1;

    private BoltFile() {}

    /** A value is text, or another map for a bucket. */
    static byte[] of(Map<String, ?> buckets) {
        BoltFile bolt = new BoltFile();
        int root = bolt.bucket(buckets);
        bolt.page(FREELIST_PAGE, FREELIST, 0);
        bolt.meta(0, root);
        bolt.meta(1, root);
        return Arrays.copyOf(bolt.file.array(), bolt.pages * PAGE);
    }

    private int bucket(Map<?, ?> entries) {
        int id = pages++;
        page(id, LEAF, entries.size());
        int element = id * PAGE + HEADER;
        int data = element + entries.size() * ELEMENT;
        for (Map.Entry<Object, Object> entry : new TreeMap<Object, Object>(entries).entrySet()) {
            byte[] key = entry.getKey().toString().getBytes(UTF_8);
            byte[] value = entry.getValue() instanceof Map<?, ?> inner
                    ? ByteBuffer.allocate(16)
                            .order(file.order())
                            .putLong(bucket(inner))
                            .array()
                    : entry.getValue().toString().getBytes(UTF_8);
            file.position(element)
                    .putInt(entry.getValue() instanceof Map ? 1 : 0)
                    .putInt(data - element)
                    .putInt(key.length)
                    .putInt(value.length);
            data = file.position(data).put(key).put(value).position();
            element += ELEMENT;
        }
        return id;
    }

    private void meta(int id, int root) {
        page(id, META, 0);
        int start = file.position();
        file.putInt(0xED0CDAED).putInt(2).putInt(PAGE).putInt(0); // magic, version, page size, flags
        file.putLong(root).putLong(0).putLong(FREELIST_PAGE).putLong(pages).putLong(id);
        long fnv = 0xcbf29ce484222325L;
        for (int at = start; at < file.position(); at++) {
            fnv = (fnv ^ (file.get(at) & 0xff)) * 0x100000001b3L;
        }
        file.putLong(fnv);
    }

    private void page(int id, int flags, int count) {
        file.position(id * PAGE)
                .putLong(id)
                .putShort((short) flags)
                .putShort((short) count)
                .putInt(0);
    }
}
