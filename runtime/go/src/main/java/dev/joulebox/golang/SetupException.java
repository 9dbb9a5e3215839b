package dev.joulebox.golang;

import java.io.IOException;

/** Something that Joulebox needs is missing or broken. The message is for the user, and says what to do. */
public final class SetupException extends IOException {
    public SetupException(String message) {
        super(message);
    }

    public SetupException(String message, Throwable cause) {
        super(message, cause);
    }
}
