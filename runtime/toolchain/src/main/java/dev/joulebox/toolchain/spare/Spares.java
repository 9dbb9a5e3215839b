package dev.joulebox.toolchain.spare;

import dev.joulebox.plumbing.Threads;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Keeps sandboxes ready, of the kinds that builds have lately asked for. Each serves one step of one build, and is told
 * nothing of any other. They are started only while no step is under way, so a busy compiler does no more work than one
 * that keeps none. None is kept before {@link #keep}. Threads may share one.
 */
public final class Spares {
    /** Bounds the memory that is held. Those that were asked for longest ago make room. */
    static final int MOST_KINDS = 6;

    private static final Duration BETWEEN_CHECKS = Duration.ofSeconds(1);

    /** Equal kinds give sandboxes that can stand in for each other. */
    public interface Kind {
        /** How many a usual build takes. */
        default int count() {
            return 1;
        }

        /** Differs whenever a sandbox that was started earlier would not see what a new one would. */
        Object state() throws IOException;

        Spare start() throws IOException;
    }

    /** One step of a build, which starts a sandbox of its own if it is given none. */
    public interface Step<T> {
        T in(Optional<Spare> spare) throws IOException;
    }

    /** Ends the keeping, and with it every sandbox that waits. */
    public interface Keeping extends AutoCloseable {
        @Override
        void close();
    }

    /**
     * When sandboxes come and go.
     *
     * @param quiet how long after a step they are started; the next step of its build, or the guest, comes sooner
     * @param oldest the age at which one is replaced, since its time limit runs while it waits
     * @param wanted how long after its last use a kind is kept, and how long one that failed to start is left alone
     */
    record Times(Duration quiet, Duration oldest, Duration wanted) {}

    record Ready(Spare spare, Object state, long expires) {
        boolean fits(Kind kind) {
            try {
                return spare.isWaiting() && System.nanoTime() - expires < 0 && state.equals(kind.state());
            } catch (IOException e) {
                return false;
            }
        }
    }

    static final class Stock {
        final Deque<Ready> ready = new ArrayDeque<>();
        long expires;
        boolean failed;
    }

    private final Times times;
    final Map<Kind, Stock> stocks = new LinkedHashMap<>(MOST_KINDS, 1, true);
    private final List<Closeable> retired = new ArrayList<>();
    private @Nullable Thread keeper;
    private int steps;
    private long quietFrom;

    public Spares() {
        this(new Times(Duration.ofMillis(100), Duration.ofMinutes(1), Duration.ofMinutes(10)));
    }

    Spares(Times times) {
        this.times = times;
    }

    /** Begins to keep sandboxes, which pays in a process that builds again and again. */
    public synchronized Keeping keep() {
        if (keeper != null) {
            throw new IllegalStateException("spare sandboxes are kept already");
        }
        Thread started = Threads.start("spares", this::tend);
        keeper = started;
        return () -> stop(started);
    }

    /** Runs a step in a sandbox of this kind, if one is ready, and ends that sandbox. */
    public <T> T perform(Kind kind, Step<T> step) throws IOException {
        return perform(none -> {
            Spare spare = take(kind);
            if (spare == null) {
                return step.in(Optional.empty());
            }
            try {
                return step.in(Optional.of(spare));
            } catch (IOException | RuntimeException e) {
                spare.end();
                throw e;
            } finally {
                clearAway(spare);
            }
        });
    }

    /** Closes what a build has finished with. While sandboxes are kept, the build does not wait for that. */
    public void clearAway(Closeable remains) throws IOException {
        synchronized (this) {
            if (keeper != null) {
                retired.add(remains);
                notifyAll();
                return;
            }
        }
        remains.close();
    }

    /** Runs a step for which no sandbox can be made ahead. */
    public <T> T perform(Step<T> step) throws IOException {
        count(1);
        try {
            return step.in(Optional.empty());
        } finally {
            count(-1);
        }
    }

    private synchronized void count(int change) {
        steps += change;
        quietFrom = System.nanoTime() + times.quiet().toNanos();
        if (steps == 0) {
            notifyAll();
        }
    }

    private @Nullable Spare take(Kind kind) {
        for (Ready ready = next(kind); ready != null; ready = next(kind)) {
            if (ready.fits(kind)) {
                return ready.spare();
            }
            discard(ready.spare());
        }
        return null;
    }

    private synchronized @Nullable Ready next(Kind kind) {
        if (keeper == null) {
            return null;
        }
        Stock stock = stocks.computeIfAbsent(kind, added -> new Stock());
        if (!stock.failed) {
            stock.expires = System.nanoTime() + times.wanted().toNanos();
        }
        if (stocks.size() > MOST_KINDS) {
            Kind eldest = stocks.keySet().iterator().next();
            retireAll(stocks.remove(eldest));
        }
        return stock.ready.poll();
    }

    private void tend() {
        try {
            while (true) {
                Optional<Map.Entry<Kind, Stock>> lacking = awaitWork();
                retireOutdated();
                discardRetired();
                lacking.ifPresent(each -> add(each.getKey(), each.getValue()));
            }
        } catch (InterruptedException stopped) {
            // The keeping has ended.
        }
    }

    /** So no sandbox holds on to a folder that has gone, such as the home of a session that has ended. */
    private void retireOutdated() {
        Map<Kind, List<Ready>> all = new HashMap<>();
        synchronized (this) {
            stocks.forEach((kind, stock) -> all.put(kind, List.copyOf(stock.ready)));
        }
        all.forEach(
                (kind, ready) -> ready.stream().filter(each -> !each.fits(kind)).forEach(this::retire));
    }

    private synchronized void retire(Ready ready) {
        if (stocks.values().stream().anyMatch(stock -> stock.ready.remove(ready))) {
            retired.add(ready.spare());
        }
    }

    /** Returns in a lull, if there is something to clear away or a stock that lacks a sandbox, and else for a round of checks. */
    private synchronized Optional<Map.Entry<Kind, Stock>> awaitWork() throws InterruptedException {
        long nextRound = System.nanoTime() + BETWEEN_CHECKS.toNanos();
        while (Thread.currentThread().equals(keeper)) {
            long now = System.nanoTime();
            stocks.values().stream().filter(stock -> now - stock.expires >= 0).forEach(this::retireAll);
            stocks.values().removeIf(stock -> now - stock.expires >= 0);
            Optional<Map.Entry<Kind, Stock>> lacking = steps == 0 ? lacking() : Optional.empty();
            boolean due = lacking.isPresent() || (steps == 0 && !retired.isEmpty());
            if (due && now - quietFrom >= 0) {
                return lacking;
            } else if (now - nextRound >= 0) {
                return Optional.empty();
            }
            long wait = due ? Math.min(quietFrom - now, nextRound - now) : nextRound - now;
            TimeUnit.NANOSECONDS.timedWait(this, stocks.isEmpty() && retired.isEmpty() ? Long.MAX_VALUE : wait);
        }
        throw new InterruptedException();
    }

    synchronized Optional<Map.Entry<Kind, Stock>> lacking() {
        return stocks.entrySet().stream()
                .filter(each -> !each.getValue().failed
                        && each.getValue().ready.size() < each.getKey().count())
                .findFirst()
                .map(each -> Map.entry(each.getKey(), each.getValue()));
    }

    /** A failure here is no build's: one that meets the same cause reports it. */
    private void add(Kind kind, Stock stock) {
        Spare spare = null;
        try {
            Object state = kind.state();
            spare = kind.start();
            long expires = System.nanoTime() + times.oldest().toNanos();
            spare.awaitStart();
            if (!spare.isWaiting()) {
                fail(stock);
            } else if (state.equals(kind.state()) && shelve(stock, new Ready(spare, state, expires))) {
                spare = null;
            }
        } catch (IOException | RuntimeException e) {
            fail(stock);
        } finally {
            if (spare != null) {
                discard(spare);
            }
        }
    }

    private synchronized boolean shelve(Stock stock, Ready ready) {
        return stocks.containsValue(stock) && stock.ready.add(ready);
    }

    private synchronized void fail(Stock stock) {
        stock.failed = true;
    }

    private synchronized void retireAll(@Nullable Stock stock) {
        while (stock != null && !stock.ready.isEmpty()) {
            retired.add(stock.ready.remove().spare());
        }
    }

    private void stop(Thread stopped) {
        synchronized (this) {
            keeper = null;
            stocks.values().forEach(this::retireAll);
            stocks.clear();
        }
        stopped.interrupt();
        Threads.join(stopped);
        discardRetired();
    }

    private void discardRetired() {
        List<Closeable> all;
        synchronized (this) {
            all = List.copyOf(retired);
            retired.clear();
        }
        all.forEach(Spares::discard);
    }

    private static void discard(Closeable remains) {
        try {
            remains.close();
        } catch (IOException e) {
            // The sandbox has ended, and the cache drops a folder that is left.
        }
    }
}
