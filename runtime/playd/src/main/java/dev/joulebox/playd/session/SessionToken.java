package dev.joulebox.playd.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A token for one session: {@code session.ID.SECRET}. It names its session, and the session keeps its digest, so it works
 * wherever that session is.
 */
final class SessionToken {
    private static final Pattern FORM = Pattern.compile("session\\.([^.]+)\\.[0-9a-f]{64}");
    private static final SecureRandom RANDOM = new SecureRandom();

    private SessionToken() {}

    static String generate(String session) {
        return "session." + session + "." + randomHex(32);
    }

    /** The session that a token claims to be for. */
    static Optional<String> claim(String token) {
        Matcher form = FORM.matcher(token);
        return form.matches() ? Optional.of(form.group(1)) : Optional.empty();
    }

    static boolean matches(String given, String digest) {
        return MessageDigest.isEqual(given.getBytes(UTF_8), digest.getBytes(UTF_8));
    }

    static String randomHex(int bytes) {
        byte[] random = new byte[bytes];
        RANDOM.nextBytes(random);
        return HexFormat.of().formatHex(random);
    }
}
