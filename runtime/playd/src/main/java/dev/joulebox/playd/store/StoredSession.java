package dev.joulebox.playd.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.shell.dispatch.ShellState;
import dev.joulebox.shell.support.JsonFields;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** A session's {@code session.json}. */
public record StoredSession(Instant created, Instant expires, ShellState state, long diskBytes) {
    public static final String FILE = "session.json";
    public static final int VERSION = 1;

    public static StoredSession fromJson(JsonNode node) {
        JsonFields.checkVersion(node, VERSION);
        Map<String, String> environment = new HashMap<>();
        JsonFields.required(node, "environment", JsonNode::isObject)
                .properties()
                .forEach(variable ->
                        environment.put(variable.getKey(), variable.getValue().asText()));
        return new StoredSession(
                JsonFields.instant(node, "created"),
                JsonFields.instant(node, "expires"),
                new ShellState(JsonFields.text(node, "directory"), environment),
                JsonFields.number(node, "diskBytes"));
    }

    public String toJson() {
        ObjectNode node = JsonFields.object()
                .put("version", VERSION)
                .put("created", created.toString())
                .put("expires", expires.toString())
                .put("diskBytes", diskBytes)
                .put("directory", state.directory());
        state.environment().forEach(node.putObject("environment")::put);
        return node.toPrettyString() + "\n";
    }

    public StoredSession until(Instant time) {
        return new StoredSession(created, time, state, diskBytes);
    }

    public StoredSession with(ShellState changed) {
        return new StoredSession(created, expires, changed, diskBytes);
    }

    public StoredSession using(long bytes) {
        return new StoredSession(created, expires, state, bytes);
    }
}
