package dev.joulebox.playd.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The tools that a client is told of. One with a session's token has fewer, and need not name its session. */
final class Catalog {
    private static final String SESSION = "session";

    private final ObjectMapper mapper;
    private final JsonNode document;
    private final boolean oneSession;
    private final Map<String, ObjectNode> tools = new LinkedHashMap<>();

    Catalog(ObjectMapper mapper, boolean oneSession) {
        this.mapper = mapper;
        this.oneSession = oneSession;
        try (InputStream in = Objects.requireNonNull(Catalog.class.getResourceAsStream("tools.yaml"))) {
            document = new YAMLMapper().readTree(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (JsonNode entry : document.path("tools")) {
            if (!oneSession || !entry.path("serverOnly").asBoolean()) {
                tools.put(entry.path("name").asText(), define(entry));
            }
        }
    }

    String instructions() {
        return document.path("instructions").asText() + " "
                + document.path(oneSession ? "withOneSession" : "withAllSessions")
                        .asText();
    }

    <T> List<T> tools(Class<T> type) {
        return tools.values().stream()
                .map(tool -> mapper.convertValue(tool, type))
                .toList();
    }

    Optional<JsonNode> schema(String tool) {
        return Optional.ofNullable(tools.get(tool)).map(found -> found.path("inputSchema"));
    }

    // Each schema is spelt out, since not every client follows a $ref.
    private ObjectNode define(JsonNode entry) {
        ObjectNode tool = entry.deepCopy();
        tool.remove(List.of("required", "optional", "serverOnly"));
        tool.withObjectProperty("annotations").put("openWorldHint", false);
        ObjectNode schema = tool.putObject("inputSchema").put("type", "object").put("additionalProperties", false);
        ObjectNode properties = schema.putObject("properties");
        for (String group : List.of("required", "optional")) {
            for (JsonNode word : entry.path(group)) {
                // NAME/VARIANT is a parameter that means something else in this tool.
                String name = word.asText().replaceFirst("/.*", "");
                boolean implied = oneSession && name.equals(SESSION);
                properties.set(name, document.path("parameters").required(implied ? "session/own" : word.asText()));
                if (group.equals("required") && !implied) {
                    schema.withArrayProperty("required").add(name);
                }
            }
        }
        return tool;
    }
}
