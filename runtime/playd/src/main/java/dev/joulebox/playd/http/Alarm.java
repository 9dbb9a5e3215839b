package dev.joulebox.playd.http;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Ends a thread's wait for a slow client. The JDK's server has no timeout for one read or write, but it blocks in
 * socket channels, which an interrupt closes. No interrupt outlives {@link #disarm}, so none reaches a file's channel.
 */
final class Alarm {
    private final Thread thread = Thread.currentThread();
    private @Nullable Future<?> scheduled;
    private boolean rang;

    synchronized void arm(ScheduledExecutorService clock, long nanos) {
        scheduled = clock.schedule(this::ring, nanos, TimeUnit.NANOSECONDS);
    }

    /** To be called by the thread that made the alarm. */
    synchronized void disarm() {
        if (scheduled != null) {
            scheduled.cancel(false);
            scheduled = null;
            if (rang) {
                Thread.interrupted();
            }
        }
    }

    private synchronized void ring() {
        if (scheduled != null) {
            rang = true;
            thread.interrupt();
        }
    }
}
