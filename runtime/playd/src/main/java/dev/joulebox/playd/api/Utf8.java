package dev.joulebox.playd.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.Base64;

/** Bytes that are usually text. */
public final class Utf8 {
    private Utf8() {}

    /** Puts the text in the field {@code name}; and if that loses anything, the bytes in {@code nameBase64}. */
    public static ObjectNode put(ObjectNode json, String name, byte[] bytes) {
        json.put(name, new String(bytes, UTF_8));
        return isValid(bytes)
                ? json
                : json.put(name + "Base64", Base64.getEncoder().encodeToString(bytes));
    }

    public static boolean isValid(byte[] bytes) {
        return Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes);
    }

    /** The length without a last character whose remaining bytes are yet to come. */
    public static int wholeLength(byte[] bytes) {
        for (int have = 1; have <= Math.min(3, bytes.length); have++) {
            byte first = bytes[bytes.length - have];
            if (!isContinuation(first)) {
                int needed = Integer.numberOfLeadingZeros(~first & 0xff) - 24;
                return needed > have && needed <= 4 ? bytes.length - have : bytes.length;
            }
        }
        return bytes.length;
    }

    /** How many bytes from an index on are the rest of a character that began before it. */
    static int tornLength(byte[] bytes, int from) {
        int count = 0;
        while (count < 3 && from + count < bytes.length && isContinuation(bytes[from + count])) {
            count++;
        }
        return count;
    }

    private static boolean isContinuation(byte value) {
        return (value & 0xc0) == 0x80;
    }
}
