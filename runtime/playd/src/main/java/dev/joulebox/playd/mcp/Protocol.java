package dev.joulebox.playd.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import io.modelcontextprotocol.common.McpTransportContext;
import reactor.core.publisher.Mono;

/** One of the SDK's servers. It keeps nothing between requests. */
interface Protocol {
    /** The response, in the SDK's types. Throws IllegalArgumentException if the request is not JSON-RPC. */
    Mono<Object> answer(JsonNode request, McpTransportContext context);
}
