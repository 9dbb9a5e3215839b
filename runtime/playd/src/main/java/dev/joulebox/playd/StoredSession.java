package dev.joulebox.playd;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** A session's {@code session.json}. */
record StoredSession(Instant created, Instant expires, ShellState state, long diskBytes) {
    static final String FILE = "session.json";
    static final int VERSION = 1;

    static StoredSession fromJson(JsonNode node) {
        Json.checkVersion(node, VERSION);
        Map<String, String> environment = new HashMap<>();
        Json.required(node, "environment", JsonNode::isObject)
                .properties()
                .forEach(variable ->
                        environment.put(variable.getKey(), variable.getValue().asText()));
        return new StoredSession(
                Json.instant(node, "created"),
                Json.instant(node, "expires"),
                new ShellState(Json.text(node, "directory"), environment),
                Json.number(node, "diskBytes"));
    }

    String toJson() {
        ObjectNode node = Json.object()
                .put("version", VERSION)
                .put("created", created.toString())
                .put("expires", expires.toString())
                .put("diskBytes", diskBytes)
                .put("directory", state.directory());
        state.environment().forEach(node.putObject("environment")::put);
        return node.toPrettyString() + "\n";
    }

    StoredSession until(Instant time) {
        return new StoredSession(created, time, state, diskBytes);
    }

    StoredSession with(ShellState changed) {
        return new StoredSession(created, expires, changed, diskBytes);
    }

    StoredSession using(long bytes) {
        return new StoredSession(created, expires, state, bytes);
    }
}
