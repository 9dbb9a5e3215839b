package dev.joulebox.playd.session;

import java.util.Optional;
import java.util.regex.Pattern;

/** The ids of sessions: 24 random hexadecimal digits, after the name of the replica that made it and a hyphen, if any. */
public final class Ids {
    private static final int RANDOM_BYTES = 12;

    /** An id names a folder and a cgroup, and is part of a URL and of a token. */
    private static final Pattern FORM = Pattern.compile("[0-9a-z][0-9a-z-]{0,87}");

    private Ids() {}

    static String generate(Optional<String> replica) {
        return replica.map(name -> name + "-").orElse("") + SessionToken.randomHex(RANDOM_BYTES);
    }

    public static boolean isValid(String text) {
        return FORM.matcher(text).matches();
    }

    /** Where the session was made. It may have moved since. */
    public static Optional<String> replicaOf(String id) {
        return id.contains("-") ? Optional.of(id.substring(0, id.lastIndexOf('-'))) : Optional.empty();
    }

    /** The session that a token claims to be for. */
    public static Optional<String> claimedBy(String token) {
        return SessionToken.claim(token).filter(Ids::isValid);
    }
}
