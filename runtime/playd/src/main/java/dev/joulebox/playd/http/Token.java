package dev.joulebox.playd.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.plumbing.AtomicFiles;
import dev.joulebox.plumbing.Digests;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The secret that reaches the whole server. Only its digest is kept, and no message quotes it. */
public final class Token {
    private static final int MIN_LENGTH = 16;
    private static final int MAX_LENGTH = 1024;
    private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(\\S+) *");

    private final byte[] digest;

    private Token(String secret) {
        digest = digest(secret);
    }

    /** The origin names the variable or file for an error. */
    public static Token of(String text, String origin) throws IOException {
        return new Token(checked(text, origin));
    }

    /** The secret in a file, or else in a variable. */
    public static Optional<String> given(Optional<Path> file, Map<String, String> environment, String variable)
            throws IOException {
        if (file.isPresent()) {
            return Optional.of(secretIn(file.get()));
        }
        String text = environment.get(variable);
        return text == null ? Optional.empty() : Optional.of(checked(text, variable));
    }

    private static String checked(String text, String origin) throws IOException {
        String secret = text.strip();
        if (secret.length() < MIN_LENGTH || secret.length() > MAX_LENGTH || !secret.matches("[!-~]*")) {
            throw new IOException(origin + ": a token is one word of " + MIN_LENGTH + " to " + MAX_LENGTH
                    + " ASCII characters; 'openssl rand -hex 32' makes one");
        }
        return secret;
    }

    public static Token read(Path file) throws IOException {
        return new Token(secretIn(file));
    }

    public static String secretIn(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException(file + ": a folder, not a file with a token");
        }
        try (InputStream in = Files.newInputStream(file)) {
            // A token is ASCII, so without the byte order mark and the zeros, UTF-16 reads as UTF-8 does.
            String text = new String(in.readNBytes(8 * MAX_LENGTH), ISO_8859_1)
                    .replaceFirst("^(\\xef\\xbb\\xbf|\\xff\\xfe|\\xfe\\xff)", "")
                    .replace("\0", "");
            return checked(text, file.toString());
        }
    }

    /** Writes a new token to a file that is its owner's alone from the start, and that is whole or absent. */
    public static void generate(Path file) throws IOException {
        byte[] random = new byte[32];
        new SecureRandom().nextBytes(random);
        AtomicFiles.write(
                file,
                AtomicFiles.Kind.PRIVATE,
                AtomicFiles.Content.of(HexFormat.of().formatHex(random) + "\n"));
    }

    /** The secret that a request bears. */
    static Optional<String> borne(List<String> authorizationHeaders) {
        Matcher bearer = BEARER.matcher(authorizationHeaders.size() == 1 ? authorizationHeaders.get(0) : "");
        return bearer.matches() ? Optional.of(bearer.group(1)) : Optional.empty();
    }

    /** Digests are compared, in constant time, so that not even the token's length shows. */
    public boolean is(String secret) {
        return MessageDigest.isEqual(digest, digest(secret));
    }

    private static byte[] digest(String secret) {
        return Digests.sha256().digest(secret.getBytes(UTF_8));
    }
}
