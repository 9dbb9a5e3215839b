package dev.joulebox.playd.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joulebox.playd.api.Operations;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.feature.McpAsyncTool;
import io.modelcontextprotocol.modern.server.feature.McpAsyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** MCP from 2026-07-28, where each request names its version. */
final class StatelessProtocol implements Protocol {
    static final String VERSION = "2026-07-28";

    private final ObjectMapper mapper;
    private final McpServer server;

    StatelessProtocol(ObjectMapper mapper, Catalog catalog, Tools tools) {
        this.mapper = mapper;
        McpJsonMapper json = new JacksonMcpJsonMapper(mapper);
        Repository repository = new Repository(mapper, tools, catalog.tools(McpSchema.Tool.class));
        server = McpServer.builder()
                .jsonMapper(json)
                .serverInfo(McpSchema.Implementation.builder("playd", Operations.version())
                        .build())
                .instructions(catalog.instructions())
                .feature(ToolsFeature.ofAsync(
                        repository, json, McpJsonDefaults.getSchemaValidator(), 0, McpSchema.CacheScope.PRIVATE))
                .build();
    }

    /** The version that a message names, if it is of this generation. */
    static JsonNode versionOf(JsonNode message) {
        return message.path("params").path("_meta").path(McpSchema.MetaKeys.PROTOCOL_VERSION);
    }

    @Override
    public Mono<Object> answer(JsonNode request, McpTransportContext context) {
        return server.handle(context, mapper.convertValue(request, JsonRpc.JSONRPCRequest.class))
                .flatMapMany(StatelessProtocol::messages)
                .ofType(JsonRpc.JSONRPCResponse.class)
                .next()
                .cast(Object.class);
    }

    private static Flux<JsonRpc.JSONRPCMessage> messages(McpTransportResponse response) {
        if (response instanceof McpTransportResponse.Result result) {
            return Flux.just(result.response());
        } else if (response instanceof McpTransportResponse.Error error) {
            return Flux.just(error.response());
        }
        return ((McpTransportResponse.Streaming) response).messages();
    }

    private record Repository(ObjectMapper mapper, Tools tools, List<McpSchema.Tool> definitions)
            implements McpAsyncToolRepository {
        @Override
        public Mono<ToolsPage> list(McpRequestContext context, @Nullable String cursor) {
            return Mono.just(ToolsPage.of(definitions));
        }

        @Override
        public Mono<McpAsyncTool> find(McpRequestContext context, String name) {
            return Flux.fromIterable(definitions)
                    .filter(tool -> tool.name().equals(name))
                    .next()
                    .map(tool -> McpAsyncTool.of(tool, (current, request) -> call(current)));
        }

        private Mono<McpAsyncResponse<McpSchema.CallToolOutcome>> call(McpRequestContext context) {
            return Mono.fromSupplier(() -> McpAsyncResponse.result(mapper.convertValue(
                    tools.call(McpCall.in(context.transportContext())), McpSchema.CallToolResult.class)));
        }
    }
}
