package dev.joulebox.playd.limits;

/** There is no room for the request now. Nothing of it was done, and it can be tried again. */
public final class OverloadException extends Exception {
    OverloadException(String message) {
        super(message);
    }
}
