package dev.joulebox.playd.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.joulebox.playd.api.ClientJson;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The tools' descriptions, and their answers, in whichever of the SDK's two sets of types a protocol needs. */
final class Catalog {
    private final ObjectMapper mapper;
    private final JsonNode document;

    Catalog(ObjectMapper mapper) throws IOException {
        this.mapper = mapper;
        try (InputStream in = Objects.requireNonNull(Catalog.class.getResourceAsStream("tools.yaml"))) {
            document = new YAMLMapper().readTree(in);
        }
    }

    String instructions() {
        return document.path("instructions").asText();
    }

    <T> List<T> tools(Class<T> type) {
        return document.path("tools")
                .valueStream()
                .map(tool -> mapper.convertValue(define(tool), type))
                .toList();
    }

    JsonNode arguments(@Nullable Map<String, Object> arguments) {
        return arguments == null ? ClientJson.object() : mapper.valueToTree(arguments);
    }

    /** The JSON goes as text too, for clients that show a model nothing else. */
    <T> T result(Tools.Answer answer, Class<T> type) {
        ObjectNode result = ClientJson.object().put("isError", answer.failed());
        result.putArray("content")
                .addObject()
                .put("type", "text")
                .put("text", answer.json().toString());
        result.set("structuredContent", answer.json());
        return mapper.convertValue(result, type);
    }

    // Each schema is spelt out, since not every client follows a $ref.
    private ObjectNode define(JsonNode entry) {
        ObjectNode tool = entry.deepCopy();
        tool.remove(List.of("required", "optional"));
        tool.withObjectProperty("annotations").put("openWorldHint", false);
        ObjectNode schema = tool.putObject("inputSchema").put("type", "object").put("additionalProperties", false);
        ObjectNode properties = schema.putObject("properties");
        for (String group : List.of("required", "optional")) {
            for (JsonNode name : entry.path(group)) {
                properties.set(name.asText(), document.path("parameters").required(name.asText()));
            }
        }
        if (entry.has("required")) {
            schema.set("required", entry.get("required"));
        }
        return tool;
    }
}
