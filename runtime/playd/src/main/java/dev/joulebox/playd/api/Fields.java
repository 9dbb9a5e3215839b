package dev.joulebox.playd.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The fields of a request, by type. A null is an absent field. */
public final class Fields {
    /** Ten years: past any setting, and far from overflow. */
    private static final long MAX_SECONDS = 315_360_000;

    private static final Pattern QUERY_NUMBER = Pattern.compile("limit|.*(Offset|Bytes|Seconds)");
    private static final Set<String> QUERY_FLAGS = Set.of("close", "recursive", "keepId");

    private final JsonNode object;
    private final Set<String> known = new LinkedHashSet<>();

    public Fields(JsonNode object) {
        if (!object.isObject()) {
            throw ProblemDetail.BAD_REQUEST.because("the request must be a JSON object");
        }
        this.object = object;
    }

    /** A query's parameters, of which only these names are known. */
    public static Fields ofQuery(Map<String, List<String>> given, List<String> names) {
        ObjectNode fields = ClientJson.object();
        given.forEach((name, values) -> {
            String value = values.get(0);
            if (!names.contains(name)) {
                throw ProblemDetail.BAD_REQUEST.because("unknown query parameter '" + name + "'; this route takes "
                        + (names.isEmpty() ? "none" : String.join(", ", names)));
            } else if (values.size() > 1) {
                throw ProblemDetail.BAD_REQUEST.because("the query gives '" + name + "' twice");
            } else if (QUERY_NUMBER.matcher(name).matches() && value.matches("-?\\d{1,18}")) {
                fields.put(name, Long.parseLong(value));
            } else if (QUERY_FLAGS.contains(name) && value.matches("(?i)true|false")) {
                fields.put(name, Boolean.parseBoolean(value));
            } else {
                fields.put(name, value);
            }
        });
        return new Fields(fields);
    }

    /** All of them, for another replica to read. */
    public JsonNode json() {
        return object;
    }

    /** Refuses any field that nobody asked for, so that a misspelt limit is not ignored. Call it before acting. */
    public void rejectOthers() {
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            if (!known.contains(field.getKey())) {
                throw ProblemDetail.BAD_REQUEST.because("unknown field '" + field.getKey() + "'; "
                        + (known.isEmpty() ? "there are none" : "the fields are " + String.join(", ", known)));
            }
        }
    }

    public String required(String name) {
        return text(name).orElseThrow(() -> missing(name));
    }

    public Optional<String> text(String name) {
        return get(name, JsonNode::isTextual, "a string").map(value -> wellFormed(name, value.textValue()));
    }

    public boolean flag(String name) {
        return get(name, JsonNode::isBoolean, "true or false")
                .map(JsonNode::booleanValue)
                .orElse(false);
    }

    public long number(String name, long least, long most, long otherwise) {
        Predicate<JsonNode> fits = value -> value.canConvertToExactIntegral()
                && value.doubleValue() >= (double) least
                && value.doubleValue() <= (double) most;
        return get(name, fits, "a whole number from " + least + " to " + most)
                .map(JsonNode::longValue)
                .orElse(otherwise);
    }

    public Optional<Duration> seconds(String name) {
        Predicate<JsonNode> fits =
                value -> value.isNumber() && value.doubleValue() > 0 && value.doubleValue() <= (double) MAX_SECONDS;
        return get(name, fits, "a number of seconds above zero, and not absurdly large")
                .map(value -> Duration.ofMillis((long) Math.ceil(value.doubleValue() * 1000)));
    }

    /** Bytes, given as text in the field {@code name} or exactly in {@code nameBase64}. An empty one yields. */
    public Optional<byte[]> bytes(String name) {
        Optional<String> text = text(name);
        Optional<String> encoded = text(name + "Base64").filter(value -> !value.isEmpty() || text.isEmpty());
        if (!text.orElse("").isEmpty() && encoded.isPresent()) {
            throw ProblemDetail.BAD_REQUEST.because("give '" + name + "' or '" + name + "Base64', not both");
        }
        try {
            // The base64 command breaks its lines.
            return encoded.map(value -> Base64.getDecoder().decode(value.replaceAll("\\s", "")))
                    .or(() -> text.map(value -> value.getBytes(UTF_8)));
        } catch (IllegalArgumentException e) {
            throw ProblemDetail.BAD_REQUEST.because("'" + name + "Base64' is not Base64: " + e.getMessage());
        }
    }

    Optional<List<String>> list(String name) {
        return get(name, value -> value.isArray() && allText(value), "an array of strings")
                .map(array -> {
                    List<String> list = new ArrayList<>();
                    array.forEach(item -> list.add(wellFormed(name, item.textValue())));
                    return list;
                });
    }

    Optional<Map<String, String>> map(String name) {
        return get(name, value -> value.isObject() && allText(value), "an object whose values are strings")
                .map(entries -> {
                    Map<String, String> map = new LinkedHashMap<>();
                    for (Map.Entry<String, JsonNode> entry : entries.properties()) {
                        map.put(
                                wellFormed(name, entry.getKey()),
                                wellFormed(name, entry.getValue().textValue()));
                    }
                    return map;
                });
    }

    public static ApiException missing(String name) {
        return ProblemDetail.BAD_REQUEST.because("'" + name + "' is missing");
    }

    private Optional<JsonNode> get(String name, Predicate<JsonNode> fits, String expected) {
        known.add(name);
        JsonNode value = object.get(name);
        if (value == null || value.isNull()) {
            return Optional.empty();
        }
        if (!fits.test(value)) {
            throw ProblemDetail.BAD_REQUEST.because("'" + name + "' must be " + expected);
        }
        return Optional.of(value);
    }

    private static boolean allText(JsonNode container) {
        return container.valueStream().allMatch(JsonNode::isTextual);
    }

    // Encoding would turn half a surrogate pair into a question mark, silently.
    private static String wellFormed(String name, String text) {
        if (text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
            throw ProblemDetail.BAD_REQUEST.because("'" + name + "' has half a surrogate pair, which is not text");
        }
        return text;
    }
}
