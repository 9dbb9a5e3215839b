package dev.joulebox.policy.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlFactory;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.PolicyException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A parsed file, which can tell on what line a value stands. Lines are worked out only when a message needs one. */
public final class ParsedFile {
    private static final StreamReadConstraints LIMITS =
            StreamReadConstraints.builder().maxNestingDepth(Trees.MAX_DEPTH).build();

    /** These parsers are slow, or build a tree of their own, before any other limit can act. */
    static final int MAX_YAML = 8 << 20;

    private static final int MAX_YAML_LINE = 3 << 20;

    public static final int MAX_TOML = 1 << 20;

    /** A repeated key is refused: parsers disagree on which of the two counts. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(LIMITS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private final String name;
    private final String text;
    private final JsonFactory format;
    private @Nullable Lines lines;

    private ParsedFile(String name, String text, JsonFactory format) {
        this.name = name;
        this.text = text;
        this.format = format;
    }

    public static Node json(String name, String text) throws PolicyException {
        List<Node> roots = parse(name, text, JSON);
        if (roots.isEmpty()) {
            throw new PolicyException(name + ": the file is empty");
        }
        if (roots.size() > 1) {
            throw roots.get(1).error("more follows the end of the JSON document");
        }
        return roots.get(0);
    }

    public static List<Node> yaml(String name, String text) throws PolicyException {
        checkSize(name, text, "YAML", MAX_YAML);
        if (text.lines().anyMatch(line -> line.length() > MAX_YAML_LINE)) {
            throw new PolicyException(name + ": a line is longer than the limit of 3 MiB for YAML");
        }
        return parse(name, text, new AnchoredYaml(LIMITS, MAX_YAML));
    }

    public static Node toml(String name, String text) throws PolicyException {
        checkSize(name, text, "TOML", MAX_TOML);
        return parse(
                        name,
                        text,
                        TomlFactory.builder().streamReadConstraints(LIMITS).build())
                .get(0);
    }

    private static void checkSize(String name, String text, String format, int limit) throws PolicyException {
        if (text.length() > limit) {
            throw new PolicyException(name + ": larger than the limit of " + (limit >> 20) + " MiB for " + format);
        }
    }

    /** A tree that has no text of its own. */
    public static Node of(String name, JsonNode tree) {
        return new Node(new ParsedFile(name, "", JSON), new Node.Step(null, "0"), tree);
    }

    /** Every top-level value of the text: YAML may hold several. */
    private static List<Node> parse(String name, String text, JsonFactory format) throws PolicyException {
        List<Node> roots = new ArrayList<>();
        ParsedFile document = new ParsedFile(name, text, format);
        Trees trees = new Trees();
        try (JsonParser parser = format.createParser(text)) {
            while (parser.nextToken() != null) {
                JsonNode tree = trees.read(parser);
                roots.add(new Node(document, new Node.Step(null, String.valueOf(roots.size())), tree));
            }
            return roots;
        } catch (Trees.TooLarge e) {
            throw new PolicyException(
                    name + ": holds more than " + Trees.MAX_VALUES + " values, which is the limit", e);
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
    String place(Node.Step step) {
        int line = line(step);
        String pointer = keys(step).stream()
                .skip(1)
                .map(key -> "/" + key.replace("~", "~0").replace("/", "~1"))
                .collect(Collectors.joining());
        return name + (line < 1 ? "" : ":" + line) + (pointer.isEmpty() ? "" : ": " + Text.printable(pointer));
    }

    /** Less than 1 if it is not known. A value that is not written where it stands has its parent's. */
    int line(Node.Step step) {
        return find(step).line();
    }

    /** Without its exclamation mark; empty if it has none. */
    String tag(Node.Step step) {
        return format instanceof AnchoredYaml ? Objects.toString(find(step).tag(), "") : "";
    }

    private Lines find(Node.Step step) {
        if (lines == null) {
            lines = findLines();
        }
        Lines found = lines;
        for (String key : keys(step)) {
            Lines member = found.members().get(key);
            if (member == null) {
                break;
            }
            found = member;
        }
        return found;
    }

    private static Deque<String> keys(Node.Step step) {
        Deque<String> keys = new ArrayDeque<>();
        for (Node.Step at = step; at != null; at = at.parent()) {
            keys.push(at.key());
        }
        return keys;
    }

    private Lines findLines() {
        try (JsonParser parser = format.createParser(text)) {
            return Lines.of(parser);
        } catch (IOException e) {
            throw new IllegalStateException("a text that parsed once failed to parse again", e);
        }
    }
}
