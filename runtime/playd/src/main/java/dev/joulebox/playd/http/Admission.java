package dev.joulebox.playd.http;

import com.sun.net.httpserver.HttpExchange;
import dev.joulebox.playd.api.ApiException;
import dev.joulebox.playd.api.Operations;
import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.playd.limits.OverloadException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** The one way to a route: checks the token, admits the request, and turns each failure into an answer. */
final class Admission {
    static final int MAX_HEADER_BYTES = 16 << 10;
    private static final int BROKE_OFF = 499;

    private final Operations operations;
    private final Token token;
    private final Metrics metrics = new Metrics();
    private final List<Route> routes;
    private final int capacity;
    private final Semaphore room;

    Admission(Operations operations, Token token, int capacity) {
        this.operations = operations;
        this.token = token;
        this.capacity = capacity;
        routes = new Routes(operations, metrics).all();
        room = new Semaphore(capacity);
    }

    /** An exception has the server drop the connection, which is how a client learns that a response is not whole. */
    void handle(HttpExchange http, Pace pace) throws IOException {
        Exchange exchange = new Exchange(http, pace);
        if (!token.admits(exchange.headers("Authorization"))) {
            metrics.count("none", ProblemDetail.UNAUTHORIZED.httpStatus());
            exchange.setHeader("WWW-Authenticate", "Bearer realm=\"playd\"");
            exchange.setHeader("Connection", "close");
            refuse(
                    exchange,
                    ProblemDetail.UNAUTHORIZED.because(
                            "every request needs the header 'Authorization: Bearer TOKEN', with playd's token"));
            exchange.finish();
            return;
        }
        boolean admitted = room.tryAcquire();
        String operation = "none";
        int status = BROKE_OFF;
        try {
            try {
                Route route = find(http, exchange);
                operation = route.operation();
                operations.requireServing();
                if (!admitted) {
                    throw ProblemDetail.OVERLOADED.because("playd is serving " + capacity + " requests already");
                }
                List<String> ids = route.match(http.getRequestURI().getPath()).orElseThrow();
                route.handler()
                        .handle(exchange, ids, Query.parse(http.getRequestURI().getRawQuery(), route.query()));
            } catch (IOException | OverloadException | RuntimeException e) {
                if (exchange.isBroken()) {
                    throw new IOException("the client has gone", e);
                }
                ApiException explained = operations.explain(e);
                if (exchange.status() != 0) {
                    throw new IOException("failed after the response began", e);
                }
                refuse(exchange, explained);
                status = exchange.status();
                exchange.discardBody();
            }
            exchange.finish();
            status = exchange.status();
        } finally {
            metrics.count(operation, status);
            if (admitted) {
                room.release();
            }
        }
    }

    int requestsInProgress() {
        return capacity - room.availablePermits();
    }

    /** Waits until no request is being served, or the time is up. */
    void awaitIdle(Duration limit) throws InterruptedException {
        if (room.tryAcquire(capacity, limit.toMillis(), TimeUnit.MILLISECONDS)) {
            room.release(capacity);
        }
    }

    private Route find(HttpExchange http, Exchange exchange) {
        int size = http.getRequestURI().toString().length()
                + http.getRequestHeaders().entrySet().stream()
                        .mapToInt(header -> header.getKey().length()
                                + String.join("", header.getValue()).length())
                        .sum();
        if (size > MAX_HEADER_BYTES) {
            throw ProblemDetail.HEADERS_TOO_LARGE.because(
                    "the URL and headers are larger than " + MAX_HEADER_BYTES + " bytes");
        }
        String path = http.getRequestURI().getPath();
        List<Route> candidates =
                routes.stream().filter(route -> route.match(path).isPresent()).toList();
        if (candidates.isEmpty()) {
            throw ProblemDetail.NOT_FOUND.because("there is no route " + path + "; GET /openapi.json lists them");
        }
        Optional<Route> found = candidates.stream()
                .filter(route -> route.method().equals(http.getRequestMethod()))
                .findFirst();
        if (found.isEmpty()) {
            String allowed = candidates.stream().map(Route::method).sorted().collect(Collectors.joining(", "));
            exchange.setHeader("Allow", allowed);
            throw ProblemDetail.METHOD_NOT_ALLOWED.because(path + " takes " + allowed);
        }
        return found.get();
    }

    private static void refuse(Exchange exchange, ApiException refusal) throws IOException {
        if (refusal.problem() == ProblemDetail.OVERLOADED || refusal.problem() == ProblemDetail.SHUTTING_DOWN) {
            exchange.setHeader("Retry-After", "1");
        }
        exchange.respond(refusal.problem().httpStatus(), refusal.toJson());
    }
}
