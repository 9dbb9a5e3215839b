package dev.joulebox.playd.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.plumbing.Threads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A message or a batch, and the one reply to it. The requests of a batch are carried out in order. */
public final class McpExchange {
    /** Once a batch's answers are this long, its other requests are refused. */
    private static final int MAX_BATCH_CHARS = 1 << 20;

    /** Hears each second that a tool is still at work. */
    public interface Pulse {
        void beat(Optional<JsonNode> progress) throws IOException;
    }

    private final boolean batch;
    private final Function<McpCall, JsonNode> server;
    private final Consumer<McpCall> forget;
    private final List<McpCall> calls = new ArrayList<>();
    private final ArrayNode replies = ClientJson.object().arrayNode();
    private volatile @Nullable McpCall current;

    McpExchange(boolean batch, Function<McpCall, JsonNode> server, Consumer<McpCall> forget) {
        this.batch = batch;
        this.server = server;
        this.forget = forget;
    }

    static McpExchange refusing(JsonNode error) {
        McpExchange exchange = new McpExchange(false, call -> error, call -> {});
        exchange.add(error);
        return exchange;
    }

    void add(McpCall call) {
        calls.add(call);
    }

    void add(JsonNode refusal) {
        replies.add(refusal);
    }

    public boolean hasRequests() {
        return !calls.isEmpty();
    }

    public boolean isHandshake() {
        return calls.stream().anyMatch(call -> call.method().equals("initialize"));
    }

    public boolean isStateless() {
        return calls.stream().anyMatch(McpCall::isStateless);
    }

    public void cancel() {
        calls.forEach(McpCall::cancel);
    }

    /**
     * Returns when all requests have ended. There is no reply to a notification, or to a request that was cancelled. If
     * the pulse fails, they are all cancelled.
     */
    public Optional<JsonNode> complete(Pulse pulse) throws IOException {
        if (!hasRequests()) {
            return reply();
        }
        Thread worker = Threads.start("mcp", this::answerAll);
        try {
            for (worker.join(1000); worker.isAlive(); worker.join(1000)) {
                McpCall call = current;
                if (call != null && call.hasBegun()) {
                    pulse.beat(call.progress());
                }
            }
        } catch (InterruptedException e) {
            throw Threads.interrupted();
        } finally {
            if (worker.isAlive()) {
                cancel();
                Threads.join(worker);
            }
        }
        return reply();
    }

    /** In place of {@link #complete}. */
    Optional<JsonNode> refuse(String why) {
        calls.forEach(call -> replies.add(JsonRpcError.OVERLOADED.to(call.id(), why)));
        calls.forEach(forget);
        return reply();
    }

    /** The status of an HTTP response that has this reply. Before 2026-07-28, a request's own error has 200. */
    public int httpStatus(JsonNode reply) {
        if (!reply.has("error") || (hasRequests() && !isStateless())) {
            return 200;
        } else if (JsonRpcError.METHOD_NOT_FOUND.isIn(reply)) {
            return 404;
        }
        return JsonRpcError.INTERNAL.isIn(reply) ? 500 : 400;
    }

    private void answerAll() {
        try {
            for (McpCall call : calls) {
                if (replies.toString().length() > MAX_BATCH_CHARS) {
                    replies.add(
                            JsonRpcError.OVERLOADED.to(call.id(), "the batch's answers are too long; send this again"));
                } else if (!call.isCancelled()) {
                    current = call;
                    JsonNode answer = server.apply(call);
                    if (!call.isCancelled()) {
                        replies.add(answer);
                    }
                }
            }
        } finally {
            calls.forEach(forget);
        }
    }

    private Optional<JsonNode> reply() {
        return replies.isEmpty() ? Optional.empty() : Optional.of(batch ? replies : replies.get(0));
    }
}
