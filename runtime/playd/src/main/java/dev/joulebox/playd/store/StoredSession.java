package dev.joulebox.playd.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.plumbing.Text;
import dev.joulebox.shell.dispatch.ShellState;
import dev.joulebox.shell.support.JsonFields;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A session's {@code session.json}.
 *
 * @param tokenDigest of the token that reaches this session alone, if it has one
 */
public record StoredSession(
        Instant created,
        Instant expires,
        ShellState state,
        Map<String, String> labels,
        Optional<String> tokenDigest,
        long diskBytes) {
    public static final String FILE = "session.json";
    public static final int VERSION = 1;

    private static final int MOST_LABELS = 64;
    private static final int MOST_VALUE_CHARS = 1024;
    private static final Pattern LABEL = Pattern.compile("[^=\\p{Cc}]{1,128}");

    public StoredSession {
        if (labels.size() > MOST_LABELS) {
            throw new IllegalArgumentException("a session can have " + MOST_LABELS + " labels");
        }
        labels.forEach((name, value) -> {
            if (!LABEL.matcher(name).matches() || value.length() > MOST_VALUE_CHARS) {
                throw new IllegalArgumentException("the label " + Text.quote(name) + ": a name has 1 to 128 characters"
                        + " and no '=', and a value at most " + MOST_VALUE_CHARS);
            }
        });
        labels = Collections.unmodifiableMap(new TreeMap<>(labels));
    }

    public static StoredSession fromJson(JsonNode node) {
        JsonFields.checkVersion(node, VERSION);
        return new StoredSession(
                JsonFields.instant(node, "created"),
                JsonFields.instant(node, "expires"),
                new ShellState(
                        JsonFields.text(node, "directory"),
                        texts(JsonFields.required(node, "environment", JsonNode::isObject))),
                texts(node.path("labels")),
                JsonFields.optionalText(node, "tokenDigest"),
                JsonFields.number(node, "diskBytes"));
    }

    public ObjectNode toJson() {
        ObjectNode node = JsonFields.object()
                .put("version", VERSION)
                .put("created", created.toString())
                .put("expires", expires.toString())
                .put("diskBytes", diskBytes)
                .put("directory", state.directory());
        state.environment().forEach(node.putObject("environment")::put);
        labels.forEach(node.putObject("labels")::put);
        tokenDigest.ifPresent(digest -> node.put("tokenDigest", digest));
        return node;
    }

    public StoredSession until(Instant time) {
        return new StoredSession(created, time, state, labels, tokenDigest, diskBytes);
    }

    public StoredSession with(ShellState changed) {
        return new StoredSession(created, expires, changed, labels, tokenDigest, diskBytes);
    }

    public StoredSession openedBy(Optional<String> digest) {
        return new StoredSession(created, expires, state, labels, digest, diskBytes);
    }

    public StoredSession using(long bytes) {
        return new StoredSession(created, expires, state, labels, tokenDigest, bytes);
    }

    private static Map<String, String> texts(JsonNode object) {
        return object.propertyStream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, field -> field.getValue().asText()));
    }
}
