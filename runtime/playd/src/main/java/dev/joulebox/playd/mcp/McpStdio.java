package dev.joulebox.playd.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.api.ApiException;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.playd.api.Operations;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;

/**
 * Carries lines between the standard streams and the SDK's two servers, one for each generation of the protocol.
 *
 * <p>The SDK's own stdio transports serve one generation each. The older ends at the first malformed line and ignores
 * cancellation. The newer gives no error for a line that is too long, and drops pending answers when the input ends.
 */
public final class McpStdio implements AutoCloseable {
    private static final int PARSE_ERROR = -32700;
    private static final int INVALID_REQUEST = -32600;
    private static final int INTERNAL_ERROR = -32603;
    private static final int OVERLOADED = -32000;
    private static final int MAX_CALLS = 256;
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final ObjectMapper mapper = new ObjectMapper();
    private final Map<JsonNode, Disposable> calls = new ConcurrentHashMap<>();
    private final Semaphore room = new Semaphore(MAX_CALLS);
    private final Operations operations;
    private final OutputStream out;
    private final Protocol handshake;
    private final Protocol stateless;
    private boolean greeted;

    public McpStdio(Operations operations, OutputStream out) throws IOException {
        this.operations = operations;
        this.out = out;
        Catalog catalog = new Catalog(mapper);
        Tools tools = new Tools(operations);
        handshake = new HandshakeProtocol(mapper, catalog, tools, this::send);
        stateless = new StatelessProtocol(mapper, catalog, tools, this::send);
    }

    /** Serves until the input ends, and then gives the calls in progress a moment to answer. */
    public void serve(InputStream input) throws IOException {
        InputStream in = new BufferedInputStream(input);
        int next = 0;
        while (next >= 0) {
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            long length = 0;
            while ((next = in.read()) >= 0 && next != '\n') {
                if (++length <= ClientJson.MAX_BYTES) {
                    line.write(next);
                }
            }
            if (length > ClientJson.MAX_BYTES) {
                refuse(
                        NullNode.instance,
                        INVALID_REQUEST,
                        "the message is larger than " + ClientJson.MAX_BYTES + " bytes");
            } else if (!line.toString(UTF_8).isBlank()) {
                receive(line.toByteArray());
            }
        }
        awaitIdle();
    }

    /** Cancels the runs, and lets their calls answer. */
    @Override
    public void close() {
        operations.stop();
        awaitIdle();
    }

    private void receive(byte[] line) {
        JsonNode message;
        try {
            message = ClientJson.parse(line);
        } catch (ApiException e) {
            refuse(NullNode.instance, PARSE_ERROR, String.valueOf(e.getMessage()));
            return;
        }
        JsonNode id = message.path("id");
        boolean isRequest = id.isTextual() || id.isInt() || id.isLong();
        String method = message.path("method").textValue();
        if (method == null && (message.has("result") || message.has("error"))) {
            // A reply, though we ask nothing. Answering it could go on for ever.
            return;
        }
        if (method == null || !message.path("jsonrpc").asText().equals("2.0") || !(isRequest || id.isMissingNode())) {
            refuse(isRequest ? id : NullNode.instance, INVALID_REQUEST, "not a JSON-RPC 2.0 request or notification");
        } else if (isRequest) {
            greeted |= method.equals("initialize");
            request(id, message);
        } else if (method.equals("notifications/cancelled")) {
            Disposable call = calls.get(message.path("params").path("requestId"));
            if (call != null) {
                call.dispose();
            }
        } else {
            var unused = handle(message).onErrorComplete().subscribe();
        }
    }

    private void request(JsonNode id, JsonNode message) {
        if (!room.tryAcquire()) {
            refuse(id, OVERLOADED, MAX_CALLS + " calls are in progress; try again when one has ended");
            return;
        }
        Disposable.Swap call = Disposables.swap();
        calls.put(id, call);
        call.update(handle(message)
                .doFinally(signal -> {
                    calls.remove(id, call);
                    room.release();
                })
                .subscribe(
                        null,
                        e -> refuse(
                                id,
                                INTERNAL_ERROR,
                                String.valueOf(operations.explain(e).getMessage()))));
    }

    // The older server would hold a request that comes before the handshake; the newer says what it lacks.
    private Mono<Void> handle(JsonNode message) {
        Protocol protocol = greeted && !StatelessProtocol.speaks(message) ? handshake : stateless;
        return Mono.defer(() -> protocol.handle(message));
    }

    private void refuse(JsonNode id, int code, String text) {
        ObjectNode reply = ClientJson.object().put("jsonrpc", "2.0");
        reply.set("id", id);
        reply.putObject("error").put("code", code).put("message", text);
        send(reply);
    }

    private synchronized void send(Object message) {
        try {
            out.write((mapper.writeValueAsString(message) + "\n").getBytes(UTF_8));
            out.flush();
        } catch (IOException e) {
            // Nobody reads the answers any more, so nothing should go on running for them.
            calls.values().forEach(Disposable::dispose);
        }
    }

    private void awaitIdle() {
        try {
            if (room.tryAcquire(MAX_CALLS, GRACE.toMillis(), TimeUnit.MILLISECONDS)) {
                room.release(MAX_CALLS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
