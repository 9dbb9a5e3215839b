package dev.joulebox.policy.document;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Jackson's trees to and from its streams. An ObjectMapper does the same, and takes a tenth of a second to start. */
public final class Trees {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    /** Some 200 times Docker's profile, and few enough that any file's tree fits in a small heap. */
    static final int MAX_VALUES = 200_000;

    static final class TooLarge extends IOException {}

    private int values;

    /** The value that the parser stands on. The parser bounds the nesting, and this object the values of all calls. */
    JsonNode read(JsonParser parser) throws IOException {
        if (++values > MAX_VALUES) {
            throw new TooLarge();
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                ObjectNode object = NODES.objectNode();
                for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                    whole(key, parser);
                    parser.nextToken();
                    object.set(key, read(parser));
                }
                yield object;
            }
            case START_ARRAY -> {
                ArrayNode array = NODES.arrayNode();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    array.add(read(parser));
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
