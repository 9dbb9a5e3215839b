package dev.joulebox.playd.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.api.ApiException;
import dev.joulebox.playd.api.Authority;
import dev.joulebox.playd.api.ClientJson;
import io.modelcontextprotocol.common.McpTransportContext;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** One request, from its arrival to its answer. */
final class McpCall {
    private static final String KEY = McpCall.class.getName();

    private final ObjectNode request;
    private final Authority authority;
    private final CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
    private volatile Optional<String> activity = Optional.empty();
    private volatile Optional<ApiException> failure = Optional.empty();
    private int reports;

    McpCall(ObjectNode request, Authority authority) {
        this.request = request;
        this.authority = authority;
    }

    static McpCall in(McpTransportContext context) {
        return (McpCall) context.get(KEY);
    }

    McpTransportContext context() {
        return McpTransportContext.create(Map.of(KEY, this));
    }

    ObjectNode request() {
        return request;
    }

    JsonNode id() {
        return request.path("id");
    }

    String method() {
        return request.path("method").asText();
    }

    String tool() {
        return request.path("params").path("name").asText();
    }

    JsonNode arguments() {
        return request.path("params").path("arguments");
    }

    Authority authority() {
        return authority;
    }

    /** Whether it is of a version that has no handshake. */
    boolean isStateless() {
        return !StatelessProtocol.versionOf(request).isMissingNode() || method().equals("server/discover");
    }

    void cancel() {
        cancelled.complete(true);
    }

    boolean isCancelled() {
        return cancelled.isDone();
    }

    void onCancel(Runnable action) {
        var unused = cancelled.thenRun(action);
    }

    /** Its tool is to answer with this, and do nothing. */
    void fail(ApiException why) {
        failure = Optional.of(why);
    }

    Optional<ApiException> failure() {
        return failure;
    }

    /** Says what its tool is doing. */
    void doing(String what) {
        activity = Optional.of(what);
    }

    boolean hasBegun() {
        return activity.isPresent();
    }

    /** The next notification of progress, if the client asked for them. */
    Optional<JsonNode> progress() {
        JsonNode token = request.path("params").path("_meta").path("progressToken");
        if (!(token.isTextual() || token.isNumber()) || isCancelled()) {
            return Optional.empty();
        }
        return activity.map(what -> {
            ObjectNode notice = ClientJson.object().put("jsonrpc", "2.0").put("method", "notifications/progress");
            notice.putObject("params")
                    .put("progress", ++reports)
                    .put("message", what)
                    .set("progressToken", token);
            return notice;
        });
    }
}
