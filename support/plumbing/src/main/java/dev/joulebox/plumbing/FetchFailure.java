package dev.joulebox.plumbing;

import java.time.Duration;

/** One attempt on one address failed. */
public final class FetchFailure extends Exception {
    private final boolean passing;
    private final Duration retryAfter;

    private FetchFailure(String message, boolean passing, Duration retryAfter) {
        super(message);
        this.passing = passing;
        this.retryAfter = retryAfter;
    }

    /** Another attempt may go better. */
    public static FetchFailure passing(String message) {
        return passing(message, Duration.ZERO);
    }

    static FetchFailure passing(String message, Duration retryAfter) {
        return new FetchFailure(message, true, retryAfter);
    }

    /** Another attempt would go the same way. */
    public static FetchFailure lasting(String message) {
        return new FetchFailure(message, false, Duration.ZERO);
    }

    boolean isPassing() {
        return passing;
    }

    Duration retryAfter() {
        return retryAfter;
    }
}
