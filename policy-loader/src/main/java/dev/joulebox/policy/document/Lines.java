package dev.joulebox.policy.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The line and the YAML tag of a value, and those of its members by key or index. An alias has its anchor's members. */
record Lines(int line, @Nullable Object tag, boolean isList, Map<String, Lines> members) {
    /** Of a whole text that has parsed before. Its members are its documents. */
    static Lines of(JsonParser parser) throws IOException {
        return new Lines(0, null, true, members(parser, new HashMap<>()));
    }

    /** Reads to the end of the list or object that the parser has entered, or else of the text. */
    private static Map<String, Lines> members(JsonParser parser, Map<Object, Lines> anchors) throws IOException {
        Map<String, Lines> members = new HashMap<>();
        for (JsonToken token = parser.nextToken(); token != null && !token.isStructEnd(); token = parser.nextToken()) {
            int line = parser.currentTokenLocation().getLineNr();
            boolean named = token == JsonToken.FIELD_NAME;
            String key = named ? parser.currentName() : String.valueOf(members.size());
            if (named) {
                parser.nextToken();
            }
            Lines value = value(parser, line, anchors);
            if (named && Trees.isMerge(key, parser)) {
                for (int i = 0; i < (value.isList ? value.members.size() : 1); i++) {
                    value.members
                            .getOrDefault(value.isList ? String.valueOf(i) : Trees.MERGE, value)
                            .members
                            .forEach(members::putIfAbsent);
                }
            } else {
                members.put(key, value);
            }
        }
        return members.isEmpty() ? Map.of() : members;
    }

    private static Lines value(JsonParser parser, int line, Map<Object, Lines> anchors) throws IOException {
        Lines target = Trees.isAlias(parser) ? anchors.get(parser.getText()) : null;
        if (target != null) {
            return new Lines(line, target.tag, target.isList, target.members);
        }
        Object anchor = parser.getObjectId();
        JsonToken token = parser.currentToken();
        Lines value = new Lines(
                line,
                parser.getTypeId(),
                token == JsonToken.START_ARRAY,
                token.isStructStart() ? members(parser, anchors) : Map.of());
        if (anchor != null) {
            anchors.put(anchor, value);
        }
        return value;
    }
}
