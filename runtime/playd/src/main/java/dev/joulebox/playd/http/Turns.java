package dev.joulebox.playd.http;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;

/** Lets a few requests go on at once, in the order in which they came. One that waits holds no thread. Thread-safe. */
final class Turns {
    interface Waiter {
        /** It must run {@code leave}, once. */
        void proceed(Duration waited, Runnable leave);
    }

    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private int free;

    Turns(int places) {
        free = places;
    }

    /** The waiter proceeds on this thread if there is a place, and otherwise later, on one of {@code threads}. */
    void take(Executor threads, Waiter waiter) {
        long came = System.nanoTime();
        Runnable turn = () -> waiter.proceed(Duration.ofNanos(System.nanoTime() - came), this::leave);
        synchronized (this) {
            if (free == 0) {
                waiting.add(() -> threads.execute(turn));
                return;
            }
            free--;
        }
        turn.run();
    }

    private void leave() {
        Runnable next;
        synchronized (this) {
            next = waiting.poll();
            if (next == null) {
                free++;
                return;
            }
        }
        next.run();
    }
}
