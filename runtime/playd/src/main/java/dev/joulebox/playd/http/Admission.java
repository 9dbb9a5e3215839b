package dev.joulebox.playd.http;

import dev.joulebox.playd.api.ApiException;
import dev.joulebox.playd.api.Operations;
import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.playd.limits.OverloadException;
import java.io.IOException;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;

/** The one way in: has each request dispatched, and turns each failure into an answer. */
final class Admission extends Handler.Abstract {
    static final int MAX_HEADER_BYTES = 16 << 10;
    private static final int BROKE_OFF = 499;

    private final Operations operations;
    private final Metrics metrics;
    private final Dispatch dispatch;
    private final HttpLimits limits;

    Admission(Operations operations, Dispatch dispatch, Metrics metrics, HttpLimits limits) {
        this.operations = operations;
        this.dispatch = dispatch;
        this.metrics = metrics;
        this.limits = limits;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        HeaderDeadline headers = HeaderDeadline.of(request);
        headers.setServing(true);
        Exchange exchange = new Exchange(request, response, limits.patience());
        dispatch.receive(exchange, request.getContext(), visit -> {
            try {
                serve(exchange, visit, response, headers, callback);
            } catch (RuntimeException | Error e) {
                // After a wait, Jetty is not there to catch it.
                callback.failed(e);
            }
        });
        return true;
    }

    private void serve(
            Exchange exchange, Dispatch.Visit visit, Response response, HeaderDeadline headers, Callback callback) {
        int status = BROKE_OFF;
        Runnable end = callback::succeeded;
        try {
            try {
                dispatch.serve(exchange, visit);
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
            exchange.discardBody(visit.discardable);
        } catch (IOException e) {
            // That is how a client learns that a response is not whole.
            exchange.drop();
            end = () -> callback.failed(new AbortException(e));
        } finally {
            metrics.count(visit.operation, status);
            headers.setServing(false);
            visit.leave();
        }
        end.run();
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

    private static void refuse(Exchange exchange, ApiException refusal) throws IOException {
        if (refusal.problem().isTransient()) {
            exchange.setHeader("Retry-After", "1");
        } else if (refusal.problem() == ProblemDetail.UNAUTHORIZED) {
            exchange.setHeader("WWW-Authenticate", "Bearer realm=\"playd\"");
        }
        exchange.respond(refusal.problem().httpStatus(), refusal.toJson());
    }
}
