package dev.joulebox.playd.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joulebox.playd.api.Operations;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** MCP up to 2025-11-25, where a client begins with {@code initialize}. No later answer depends on that. */
final class HandshakeProtocol implements Protocol {
    static final List<String> VERSIONS = List.of(
            ProtocolVersions.MCP_2024_11_05,
            ProtocolVersions.MCP_2025_03_26,
            ProtocolVersions.MCP_2025_06_18,
            ProtocolVersions.MCP_2025_11_25);

    private final ObjectMapper mapper;
    private final McpStatelessServerHandler handler;

    HandshakeProtocol(ObjectMapper mapper, Catalog catalog, Tools tools) {
        this.mapper = mapper;
        Transport transport = new Transport();
        var server = McpServer.async(transport)
                .jsonMapper(new JacksonMcpJsonMapper(mapper))
                .serverInfo("playd", Operations.version())
                .instructions(catalog.instructions())
                .validateToolInputs(true)
                .capabilities(
                        McpSchema.ServerCapabilities.builder().tools(false).build());
        for (McpSchema.Tool tool : catalog.tools(McpSchema.Tool.class)) {
            server.toolCall(
                    tool,
                    (context, request) -> Mono.fromSupplier(() ->
                            mapper.convertValue(tools.call(McpCall.in(context)), McpSchema.CallToolResult.class)));
        }
        server.build();
        handler = Objects.requireNonNull(transport.handler);
    }

    @Override
    public Mono<Object> answer(JsonNode request, McpTransportContext context) {
        return handler.handleRequest(context, mapper.convertValue(request, McpSchema.JSONRPCRequest.class))
                .cast(Object.class);
    }

    private static final class Transport implements McpStatelessServerTransport {
        private @Nullable McpStatelessServerHandler handler;

        @Override
        public void setMcpHandler(McpStatelessServerHandler value) {
            handler = value;
        }

        @Override
        public List<String> protocolVersions() {
            return VERSIONS;
        }

        @Override
        public Mono<Void> closeGracefully() {
            return Mono.empty();
        }
    }
}
