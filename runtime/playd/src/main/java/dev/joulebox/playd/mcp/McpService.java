package dev.joulebox.playd.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.api.ApiException;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.playd.api.Operations;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.replica.Deployment;
import io.modelcontextprotocol.spec.McpError;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * MCP for any transport: it checks each message, and gives requests to the SDK's server for their generation of the
 * protocol. It remembers only the calls in progress, so that they can be cancelled. Thread-safe.
 *
 * <p>The SDK's own transports serve one generation each, and take no batch. Those for HTTP are servlets; of those for
 * stdio, one ends at the first malformed line, and the other drops pending answers when the input ends.
 */
public final class McpService {
    private static final int MAX_BATCH = 64;

    private record CallKey(Optional<String> session, String conversation, JsonNode id) {}

    private record Servers(Catalog catalog, Protocol handshake, Protocol stateless) {}

    private final ObjectMapper mapper = new ObjectMapper();
    private final Operations operations;
    private final Deployment deployment;
    private final Map<CallKey, McpCall> calls = new ConcurrentHashMap<>();

    /** By whether the client has a session's token. Each is made at its first use. */
    private final Map<Boolean, Servers> servers = new ConcurrentHashMap<>();

    public McpService(Operations operations, Deployment deployment) {
        this.deployment = deployment;
        this.operations = operations;
    }

    /** Reads a message or a batch, and acts on its notifications. The exchange must then be completed or refused. */
    public McpExchange receive(byte[] text, McpPeer peer) {
        JsonNode body;
        try {
            body = ClientJson.parse(text);
        } catch (ApiException e) {
            return McpExchange.refusing(JsonRpcError.PARSE.to(NullNode.instance, String.valueOf(e.getMessage())));
        }
        if (body.isArray() && (body.isEmpty() || body.size() > MAX_BATCH)) {
            return McpExchange.refusing(
                    JsonRpcError.INVALID_REQUEST.to(NullNode.instance, "a batch has 1 to " + MAX_BATCH + " messages"));
        }
        McpExchange exchange = new McpExchange(
                body.isArray(), call -> answer(call, peer), call -> calls.remove(key(peer, call.id()), call));
        for (JsonNode message : body.isArray() ? body : List.of(body)) {
            accept(message, body.isArray(), peer, exchange);
        }
        return exchange;
    }

    private void accept(JsonNode message, boolean inBatch, McpPeer peer, McpExchange exchange) {
        JsonNode id = message.path("id");
        boolean isRequest = id.isTextual() || id.isInt() || id.isLong();
        String method = message.path("method").textValue();
        if (method == null && (message.has("result") || message.has("error"))) {
            // A reply, though we ask nothing. Answering it could go on for ever.
            return;
        }
        if (method == null || !message.path("jsonrpc").asText().equals("2.0") || !(isRequest || id.isMissingNode())) {
            exchange.add(JsonRpcError.INVALID_REQUEST.to(
                    isRequest ? id : NullNode.instance, "not a JSON-RPC 2.0 request or notification"));
        } else if (isRequest) {
            McpCall call = new McpCall((ObjectNode) message, peer.authority());
            Optional<JsonNode> refusal = inBatch && (call.isStateless() || method.equals("initialize"))
                    ? Optional.of(JsonRpcError.INVALID_REQUEST.to(id, "this request cannot be part of a batch"))
                    : peer.headers().flatMap(headers -> MirroredHeaders.check(call, headers));
            if (refusal.isPresent()) {
                exchange.add(refusal.get());
            } else {
                calls.put(key(peer, id), call);
                exchange.add(call);
            }
        } else if (method.equals("notifications/cancelled")) {
            Optional.ofNullable(calls.get(key(peer, message.path("params").path("requestId"))))
                    .ifPresent(McpCall::cancel);
            relay(peer).ifPresent(relay -> relay.announce(message));
        }
    }

    private JsonNode answer(McpCall call, McpPeer peer) {
        try {
            Servers chosen = servers.computeIfAbsent(call.authority().session().isPresent(), this::serversFor);
            tidy(call, chosen.catalog());
            Optional<JsonNode> relayed = relayed(call, peer, chosen.catalog());
            if (relayed.isPresent()) {
                return relayed.get();
            }
            Protocol protocol = call.isStateless() ? chosen.stateless() : chosen.handshake();
            return mapper.valueToTree(
                    protocol.answer(call.request(), call.context()).block());
        } catch (McpError e) {
            return JsonRpcError.INTERNAL.to(call.id(), "").set("error", mapper.valueToTree(e.getJsonRpcError()));
        } catch (IllegalArgumentException e) {
            return JsonRpcError.INVALID_PARAMS.to(call.id(), "these are not the parameters of " + call.method());
        } catch (RuntimeException e) {
            return JsonRpcError.INTERNAL.to(
                    call.id(), String.valueOf(operations.explain(e).getMessage()));
        }
    }

    private Optional<McpRelay> relay(McpPeer peer) {
        return deployment
                .replicas()
                .filter(replicas ->
                        !peer.relayed() && peer.authority().session().isEmpty())
                .flatMap(replicas -> peer.headers().map(headers -> new McpRelay(replicas, headers)));
    }

    /** The reply of the replica that has the call's session. A failure to get one is left for the tool to report. */
    private Optional<JsonNode> relayed(McpCall call, McpPeer peer, Catalog catalog) {
        Optional<McpRelay> relay = relay(peer);
        JsonNode session = call.arguments().path("session");
        boolean namesSession = call.method().equals("tools/call")
                && session.isTextual()
                && catalog.schema(call.tool())
                        .filter(schema -> schema.path("properties").has("session"))
                        .isPresent();
        try {
            return relay.isPresent() && namesSession ? relay.get().answer(call, session.asText()) : Optional.empty();
        } catch (IOException | OverloadException | ApiException e) {
            call.fail(operations.explain(e));
            return Optional.empty();
        }
    }

    /** Takes out what a client sent for the things that it did not set. */
    private static void tidy(McpCall call, Catalog catalog) {
        if (!call.request().hasNonNull("params")) {
            call.request().putObject("params");
        }
        if (!(call.request().get("params") instanceof ObjectNode parameters)) {
            throw new IllegalArgumentException();
        }
        parameters.removeNulls();
        if (parameters.get("_meta") instanceof ObjectNode meta) {
            meta.removeNulls();
        }
        Optional<JsonNode> schema = call.method().equals("tools/call") ? catalog.schema(call.tool()) : Optional.empty();
        if (schema.isPresent()
                && (call.arguments().isObject() || call.arguments().isMissingNode())) {
            parameters.set("arguments", ToolArguments.asMeant(call.arguments(), schema.get()));
        }
    }

    private Servers serversFor(boolean oneSession) {
        Catalog catalog = new Catalog(mapper, oneSession);
        Tools tools = new Tools(operations, deployment);
        return new Servers(
                catalog, new HandshakeProtocol(mapper, catalog, tools), new StatelessProtocol(mapper, catalog, tools));
    }

    private static CallKey key(McpPeer peer, JsonNode id) {
        return new CallKey(peer.authority().session(), peer.conversation(), id);
    }
}
