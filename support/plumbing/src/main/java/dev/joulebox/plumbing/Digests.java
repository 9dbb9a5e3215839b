package dev.joulebox.plumbing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;

/** Revisions, written as {@code sha256:} and 64 hexadecimal digits. */
public final class Digests {
    private static final Pattern WRITTEN = Pattern.compile("(?i)sha256:[0-9a-f]{64}");

    private Digests() {}

    public static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java platform has SHA-256", e);
        }
    }

    public static String name(MessageDigest sha256) {
        return "sha256:" + HexFormat.of().formatHex(sha256.digest());
    }

    public static String of(String text) {
        MessageDigest sha = sha256();
        sha.update(text.getBytes(UTF_8));
        return name(sha);
    }

    /**
     * Reads one that a person typed.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public static String parse(String text) {
        if (!WRITTEN.matcher(text).matches()) {
            throw new IllegalArgumentException(Text.quote(text) + " is not sha256: and 64 hexadecimal digits");
        }
        return text.toLowerCase(Locale.ROOT);
    }
}
