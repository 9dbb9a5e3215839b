package dev.joulebox.playd.replica;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.playd.api.ApiException;
import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.shell.support.JsonFields;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import javax.net.ssl.SSLHandshakeException;

/** One request to a peer, and its response. Closing it before the end closes the connection, as a client that left. */
public final class PeerCall implements AutoCloseable {
    private final Peer peer;
    private final StreamedBody streamed;
    private final Consumer<PeerCall> onClose;
    private final CompletableFuture<HttpResponse<InputStream>> outcome = new CompletableFuture<>();
    private final Future<?> sending;

    /** It sends on a pooled thread: with two processors or fewer, Java's sendAsync starts a thread for each response. */
    PeerCall(Peer peer, HttpClient client, HttpRequest request, StreamedBody streamed, Consumer<PeerCall> onClose) {
        this.peer = peer;
        this.streamed = streamed;
        this.onClose = onClose;
        this.sending = Peers.THREADS.submit(() -> {
            try {
                HttpResponse<InputStream> answer = client.send(request, HttpResponse.BodyHandlers.ofInputStream());
                if (!outcome.complete(answer)) {
                    drop(answer);
                }
            } catch (IOException | InterruptedException | RuntimeException e) {
                outcome.completeExceptionally(e);
            } finally {
                streamed.cancel();
            }
        });
    }

    public Peer peer() {
        return peer;
    }

    public int status() {
        return outcome.join().statusCode();
    }

    public Optional<String> header(String name) {
        return outcome.join().headers().firstValue(name);
    }

    public InputStream body() {
        return outcome.join().body();
    }

    /** What to tell a client if the body breaks off. */
    public ApiException interrupted() {
        return ProblemDetail.INTERRUPTED.because(
                "the replica " + peer.name() + " stopped answering; it may have carried out the request");
    }

    /** Reads the body. A refusal is thrown. */
    JsonNode json() {
        JsonNode json;
        try {
            json = JsonFields.MAPPER.readTree(body().readAllBytes());
        } catch (IOException e) {
            throw interrupted();
        }
        if (status() >= 300) {
            throw ApiException.of(json);
        }
        return json;
    }

    /** Sends the body, if it is not at hand, and waits for the response's headers. */
    void begin(PeerRequest.Body body) throws IOException, OverloadException {
        try {
            if (!(body instanceof PeerRequest.Whole)) {
                body.writeTo(streamed);
                streamed.finish();
            }
        } catch (IOException e) {
            if (!streamed.isStopped()) {
                throw e;
            }
        }
        try {
            outcome.get();
        } catch (InterruptedException e) {
            throw Threads.interrupted();
        } catch (ExecutionException e) {
            Throwable cause = e.getCause();
            if (cause instanceof ConnectException
                    || cause instanceof HttpConnectTimeoutException
                    || cause instanceof SSLHandshakeException) {
                throw peer.failed(cause);
            }
            peer.brokeOff(cause);
            throw interrupted();
        }
    }

    /** Ends every wait for the peer, on any thread. */
    void abort() {
        outcome.completeExceptionally(new IOException("given up"));
        streamed.cancel();
        if (outcome.isCompletedExceptionally()) {
            sending.cancel(true);
        } else {
            drop(outcome.join());
        }
    }

    @Override
    public void close() {
        abort();
        onClose.accept(this);
    }

    private static void drop(HttpResponse<InputStream> answer) {
        try {
            answer.body().close();
        } catch (IOException e) {
            // Nobody reads it any more.
        }
    }
}
