package dev.joulebox.playd.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.api.ApiException;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.plumbing.Text;
import java.util.Base64;
import java.util.function.IntFunction;

/** A tool's result as MCP has it. The JSON goes as text too, for clients that show a model nothing else. */
final class ToolResults {
    /** The TypeScript SDK hangs up on a line of 10 MiB. This leaves room for the rest of a batch. */
    private static final int MAX_BYTES = 17 << 19;

    private ToolResults() {}

    static ObjectNode of(JsonNode json) {
        ObjectNode result = ClientJson.object().put("isError", false);
        result.putArray("content").addObject().put("type", "text").put("text", json.toString());
        return result.set("structuredContent", json);
    }

    /** For a call that was not carried out. A run that ends badly is still an answer. */
    static ObjectNode failure(ApiException why) {
        return of(why.toJson()).put("isError", true);
    }

    static ObjectNode withResource(JsonNode json, String uri, String type, byte[] bytes) {
        ObjectNode result = of(json);
        result.withArrayProperty("content")
                .addObject()
                .put("type", "resource")
                .putObject("resource")
                .put("uri", uri)
                .put("mimeType", type)
                .put("blob", Base64.getEncoder().encodeToString(bytes));
        return result;
    }

    /** It has no structured content, which a client may show in place of all the rest. */
    static ObjectNode withImage(JsonNode json, String type, byte[] bytes) {
        ObjectNode result = of(json);
        result.remove("structuredContent");
        result.withArrayProperty("content")
                .addObject()
                .put("type", "image")
                .put("mimeType", type)
                .put("data", Base64.getEncoder().encodeToString(bytes));
        return result;
    }

    /** The result for an amount, or for a smaller one if clients could not take that. */
    static ObjectNode fitting(int amount, IntFunction<ObjectNode> resultFor) {
        for (int less = amount; ; less /= 2) {
            ObjectNode result = resultFor.apply(less);
            if (result.toString().getBytes(UTF_8).length <= MAX_BYTES) {
                return result;
            } else if (less == 0) {
                throw ProblemDetail.TOO_LARGE.because(
                        "the answer is larger than " + Text.size(MAX_BYTES) + "; ask for less, or use the HTTP API");
            }
        }
    }

    static ObjectNode whole(JsonNode json) {
        return fitting(0, none -> of(json));
    }
}
