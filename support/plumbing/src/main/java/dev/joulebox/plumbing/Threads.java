package dev.joulebox.plumbing;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** Threads of which none keeps the process alive. */
public final class Threads {
    private static final ScheduledThreadPoolExecutor TIMER = new ScheduledThreadPoolExecutor(1, named("timer"));

    static {
        TIMER.setRemoveOnCancelPolicy(true);
    }

    private Threads() {}

    public static ThreadFactory named(String name) {
        return work -> {
            Thread thread = new Thread(work, "joulebox " + name);
            thread.setDaemon(true);
            return thread;
        };
    }

    public static Thread start(String name, Runnable work) {
        Thread thread = named(name).newThread(work);
        thread.start();
        return thread;
    }

    /** The work must not block. */
    public static Future<?> after(Duration delay, Runnable work) {
        return TIMER.schedule(work, delay.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Waits through an interrupt, and leaves it set. */
    public static void join(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    public static InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("it was cancelled");
    }

    /** For work that no interrupt ends, such as a read: an interrupt ends only the wait for it. */
    public static <T> T detached(String name, Callable<T> work) throws IOException {
        FutureTask<T> task = new FutureTask<>(work);
        start(name, task);
        return await(task);
    }

    /** Waits for work that fails only with an {@link IOException}, or by a bug. */
    public static <T> T await(Future<T> future) throws IOException {
        return await(future, IOException.class);
    }

    /** For work that has a failure of its own too. */
    public static <T, X extends Exception> T await(Future<T> future, Class<X> failure) throws IOException, X {
        try {
            return future.get();
        } catch (InterruptedException e) {
            throw interrupted();
        } catch (ExecutionException e) {
            if (failure.isInstance(e.getCause())) {
                throw failure.cast(e.getCause());
            } else if (e.getCause() instanceof IOException cause) {
                throw cause;
            }
            throw new IllegalStateException(e.getCause());
        }
    }
}
