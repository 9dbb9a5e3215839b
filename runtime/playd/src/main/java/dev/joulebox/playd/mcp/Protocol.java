package dev.joulebox.playd.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import reactor.core.publisher.Mono;

/** One of the SDK's servers. It sends its replies itself. */
interface Protocol {
    /** Completes once the message is dealt with. Throws IllegalArgumentException if it is not JSON-RPC. */
    Mono<Void> handle(JsonNode message);
}
