package dev.joulebox.playd.http;

import dev.joulebox.playd.api.ApiException;
import dev.joulebox.playd.api.Authority;
import dev.joulebox.playd.api.Operations;
import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.playd.limits.OverloadException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;

/** The one way to a route: checks the token, admits the request, and turns each failure into an answer. */
final class Admission extends Handler.Abstract {
    static final int MAX_HEADER_BYTES = 16 << 10;
    private static final int BROKE_OFF = 499;

    /** What a session's token may ask at once, beside its runs and as many file operations. */
    private static final int SPARE_REQUESTS = 8;

    private final Operations operations;
    private final HttpAccess access;
    private final Metrics metrics = new Metrics();
    private final List<Routes.Route> routes;
    private final HttpLimits limits;
    private final RequestRoom room;

    Admission(Operations operations, HttpAccess access, HttpLimits limits) {
        this.operations = operations;
        this.access = access;
        this.limits = limits;
        routes = new Routes(operations, metrics).all();
        room = new RequestRoom(
                limits.requests(), 2 * operations.settings().limits().concurrentRuns() + SPARE_REQUESTS);
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        HeaderDeadline headers = HeaderDeadline.of(request);
        headers.setServing(true);
        Exchange exchange = new Exchange(request, response, limits.patience());
        Optional<Authority> client = Token.borne(exchange.headers("Authorization"))
                .flatMap(secret ->
                        access.token().is(secret) ? Optional.of(Authority.SERVER) : operations.authorityOf(secret));
        Optional<Authority> admitted = Optional.empty();
        String operation = "none";
        int status = BROKE_OFF;
        Runnable end = callback::succeeded;
        try {
            try {
                String path = Request.getPathInContext(request);
                boolean probe = request.getMethod().equals("GET") && Routes.PROBES.contains(path);
                if (client.isEmpty()) {
                    exchange.setHeader("Connection", "close");
                }
                if (path.equals(Routes.MCP)) {
                    access.origins().check(exchange.headers("Origin"));
                }
                if (client.isEmpty() && !probe) {
                    exchange.setHeader("WWW-Authenticate", "Bearer realm=\"playd\"");
                    throw ProblemDetail.UNAUTHORIZED.because(
                            "this request needs the header 'Authorization: Bearer TOKEN', with playd's token or a session's");
                }
                Routes.Route route = find(request.getMethod(), path, exchange);
                operation = route.operation();
                if (!probe) {
                    operations.requireServing();
                    room.enter(client.orElseThrow());
                    admitted = client;
                    exchange.authorize(client.orElseThrow());
                }
                route.action().perform(exchange, route.ids(path), exchange.query(route.query()));
            } catch (IOException | OverloadException | RuntimeException e) {
                if (exchange.isBroken()) {
                    throw new IOException("the client has gone", e);
                }
                ApiException explained = operations.explain(e);
                if (exchange.hasBegun()) {
                    throw new IOException("failed after the response began", e);
                }
                refuse(exchange, explained);
            }
            exchange.finish();
            status = response.getStatus();
            // Outside its share, a session's token may not keep a thread waiting.
            if (admitted.isPresent()
                    || client.filter(known -> known.session().isEmpty()).isPresent()) {
                exchange.discardBody();
            }
        } catch (IOException e) {
            // That is how a client learns that a response is not whole.
            exchange.drop();
            end = () -> callback.failed(new AbortException(e));
        } finally {
            metrics.count(operation, status);
            headers.setServing(false);
            admitted.ifPresent(room::leave);
        }
        end.run();
        return true;
    }

    /** Answers for Jetty, where it has refused a request or a route has thrown an Error. */
    boolean refuseMalformed(Request request, Response response, Callback callback) {
        ApiException refusal = switch (response.getStatus()) {
            case 414, 431 ->
                ProblemDetail.HEADERS_TOO_LARGE.because(
                        "the URL and headers are larger than " + MAX_HEADER_BYTES + " bytes");
            case 500 ->
                operations.explain(
                        new IllegalStateException((Throwable) request.getAttribute(ErrorHandler.ERROR_EXCEPTION)));
            default ->
                ProblemDetail.BAD_REQUEST.because(
                        "not valid HTTP: " + request.getAttribute(ErrorHandler.ERROR_MESSAGE));
        };
        metrics.count("none", refusal.problem().httpStatus());
        response.setStatus(refusal.problem().httpStatus());
        response.getHeaders().put("Content-Type", Exchange.JSON).put("X-Content-Type-Options", "nosniff");
        Content.Sink.write(response, true, refusal.toJson() + "\n", callback);
        return true;
    }

    int requestsInProgress() {
        return room.taken();
    }

    /** Waits until no request is being served, or the time is up. */
    void awaitIdle(Duration limit) throws InterruptedException {
        room.awaitEmpty(limit);
    }

    private Routes.Route find(String method, String path, Exchange exchange) {
        List<Routes.Route> candidates =
                routes.stream().filter(route -> route.path().matches(path)).toList();
        if (candidates.isEmpty()) {
            throw ProblemDetail.NOT_FOUND.because("there is no route " + path + "; GET /openapi.json lists them");
        }
        Optional<Routes.Route> found = candidates.stream()
                .filter(route -> route.method().equals(method))
                .findFirst();
        if (found.isEmpty()) {
            String allowed =
                    candidates.stream().map(Routes.Route::method).sorted().collect(Collectors.joining(", "));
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
