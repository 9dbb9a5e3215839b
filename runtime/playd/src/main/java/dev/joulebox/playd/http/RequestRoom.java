package dev.joulebox.playd.http;

import dev.joulebox.playd.api.ProblemDetail;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Counts the requests being served. A session's token has a share, so that its holder cannot keep all others out. */
final class RequestRoom {
    private final int total;
    private final int share;
    private final Semaphore free;
    private final Map<String, Integer> held = new HashMap<>();

    RequestRoom(int total, int share) {
        this.total = total;
        this.share = share;
        this.free = new Semaphore(total);
    }

    /** Returns the way out. The session is that of the client's token. */
    synchronized Runnable enter(Optional<String> session) {
        if (session.filter(id -> held.getOrDefault(id, 0) >= share).isPresent()) {
            throw ProblemDetail.OVERLOADED.because("this token has " + share + " requests in progress already");
        } else if (!free.tryAcquire()) {
            throw ProblemDetail.OVERLOADED.because("playd is serving " + total + " requests already");
        }
        session.ifPresent(id -> held.merge(id, 1, Integer::sum));
        return () -> leave(session);
    }

    private synchronized void leave(Optional<String> session) {
        session.ifPresent(id -> held.computeIfPresent(id, (key, count) -> count == 1 ? null : count - 1));
        free.release();
    }

    int taken() {
        return total - free.availablePermits();
    }

    /** Waits until no request is being served, or the time is up. */
    void awaitEmpty(Duration limit) throws InterruptedException {
        if (free.tryAcquire(total, limit.toMillis(), TimeUnit.MILLISECONDS)) {
            free.release(total);
        }
    }
}
