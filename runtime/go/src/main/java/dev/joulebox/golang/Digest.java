package dev.joulebox.golang;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.plumbing.Digests;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.SortedMap;

/** A SHA-256 over a sequence of parts. Each part's length goes in too, so two sequences never run together. */
public final class Digest {
    private final MessageDigest digest = Digests.sha256();

    /** The plain SHA-256 of some bytes, in hexadecimal. */
    public static String of(byte[] bytes) {
        return HexFormat.of().formatHex(Digests.sha256().digest(bytes));
    }

    public Digest add(byte[] part) {
        digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(part.length).array());
        digest.update(part);
        return this;
    }

    public Digest add(String... parts) {
        for (String part : parts) {
            add(part.getBytes(UTF_8));
        }
        return this;
    }

    /** Files by their names. */
    public Digest add(SortedMap<String, byte[]> files) {
        files.forEach((name, content) -> add(name).add(content));
        return this;
    }

    public String hex() {
        return HexFormat.of().formatHex(digest.digest());
    }

    /** Half of {@link #hex}, to name a folder of the cache. */
    public String key() {
        return hex().substring(0, 32);
    }
}
