package dev.joulebox.playd.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.api.ClientJson;

/** The errors that playd gives itself, before one of the SDK's servers has the message. */
enum JsonRpcError {
    PARSE(-32700),
    INVALID_REQUEST(-32600),
    METHOD_NOT_FOUND(-32601),
    INVALID_PARAMS(-32602),
    INTERNAL(-32603),
    OVERLOADED(-32000),
    HEADER_MISMATCH(-32020),
    UNSUPPORTED_VERSION(-32022);

    private final int code;

    JsonRpcError(int code) {
        this.code = code;
    }

    ObjectNode to(JsonNode id, String message) {
        ObjectNode reply = ClientJson.object().put("jsonrpc", "2.0");
        reply.set("id", id);
        reply.putObject("error").put("code", code).put("message", message);
        return reply;
    }

    boolean isIn(JsonNode reply) {
        return reply.path("error").path("code").asInt() == code;
    }
}
