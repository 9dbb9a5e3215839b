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
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** MCP from 2026-07-28, where each request names its version. */
final class StatelessProtocol implements Protocol {
    private final ObjectMapper mapper;
    private final Consumer<Object> send;
    private final McpServer server;

    StatelessProtocol(ObjectMapper mapper, Catalog catalog, Tools tools, Consumer<Object> send) {
        this.mapper = mapper;
        this.send = send;
        McpJsonMapper json = new JacksonMcpJsonMapper(mapper);
        Repository repository = new Repository(catalog, tools, catalog.tools(McpSchema.Tool.class));
        server = McpServer.builder()
                .jsonMapper(json)
                .serverInfo(McpSchema.Implementation.builder("playd", Operations.version())
                        .build())
                .instructions(catalog.instructions())
                .feature(ToolsFeature.ofAsync(
                        repository, json, McpJsonDefaults.getSchemaValidator(), 0, McpSchema.CacheScope.PRIVATE))
                .build();
    }

    static boolean speaks(JsonNode message) {
        return message.path("params").path("_meta").has(McpSchema.MetaKeys.PROTOCOL_VERSION);
    }

    @Override
    public Mono<Void> handle(JsonNode message) {
        if (!message.has("id")) {
            return server.handleNotification(
                    McpTransportContext.EMPTY, mapper.convertValue(message, JsonRpc.JSONRPCNotification.class));
        }
        return server.handle(McpTransportContext.EMPTY, mapper.convertValue(message, JsonRpc.JSONRPCRequest.class))
                .flatMapMany(StatelessProtocol::messages)
                .doOnNext(send)
                .then();
    }

    private static Flux<JsonRpc.JSONRPCMessage> messages(McpTransportResponse response) {
        if (response instanceof McpTransportResponse.Result result) {
            return Flux.just(result.response());
        } else if (response instanceof McpTransportResponse.Error error) {
            return Flux.just(error.response());
        }
        return ((McpTransportResponse.Streaming) response).messages();
    }

    private record Repository(Catalog catalog, Tools tools, List<McpSchema.Tool> definitions)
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
                    .map(tool -> McpAsyncTool.of(tool, (ignored, call) -> call(call)));
        }

        private Mono<McpAsyncResponse<McpSchema.CallToolOutcome>> call(McpSchema.CallToolRequest call) {
            return tools.call(call.name(), catalog.arguments(call.arguments()))
                    .map(answer -> McpAsyncResponse.result(catalog.result(answer, McpSchema.CallToolResult.class)));
        }
    }
}
