package dev.joulebox.playd;

import java.io.IOException;

/** A request that cannot be met because of what a session holds. The message is for the user. */
public final class SessionException extends IOException {
    public enum Reason {
        /** The file, or the session itself. */
        NOT_FOUND,
        REFUSED,
        /** Something is in the way. */
        CONFLICT,
        DISK_LIMIT,
        /** It is on its way to another replica. */
        MOVING,
        /** The same, and a part of the work may have been done. */
        INTERRUPTED
    }

    private final Reason reason;

    public SessionException(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
