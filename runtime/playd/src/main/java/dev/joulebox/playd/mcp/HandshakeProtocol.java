package dev.joulebox.playd.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joulebox.playd.api.Operations;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** MCP up to 2025-11-25, where a client begins with {@code initialize}. */
final class HandshakeProtocol implements Protocol {
    private final ObjectMapper mapper;
    private final McpServerSession session;

    HandshakeProtocol(ObjectMapper mapper, Catalog catalog, Tools tools, Consumer<Object> send) {
        this.mapper = mapper;
        McpJsonMapper json = new JacksonMcpJsonMapper(mapper);
        Transport transport = new Transport(json, send);
        var server = McpServer.async(transport)
                .jsonMapper(json)
                .serverInfo("playd", Operations.version())
                .instructions(catalog.instructions())
                .validateToolInputs(true)
                .capabilities(
                        McpSchema.ServerCapabilities.builder().tools(false).build());
        for (McpSchema.Tool tool : catalog.tools(McpSchema.Tool.class)) {
            server.toolCall(
                    tool,
                    (exchange, call) -> tools.call(tool.name(), catalog.arguments(call.arguments()))
                            .map(answer -> catalog.result(answer, McpSchema.CallToolResult.class)));
        }
        server.build();
        session = Objects.requireNonNull(transport.session);
    }

    @Override
    public Mono<Void> handle(JsonNode message) {
        return session.handle(
                message.has("id")
                        ? mapper.convertValue(message, McpSchema.JSONRPCRequest.class)
                        : mapper.convertValue(message, McpSchema.JSONRPCNotification.class));
    }

    private static final class Transport implements McpServerTransportProvider, McpServerTransport {
        private final McpJsonMapper json;
        private final Consumer<Object> send;
        private @Nullable McpServerSession session;

        Transport(McpJsonMapper json, Consumer<Object> send) {
            this.json = json;
            this.send = send;
        }

        @Override
        public void setSessionFactory(McpServerSession.Factory factory) {
            session = factory.create(this);
        }

        @Override
        public Mono<Void> notifyClients(String method, Object parameters) {
            return Objects.requireNonNull(session).sendNotification(method, parameters);
        }

        @Override
        public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message) {
            return Mono.fromRunnable(() -> send.accept(message));
        }

        @Override
        public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
            return json.convertValue(data, type);
        }

        @Override
        public List<String> protocolVersions() {
            return McpServerTransportProvider.super.protocolVersions();
        }

        // The streams belong to the caller.
        @Override
        public void close() {}

        @Override
        public Mono<Void> closeGracefully() {
            return Mono.empty();
        }
    }
}
