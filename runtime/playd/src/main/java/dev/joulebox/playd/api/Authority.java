package dev.joulebox.playd.api;

import java.util.Optional;

/**
 * What a client's token lets it reach.
 *
 * @param session the only one, unless it reaches the whole server
 */
public record Authority(Optional<String> session) {
    public static final Authority SERVER = new Authority(Optional.empty());

    public boolean reaches(String id) {
        return session.map(id::equals).orElse(true);
    }

    /** The deed completes "it cannot". */
    public void requireServer(String deed) {
        if (session.isPresent()) {
            throw ProblemDetail.FORBIDDEN.because(
                    "this token is for work in the session '" + session.get() + "', so it cannot " + deed);
        }
    }
}
