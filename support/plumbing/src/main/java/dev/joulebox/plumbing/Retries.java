package dev.joulebox.plumbing;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/**
 * How often a fetch is tried again after a failure that may pass.
 *
 * @param backoff the first wait, which then doubles. A server's {@code Retry-After} lengthens it
 */
public record Retries(int count, Duration backoff) {
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);
    private static final int MAX_DOUBLINGS = 10;

    /** One try. Only a {@link FetchFailure} leads to another. */
    @FunctionalInterface
    public interface Attempt<T> {
        T run() throws FetchFailure;
    }

    /** The listener hears of each failure that is followed by another attempt. */
    public <T> T run(Attempt<T> attempt, Consumer<FetchFailure> listener) throws FetchFailure {
        RetryPolicy<T> policy = RetryPolicy.<T>builder()
                .handleIf(thrown -> thrown instanceof FetchFailure failure
                        && failure.isPassing()
                        && failure.retryAfter().compareTo(LONGEST_WAIT) <= 0)
                .withMaxRetries(count)
                .withDelayFn(last -> waitAfter(last.getAttemptCount(), last.getLastException()))
                .onRetryScheduled(event -> listener.accept((FetchFailure) event.getLastException()))
                .build();
        try {
            return Failsafe.with(policy).get(attempt::run);
        } catch (FailsafeException e) {
            throw e.getCause() instanceof FetchFailure failure ? failure : FetchFailure.lasting("interrupted");
        }
    }

    private Duration waitAfter(int attempts, FetchFailure failure) {
        Duration doubled = backoff.multipliedBy(1L << Math.min(attempts - 1, MAX_DOUBLINGS));
        return Collections.min(List.of(LONGEST_WAIT, Collections.max(List.of(doubled, failure.retryAfter()))));
    }
}
