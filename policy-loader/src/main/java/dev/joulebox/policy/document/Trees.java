package dev.joulebox.policy.document;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Jackson's trees to and from its streams. An ObjectMapper does the same, and takes a tenth of a second to start. */
public final class Trees {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    /** About a thousand pods as kubectl prints them, and few enough that any file's tree fits in a small heap. */
    static final int MAX_VALUES = 500_000;

    /** Real policies nest about 8 deep, and the schema of a custom resource about 30. */
    static final int MAX_DEPTH = 64;

    static final String MERGE = "<<";

    static final class TooLarge extends IOException {}

    /** An alias shares its anchor's tree, and counts as a copy of it. */
    private record Anchored(JsonNode tree, int values, int height) {}

    private final Map<Object, Anchored> anchors = new HashMap<>();
    private int values;
    private int deepest;

    static boolean isAlias(JsonParser parser) {
        return parser instanceof YAMLParser yaml && yaml.isCurrentAlias();
    }

    static boolean isMerge(String key, JsonParser parser) {
        return parser instanceof YAMLParser && key.equals(MERGE);
    }

    /** The document that the parser stands on. This object bounds the values of all of a file's documents. */
    JsonNode read(JsonParser parser) throws IOException {
        return read(parser, 0);
    }

    private JsonNode read(JsonParser parser, int depth) throws IOException {
        if (isAlias(parser)) {
            Anchored target = anchors.get(parser.getText());
            if (target == null) {
                throw new JsonParseException(parser, "no anchor &" + parser.getText() + " ends before this alias");
            }
            count(target.values(), depth + target.height(), parser);
            return target.tree();
        }
        Object anchor = parser.getObjectId();
        int before = values;
        int outer = deepest;
        deepest = depth;
        count(1, depth, parser);
        JsonNode tree = value(parser, depth);
        if (anchor != null) {
            anchors.put(anchor, new Anchored(tree, values - before, deepest - depth));
        }
        deepest = Math.max(deepest, outer);
        return tree;
    }

    private void count(int more, int depth, JsonParser parser) throws IOException {
        values += more;
        deepest = Math.max(deepest, depth);
        if (values > MAX_VALUES) {
            throw new TooLarge();
        }
        if (depth > MAX_DEPTH) {
            throw new JsonParseException(parser, "the nesting depth exceeds the limit of " + MAX_DEPTH);
        }
    }

    /** Parsers disagree on which of two values counts, so YAML may repeat a key only with the same one, as charts do. */
    private ObjectNode object(JsonParser parser, int depth) throws IOException {
        ObjectNode object = NODES.objectNode();
        ObjectNode merged = NODES.objectNode();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            JsonLocation at = parser.currentTokenLocation();
            whole(key, parser);
            parser.nextToken();
            JsonNode value = read(parser, depth + 1);
            if (!isMerge(key, parser)) {
                JsonNode earlier = object.replace(key, value);
                if (earlier != null && !earlier.equals(value)) {
                    throw new JsonParseException(parser, "Duplicate field '" + key + "'", at);
                }
                continue;
            }
            for (JsonNode source : value.isArray() ? value : List.of(value)) {
                if (!source.isObject()) {
                    throw new JsonParseException(parser, "'<<' takes an object, or a list of them", at);
                }
                source.properties().forEach(member -> merged.putIfAbsent(member.getKey(), member.getValue()));
            }
            for (Map.Entry<String, JsonNode> own : object.properties()) {
                // Kubernetes' parser lets the merge win here, and Compose's the earlier key.
                if (merged.has(own.getKey()) && !merged.get(own.getKey()).equals(own.getValue())) {
                    throw new JsonParseException(
                            parser,
                            "parsers differ on whether this replaces the '" + own.getKey()
                                    + "' before it; put '<<' first",
                            at);
                }
            }
        }
        merged.properties().forEach(member -> object.putIfAbsent(member.getKey(), member.getValue()));
        return object;
    }

    private JsonNode value(JsonParser parser, int depth) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(parser, depth);
            case START_ARRAY -> {
                ArrayNode array = NODES.arrayNode();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    array.add(read(parser, depth + 1));
                }
                yield array;
            }
            case VALUE_STRING -> NODES.textNode(whole(parser.getText(), parser));
            case VALUE_NUMBER_INT -> NODES.numberNode(parser.getBigIntegerValue());
            case VALUE_NUMBER_FLOAT -> NODES.numberNode(parser.getDoubleValue());
            case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
            case VALUE_NULL -> NODES.nullNode();
            default -> NODES.pojoNode(parser.getText());
        };
    }

    /** crun and libseccomp stop reading a text at a zero, and Go does not, so such a text has no one meaning. */
    private static String whole(String text, JsonParser parser) throws JsonParseException {
        if (text.indexOf('\0') >= 0) {
            throw new JsonParseException(parser, "a text holds a zero character, which runtimes read differently");
        }
        return text;
    }

    /** Writes a tree of objects, lists, strings, booleans and whole numbers. */
    public static void write(JsonNode node, JsonGenerator out, boolean sortKeys) throws IOException {
        if (node.isObject()) {
            List<Map.Entry<String, JsonNode>> members = new ArrayList<>(node.properties());
            if (sortKeys) {
                members.sort(Map.Entry.comparingByKey());
            }
            out.writeStartObject();
            for (Map.Entry<String, JsonNode> member : members) {
                out.writeFieldName(member.getKey());
                write(member.getValue(), out, sortKeys);
            }
            out.writeEndObject();
        } else if (node.isArray()) {
            out.writeStartArray();
            for (JsonNode item : node) {
                write(item, out, sortKeys);
            }
            out.writeEndArray();
        } else if (node.isTextual()) {
            out.writeString(node.textValue());
        } else if (node.isBoolean()) {
            out.writeBoolean(node.booleanValue());
        } else {
            out.writeNumber(node.longValue());
        }
    }
}
