package dev.joulebox.policy;

/** A policy that cannot be read or built. The message is for the user: it names the file, the place and the cause. */
public final class PolicyException extends Exception {
    public PolicyException(String message) {
        super(message);
    }

    public PolicyException(String message, Throwable cause) {
        super(message, cause);
    }

    /** The same failure, with the file or place that holds it in front. */
    public PolicyException in(String place) {
        return new PolicyException(place + ": " + getMessage(), this);
    }
}
