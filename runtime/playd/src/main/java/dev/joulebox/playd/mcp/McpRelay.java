package dev.joulebox.playd.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.api.ApiException;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.replica.PeerCall;
import dev.joulebox.playd.replica.PeerRequest;
import dev.joulebox.playd.replica.Replicas;
import dev.joulebox.shell.support.JsonFields;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Takes MCP to the replica that it is for. A tool names its session in the body, and a batch may name several, so each
 * call is sent by itself. A client with a session's token needs none of this: its whole request is forwarded.
 */
public final class McpRelay {
    private static final String CONVERSATION = "Mcp-Session-Id";

    /** Those of the client that go along. */
    public static final List<String> HEADERS =
            List.of("Authorization", CONVERSATION, "MCP-Protocol-Version", "Mcp-Method", "Mcp-Name");

    private static final String DATA = "data: ";

    private final Replicas replicas;
    private final Function<String, List<String>> headers;

    McpRelay(Replicas replicas, Function<String, List<String>> headers) {
        this.replicas = replicas;
        this.headers = headers;
    }

    /** The call that it means may have come in at any replica, and be at work on any. */
    void announce(JsonNode cancellation) {
        if (!headers.apply(CONVERSATION).isEmpty()) {
            replicas.broadcast(request(cancellation));
        }
    }

    /** The reply of the session's replica. Empty if that is this one. */
    Optional<JsonNode> answer(McpCall call, String session) throws IOException, OverloadException {
        if (replicas.has(session)) {
            return Optional.empty();
        }
        call.doing(call.tool() + " is in progress");
        Optional<PeerCall> sent = replicas.forward(session, Optional.empty(), request(call.request()));
        if (sent.isEmpty()) {
            return Optional.empty();
        }
        try (PeerCall reply = sent.get()) {
            try {
                return Optional.of(follow(call, reply));
            } catch (IOException e) {
                throw reply.interrupted();
            }
        }
    }

    /** The replica sends a line each second, so a cancellation is seen that soon. */
    private JsonNode follow(McpCall call, PeerCall reply) throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(reply.body(), UTF_8));
        JsonNode answer = MissingNode.getInstance();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            String text = line.startsWith(DATA) ? line.substring(DATA.length()) : line;
            JsonNode message = text.startsWith("{") ? JsonFields.MAPPER.readTree(text) : MissingNode.getInstance();
            if (message.has("method")) {
                call.doing(message.at("/params/message").asText());
            } else if (message.has("jsonrpc")) {
                answer = message;
            } else if (message.has("error")) {
                throw ApiException.of(message);
            }
            if (call.isCancelled()
                    && (call.isStateless() || headers.apply(CONVERSATION).isEmpty())) {
                // Such a client cancels by leaving, and so do we.
                break;
            } else if (call.isCancelled() && line.isEmpty()) {
                // Again and again, since the first may have overtaken the call.
                ObjectNode notice = ClientJson.object().put("jsonrpc", "2.0").put("method", "notifications/cancelled");
                notice.putObject("params").set("requestId", call.id());
                replicas.notify(reply.peer(), request(notice));
            }
        }
        if (answer.isMissingNode()) {
            // A whole response without a reply is that of a call which was cancelled there.
            call.cancel();
        }
        return answer;
    }

    private PeerRequest request(JsonNode message) {
        Map<String, List<String>> passed =
                new HashMap<>(Map.of("Accept", List.of("application/json, text/event-stream")));
        HEADERS.forEach(name -> passed.put(name, headers.apply(name)));
        return new PeerRequest("POST", "/mcp", passed, new PeerRequest.Whole(message));
    }
}
