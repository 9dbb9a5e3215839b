package dev.joulebox.playd.replica;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.playd.api.ApiException;
import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.plumbing.Text;
import dev.joulebox.plumbing.Threads;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Another replica, at the address that the operator gave. Thread-safe.
 *
 * <p>A call may rightly be silent for long, so none has a time limit. While any waits, the peer is probed each second, and
 * all end if a probe fails. From then on calls are refused at once, until a probe succeeds.
 */
public final class Peer {
    private static final Duration PROBE_INTERVAL = Duration.ofSeconds(1);

    /** How long a probe can hold up those who ask for a peer that was down. It is enough for one that is back. */
    private static final Duration SECOND_CHANCE = Duration.ofMillis(500);

    private final String name;
    private final URI address;
    private final Peering peering;
    private final Consumer<String> log;
    private final Semaphore transfers;
    private final Semaphore questions;
    private final Set<PeerCall> calls = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean watched = new AtomicBoolean();
    private final AtomicBoolean down = new AtomicBoolean();
    private CompletableFuture<?> probe = CompletableFuture.completedFuture(true);
    private long probeBegan;

    Peer(String name, URI address, Peering peering, Consumer<String> log) {
        this.name = name;
        this.address = address;
        this.peering = peering;
        this.log = log;
        this.transfers = new Semaphore(peering.mostCalls);
        this.questions = new Semaphore(peering.mostCalls);
    }

    String name() {
        return name;
    }

    URI address() {
        return address;
    }

    /** Returns once the response's headers have come. A failure of the peer is an {@link ApiException}. */
    PeerCall open(PeerRequest request) throws IOException, OverloadException {
        return open(request, transfers, request.method().equals("GET"));
    }

    /** The answer to an order, which may take long. A refusal is thrown. */
    JsonNode order(PeerRequest request) throws IOException, OverloadException {
        try (PeerCall call = open(request)) {
            return call.json();
        }
    }

    /** The same for what is answered at once and can be asked twice. Questions are counted apart, so that a busy peer can still be asked. */
    public JsonNode ask(PeerRequest request) {
        try (PeerCall call = open(request, questions, true)) {
            return call.json();
        } catch (IOException | OverloadException e) {
            throw unavailable();
        }
    }

    /** Notes that it cannot be reached, and returns what to tell a client. */
    ApiException failed(@Nullable Throwable cause) {
        if (!down.getAndSet(true)) {
            log.accept("the replica " + name + " at " + address + " does not answer: " + describe(cause));
        }
        return unavailable();
    }

    /** Tells the operator why a call broke off, unless the peer is known to be down. */
    void brokeOff(@Nullable Throwable cause) {
        if (!down.get()) {
            log.accept("a request to the replica " + name + " broke off: " + describe(cause));
        }
    }

    private ApiException unavailable() {
        return ProblemDetail.UNAVAILABLE.because("the replica " + name + " does not answer");
    }

    /** A kept connection can fail though the peer is well: Java's pool may close one that it has just lent (JDK-8357639). */
    private PeerCall open(PeerRequest request, Semaphore room, boolean harmless) throws IOException, OverloadException {
        try {
            return attempt(request, room);
        } catch (ApiException e) {
            if (e.problem() == ProblemDetail.INTERRUPTED && harmless && request.body() instanceof PeerRequest.Whole) {
                return attempt(request, room);
            }
            throw e;
        }
    }

    private PeerCall attempt(PeerRequest request, Semaphore room) throws IOException, OverloadException {
        requireUp();
        StreamedBody streamed = new StreamedBody();
        HttpRequest.Builder http = builder(request.target())
                .method(
                        request.method(),
                        request.body() instanceof PeerRequest.Whole whole
                                ? HttpRequest.BodyPublishers.ofByteArray(whole.bytes)
                                : streamed);
        request.headers().forEach((header, values) -> values.forEach(value -> http.header(header, value)));
        if (!room.tryAcquire()) {
            throw ProblemDetail.OVERLOADED.because(
                    peering.mostCalls + " requests are waiting for the replica " + name + " already");
        }
        PeerCall call = new PeerCall(this, peering.client.get(), http.build(), streamed, closed -> {
            if (calls.remove(closed)) {
                room.release();
            }
        });
        calls.add(call);
        watch();
        try {
            call.begin(request.body());
            if (!call.header(Peering.REPLICA).equals(Optional.of(name))) {
                throw unsigned(call);
            }
            return call;
        } catch (IOException | OverloadException | RuntimeException e) {
            call.close();
            throw e;
        }
    }

    /**
     * A peer's server gives two answers without its name. They are about one request, which a client may have chosen, so
     * they must not make the peer count as down for all.
     */
    private ApiException unsigned(PeerCall call) {
        if (call.status() == ProblemDetail.HEADERS_TOO_LARGE.httpStatus()) {
            return ProblemDetail.HEADERS_TOO_LARGE.because(
                    "the URL and headers are too large to be passed to the session's replica");
        }
        return call.status() == ProblemDetail.INTERNAL.httpStatus()
                ? call.interrupted()
                : failed(stranger(call.status()));
    }

    private HttpRequest.Builder builder(String target) {
        return HttpRequest.newBuilder(URI.create(address + target))
                .header(Peering.TOKEN, peering.token)
                .header(Peering.REPLICA, name);
    }

    private void requireUp() throws IOException {
        if (down.get()) {
            CompletableFuture<?> pending;
            long left;
            synchronized (this) {
                pending = probe();
                left = SECOND_CHANCE.toNanos() - (System.nanoTime() - probeBegan);
            }
            try {
                pending.get(left, TimeUnit.NANOSECONDS);
            } catch (InterruptedException e) {
                throw Threads.interrupted();
            } catch (ExecutionException | TimeoutException e) {
                throw unavailable();
            }
            if (down.get()) {
                throw unavailable();
            }
        }
    }

    private void watch() {
        if (!calls.isEmpty() && !watched.getAndSet(true)) {
            Future<?> unused = Threads.after(PROBE_INTERVAL, () -> {
                watched.set(false);
                if (!calls.isEmpty()) {
                    Future<?> unusedProbe = probe();
                    watch();
                }
            });
        }
    }

    /** The one in progress, or a new one. */
    private synchronized CompletableFuture<?> probe() {
        if (probe.isDone()) {
            probeBegan = System.nanoTime();
            probe = CompletableFuture.runAsync(this::examine, Peers.THREADS);
        }
        return probe;
    }

    /** It takes two failures to end all calls, since one may be a bad connection, or a pause of this process. */
    private void examine() {
        try {
            try {
                ping();
            } catch (IOException e) {
                ping();
            }
            if (down.getAndSet(false)) {
                log.accept("the replica " + name + " answers again");
            }
        } catch (IOException | InterruptedException e) {
            ApiException unused = failed(e);
            calls.forEach(PeerCall::abort);
        }
    }

    private void ping() throws IOException, InterruptedException {
        HttpRequest request = builder(Peering.ROUTES + "/ping")
                .timeout(peering.patience.dividedBy(2))
                .build();
        HttpResponse<Void> answer = peering.client.get().send(request, HttpResponse.BodyHandlers.discarding());
        if (!answer.headers().firstValue(Peering.REPLICA).equals(Optional.of(name))) {
            throw stranger(answer.statusCode());
        }
    }

    private static IOException stranger(int status) {
        return new IOException(
                "what is there has another name or another peer token, or is no replica (status " + status + ")");
    }

    private static String describe(@Nullable Throwable cause) {
        return cause == null || cause.getMessage() == null ? "no connection" : Text.printable(cause.getMessage());
    }
}
