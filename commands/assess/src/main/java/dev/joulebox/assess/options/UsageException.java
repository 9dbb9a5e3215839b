package dev.joulebox.assess.options;

/** Bad usage or input, with a message for the user. The command exits with 2. */
public final class UsageException extends RuntimeException {
    public UsageException(String message) {
        super(message);
    }
}
