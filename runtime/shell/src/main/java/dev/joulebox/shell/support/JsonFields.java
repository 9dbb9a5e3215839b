package dev.joulebox.shell.support;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The one mapper, and the reading of stored documents. Its readers throw {@link IllegalArgumentException}. */
public final class JsonFields {
    public static final ObjectMapper MAPPER = new ObjectMapper();

    private JsonFields() {}

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    public static JsonNode parse(String text) {
        try {
            return MAPPER.readTree(text);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("it is not JSON: " + e.getOriginalMessage(), e);
        }
    }

    public static String text(JsonNode node, String key) {
        return required(node, key, JsonNode::isTextual).asText();
    }

    public static long number(JsonNode node, String key) {
        return required(node, key, JsonNode::isIntegralNumber).asLong();
    }

    public static JsonNode required(JsonNode node, String key, Predicate<JsonNode> fits) {
        if (!fits.test(node.path(key))) {
            throw new IllegalArgumentException("'" + key + "' is missing, or of the wrong type");
        }
        return node.path(key);
    }

    public static Optional<String> optionalText(JsonNode node, String key) {
        return Optional.ofNullable(node.path(key).textValue());
    }

    public static Instant instant(JsonNode node, String key) {
        try {
            return Instant.parse(text(node, key));
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException("'" + key + "' is not a time", e);
        }
    }

    public static <T> List<T> list(JsonNode array, Function<JsonNode, T> element) {
        List<T> list = new ArrayList<>();
        array.forEach(each -> list.add(element.apply(each)));
        return List.copyOf(list);
    }

    public static void checkVersion(JsonNode document, int known) {
        long version = number(document, "version");
        if (version != known) {
            throw new IllegalArgumentException(
                    "its version is " + version + ", and this Joulebox knows only " + known + "; use a newer Joulebox");
        }
    }
}
