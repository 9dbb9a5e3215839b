package dev.joulebox.playd.api;

import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * What a client's token lets it reach.
 *
 * <p>A session's token is checked again at each use, so a request that began before it ended gains nothing by being slow.
 */
public final class Authority {
    public static final Authority SERVER = new Authority(Optional.empty(), () -> true);

    private final Optional<String> session;
    private final BooleanSupplier valid;

    Authority(Optional<String> session, BooleanSupplier valid) {
        this.session = session;
        this.valid = valid;
    }

    /** The only one that it reaches, unless it reaches the whole server. */
    public Optional<String> session() {
        return session;
    }

    public boolean isValid() {
        return valid.getAsBoolean();
    }

    boolean reaches(String id) {
        return session.map(id::equals).orElse(true) && isValid();
    }

    /** The deed completes "it cannot". */
    public void requireServer(String deed) {
        if (session.isPresent()) {
            throw ProblemDetail.FORBIDDEN.because(
                    "this token is for work in the session '" + session.get() + "', so it cannot " + deed);
        }
    }
}
