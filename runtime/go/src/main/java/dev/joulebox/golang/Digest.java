package dev.joulebox.golang;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.SortedMap;

/** A SHA-256 over a sequence of parts. Each part's length goes in too, so two sequences never run together. */
public final class Digest {
    private final MessageDigest digest = sha256();

    /** The plain SHA-256 of some bytes, in hexadecimal. */
    public static String of(byte[] bytes) {
        return HexFormat.of().formatHex(sha256().digest(bytes));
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

    static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every Java platform has SHA-256", e);
        }
    }
}
