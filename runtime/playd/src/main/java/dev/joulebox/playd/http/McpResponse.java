package dev.joulebox.playd.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.playd.mcp.McpExchange;
import dev.joulebox.playd.mcp.McpPeer;
import dev.joulebox.playd.mcp.McpService;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/**
 * Answers a POST to /mcp, as MCP's Streamable HTTP has it: with JSON, or once a tool has worked for a second, with events.
 *
 * <p>The {@code Mcp-Session-Id} that a handshake gets is random, and is not kept. It only tells whose request a
 * cancellation means, so any playd accepts it, also after a restart.
 */
final class McpResponse {
    private static final String EVENTS = "text/event-stream";
    private static final String CONVERSATION = "Mcp-Session-Id";

    private final Exchange exchange;
    private final boolean takesEvents;

    McpResponse(Exchange exchange) {
        this.exchange = exchange;
        this.takesEvents = exchange.headers("Accept").stream()
                .anyMatch(type -> type.toLowerCase(Locale.ROOT).contains(EVENTS));
    }

    void serve(McpService service) throws IOException {
        Optional<String> given = exchange.headers(CONVERSATION).stream().findFirst();
        String conversation = given.orElseGet(() -> UUID.randomUUID().toString());
        McpExchange messages = service.receive(
                exchange.bytes(),
                new McpPeer(exchange.authority(), conversation, Optional.of(exchange::headers), exchange.isFromPeer()));
        if (messages.isHandshake()) {
            exchange.setHeader(CONVERSATION, UUID.randomUUID().toString());
        }
        // A client that made a handshake cancels with a notification. Any other does so by leaving.
        boolean outlivesClient = given.isPresent() && !messages.isStateless();
        Optional<JsonNode> reply = messages.complete(progress -> {
            try {
                send(takesEvents ? progress : Optional.empty());
            } catch (IOException e) {
                if (!outlivesClient) {
                    throw e;
                }
            }
        });
        if (exchange.hasBegun() || (reply.isEmpty() && messages.hasRequests() && takesEvents)) {
            send(reply);
        } else if (reply.isPresent()) {
            exchange.respond(messages.httpStatus(reply.get()), reply.get());
        } else {
            exchange.respondEmpty(202);
        }
    }

    /** Without a message, it sends what a client ignores: a write is the only way to learn that it has gone. */
    private void send(Optional<JsonNode> message) throws IOException {
        if (!exchange.hasBegun()) {
            exchange.setHeader("X-Accel-Buffering", "no");
            exchange.begin(takesEvents ? EVENTS : Exchange.JSON);
        }
        exchange.write(
                takesEvents
                        ? message.map(json -> "event: message\ndata: " + json + "\n\n")
                                .orElse(":\n\n")
                        : message.map(json -> json + "\n").orElse(" "));
    }
}
