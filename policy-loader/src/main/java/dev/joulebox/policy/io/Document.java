package dev.joulebox.policy.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.PolicyException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A parsed file, which can tell on what line a value stands. Lines are worked out only when a message needs one. */
final class Document {
    /** Real policies nest about 8 deep. */
    private static final StreamReadConstraints LIMITS =
            StreamReadConstraints.builder().maxNestingDepth(64).build();

    /** A repeated key is refused: parsers disagree on which of the two counts. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(LIMITS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private final String name;
    private final String text;
    private final JsonFactory format;
    private final int index;
    private @Nullable Map<JsonPointer, Integer> lines;

    private Document(String name, String text, JsonFactory format, int index) {
        this.name = name;
        this.text = text;
        this.format = format;
        this.index = index;
    }

    static Node json(String name, String text) throws PolicyException {
        List<Node> roots = parse(name, text, JSON);
        if (roots.isEmpty()) {
            throw new PolicyException(name + ": the file is empty");
        }
        if (roots.size() > 1) {
            throw roots.get(1).error("more follows the end of the JSON document");
        }
        return roots.get(0);
    }

    static List<Node> yaml(String name, String text) throws PolicyException {
        JsonFactory yaml = YAMLFactory.builder()
                .streamReadConstraints(LIMITS)
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .build();
        List<Node> roots = parse(name, text, yaml);
        try (YAMLParser parser = (YAMLParser) yaml.createParser(text)) {
            while (parser.nextToken() != null) {
                // Jackson would read the alias's name as if it were the value.
                if (parser.isCurrentAlias()) {
                    throw new PolicyException(
                            name + ":" + parser.currentTokenLocation().getLineNr()
                                    + ": YAML aliases are not supported; write the value out");
                }
            }
        } catch (IOException e) {
            throw InputFile.failure(name, e);
        }
        return roots;
    }

    static Node toml(String name, String text) throws PolicyException {
        return parse(
                        name,
                        text,
                        TomlFactory.builder().streamReadConstraints(LIMITS).build())
                .get(0);
    }

    /** A tree that has no text of its own. */
    static Node of(String name, JsonNode tree) {
        return new Node(new Document(name, "", JSON, 0), JsonPointer.empty(), tree);
    }

    /** Every top-level value of the text: YAML may hold several. */
    private static List<Node> parse(String name, String text, JsonFactory format) throws PolicyException {
        List<Node> roots = new ArrayList<>();
        try (JsonParser parser = format.createParser(text)) {
            while (parser.nextToken() != null) {
                JsonNode tree = Trees.read(parser);
                roots.add(new Node(new Document(name, text, format, roots.size()), JsonPointer.empty(), tree));
            }
            return roots;
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String place = at == null || at.getLineNr() < 1 ? "" : ":" + at.getLineNr() + ":" + at.getColumnNr();
            throw new PolicyException(name + place + ": not valid " + format.getFormatName() + ": " + cause(e), e);
        } catch (IOException e) {
            throw InputFile.failure(name, e);
        }
    }

    /** Jackson's message, without its source excerpts and its advice to programmers. */
    private static String cause(JsonProcessingException e) {
        List<String> lines = String.valueOf(e.getOriginalMessage())
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith(" "))
                .toList();
        return Text.printable(String.join(": ", lines)
                .replaceAll(" \\((start marker|for \\w+ starting) at \\[.*", "")
                .replaceAll(", from `.*`|: enable `.*| \\(not recognized as one since.*", ""));
    }

    /** The file, the line if it is known, and the path to the value. */
    String place(JsonPointer pointer) {
        if (lines == null) {
            lines = findLines();
        }
        Integer line = lines.get(pointer);
        return name
                + (line == null ? "" : ":" + line)
                + (pointer.matches() ? "" : ": " + Text.printable(pointer.toString()));
    }

    private Map<JsonPointer, Integer> findLines() {
        Map<JsonPointer, Integer> found = new HashMap<>();
        try (JsonParser parser = format.createParser(text)) {
            for (int root = 0; root <= index && parser.nextToken() != null; ) {
                int line = parser.currentTokenLocation().getLineNr();
                if (root == index && line > 0) {
                    found.putIfAbsent(parser.getParsingContext().pathAsPointer(), line);
                }
                if (parser.getParsingContext().inRoot()) {
                    root++;
                }
            }
        } catch (IOException e) {
            throw new IllegalStateException("a text that parsed once failed to parse again", e);
        }
        return found;
    }
}
