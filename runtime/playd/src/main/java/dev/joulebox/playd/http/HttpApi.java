package dev.joulebox.playd.http;

import com.sun.net.httpserver.HttpServer;
import dev.joulebox.playd.api.Operations;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The listening server: its socket, its threads and their end. */
public final class HttpApi implements AutoCloseable {
    /** Threads that read headers or refuse. Past them, a connection is closed unanswered; nothing queues. */
    private static final int SPARE_THREADS = 512;

    private static final Duration GRACE = Duration.ofSeconds(10);

    /** The JDK reads a request's headers on the thread that then calls the handler. */
    private static final ThreadLocal<Alarm> HEADER_ALARM = ThreadLocal.withInitial(Alarm::new);

    static {
        // The JDK's server takes these from nowhere else, and reads them once.
        Map.of(
                        "sun.net.httpserver.nodelay", "true",
                        "sun.net.httpserver.maxReqHeaders", "100",
                        "sun.net.httpserver.maxReqHeaderSize", String.valueOf(4 * Admission.MAX_HEADER_BYTES))
                .forEach(System.getProperties()::putIfAbsent);
    }

    private final HttpServer server;
    private final ExecutorService threads;
    private final ScheduledThreadPoolExecutor clock = new ScheduledThreadPoolExecutor(1, HttpApi::daemon);
    private final Operations operations;
    private final Admission gate;

    /** Binds the address and starts to serve. */
    public HttpApi(InetSocketAddress address, Token token, Operations operations, HttpLimits limits)
            throws IOException {
        this.operations = operations;
        gate = new Admission(operations, token, limits.requests());
        clock.setRemoveOnCancelPolicy(true);
        threads = new ThreadPoolExecutor(
                0, limits.requests() + SPARE_THREADS, 30, TimeUnit.SECONDS, new SynchronousQueue<>(), HttpApi::daemon);
        server = HttpServer.create(address, SPARE_THREADS);
        server.setExecutor(request -> threads.execute(() -> {
            HEADER_ALARM.get().arm(clock, limits.patience().toNanos());
            try {
                request.run();
            } finally {
                HEADER_ALARM.get().disarm();
                HEADER_ALARM.remove();
            }
        }));
        server.createContext("/", http -> {
            HEADER_ALARM.get().disarm();
            gate.handle(http, new Pace(clock, limits.patience()));
        });
        server.start();
    }

    /** With the port that was really bound. */
    public URI uri() {
        InetSocketAddress bound = server.getAddress();
        try {
            return new URI("http", null, bound.getAddress().getHostAddress(), bound.getPort(), null, null, null);
        } catch (URISyntaxException e) {
            throw new IllegalStateException("a bound address is a host", e);
        }
    }

    int requestsInProgress() {
        return gate.requestsInProgress();
    }

    /** Refuses new requests, cancels the runs, lets the responses in progress end, and closes every connection. */
    @Override
    public void close() {
        operations.stop();
        try {
            gate.awaitIdle(GRACE);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        server.stop(0);
        threads.shutdown();
        clock.shutdownNow();
    }

    private static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "playd-http");
        thread.setDaemon(true);
        return thread;
    }
}
