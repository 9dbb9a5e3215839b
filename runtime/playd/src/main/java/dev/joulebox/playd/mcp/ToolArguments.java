package dev.joulebox.playd.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.api.ApiException;
import dev.joulebox.playd.api.ClientJson;
import java.util.Map;
import java.util.Set;

/**
 * Reads a tool's arguments as they were meant. Many clients cannot leave an option out, and send null, an empty value or a
 * zero for it; others send every value as a string. What is left is held to the tool's schema.
 */
final class ToolArguments {
    /** An empty file is a file. */
    private static final Set<String> MEANT_IF_EMPTY = Set.of("content", "contentBase64");

    private static final Set<String> WORDS_FOR_NOTHING = Set.of("", "null", "None", "undefined");

    private ToolArguments() {}

    static ObjectNode asMeant(JsonNode given, JsonNode schema) {
        ObjectNode meant = ClientJson.object();
        for (Map.Entry<String, JsonNode> field : given.properties()) {
            String name = field.getKey();
            JsonNode rule = schema.path("properties").path(name);
            JsonNode value = typed(field.getValue(), rule);
            boolean literal = MEANT_IF_EMPTY.contains(name)
                    || schema.path("required")
                            .valueStream()
                            .map(JsonNode::asText)
                            .anyMatch(name::equals);
            if (!value.isNull() && (literal || !isUnset(value, rule))) {
                meant.set(name, value);
            }
        }
        return meant;
    }

    private static JsonNode typed(JsonNode value, JsonNode rule) {
        if (!value.isTextual() || rule.path("type").asText("string").equals("string")) {
            return value;
        } else if (WORDS_FOR_NOTHING.contains(value.asText().strip())) {
            return NullNode.instance;
        }
        try {
            return ClientJson.parse(value.asText().getBytes(UTF_8));
        } catch (ApiException e) {
            return value;
        }
    }

    private static boolean isUnset(JsonNode value, JsonNode rule) {
        if (value.isNumber()) {
            return value.doubleValue() == 0
                    && (rule.has("exclusiveMinimum") || rule.path("minimum").asInt() > 0);
        }
        return value.isContainerNode() ? value.isEmpty() : value.asText().isEmpty();
    }
}
