package dev.joulebox.playd.http;

import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.mcp.McpRelay;
import dev.joulebox.playd.replica.PeerCall;
import dev.joulebox.playd.replica.PeerRequest;
import dev.joulebox.playd.replica.Replicas;
import dev.joulebox.playd.store.Spool;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Passes a request to the replica that has its session, and the response back as it comes. The client's own token goes
 * with it, and that replica judges it. If either side breaks off, the other sees that.
 */
final class Forwarding {
    private static final List<String> OF_REQUEST = Stream.concat(
                    Stream.of("Accept", "Origin"), McpRelay.HEADERS.stream())
            .toList();

    private static final List<String> OF_RESPONSE = List.of(
            "Content-Type",
            "Content-Length",
            "Location",
            "Retry-After",
            "WWW-Authenticate",
            "Mcp-Session-Id",
            "X-Accel-Buffering");

    private static final int BLOCK = 64 << 10;

    private final Replicas replicas;
    private final long mostBytes;

    Forwarding(Replicas replicas, long mostBytes) {
        this.replicas = replicas;
        this.mostBytes = mostBytes;
    }

    /** Returns false, with the body still to be read, if the session turns out to be here. */
    boolean serve(Exchange exchange, String session, Optional<String> token) throws IOException, OverloadException {
        exchange.limitBody(mostBytes);
        Map<String, List<String>> headers =
                OF_REQUEST.stream().collect(Collectors.toMap(name -> name, exchange::headers));
        PeerRequest.Body body = exchange.peekShortBody()
                .<PeerRequest.Body>map(PeerRequest.Whole::new)
                .orElse(out -> upload(exchange.body(), out));
        Optional<PeerCall> sent =
                replicas.forward(session, token, new PeerRequest(exchange.method(), exchange.target(), headers, body));
        if (sent.isPresent()) {
            try (PeerCall call = sent.get()) {
                relay(call, exchange);
            }
        }
        return sent.isPresent();
    }

    private void upload(InputStream body, OutputStream out) throws IOException {
        if (Spool.copy(body, out, mostBytes) > mostBytes) {
            throw Exchange.tooLarge(mostBytes);
        }
    }

    private static void relay(PeerCall call, Exchange exchange) throws IOException {
        exchange.respondEmpty(call.status());
        OF_RESPONSE.forEach(name -> call.header(name).ifPresent(value -> exchange.setHeader(name, value)));
        if (call.header("Transfer-Encoding").isPresent()) {
            exchange.begin(call.header("Content-Type").orElse(Exchange.JSON));
        }
        byte[] block = new byte
                [call.header("Content-Length")
                        .map(length -> (int) Math.min(BLOCK, Long.parseLong(length) + 1))
                        .orElse(BLOCK)];
        while (true) {
            int count;
            try {
                count = call.body().read(block);
            } catch (IOException e) {
                throw call.interrupted();
            }
            if (count < 0) {
                return;
            }
            exchange.write(block, 0, count);
        }
    }
}
