package dev.joulebox.policy.format;

import dev.joulebox.plumbing.Io;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.document.ParsedFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file that is offered to each format in turn. It is parsed once, when the first of them asks. */
public final class PolicyFile {
    /** A table's header or an assignment, which no YAML manifest begins with. */
    private static final Pattern TOML_LINE = Pattern.compile("\\[\\[?\\s*[a-z_]+\\s*]]?\\s*(#.*)?|[a-z_]+\\s*=.*");

    public final Path path;
    public final byte[] bytes;
    private @Nullable List<Node> documents;

    public PolicyFile(Path path, byte[] bytes) {
        this.path = path;
        this.bytes = bytes;
    }

    public static String name(Path path) {
        Path last = path.toAbsolutePath().normalize().getFileName();
        return last == null ? "root" : last.toString();
    }

    public static boolean endsWith(Path file, String extension) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
    }

    /** The name without its extension, which names the subject. */
    public String stem() {
        return name(path).replaceFirst("(?<=.)\\.[^.]*$", "");
    }

    /** The file as one policy. */
    public PolicySource source(PolicySource.Kind kind, PolicySource.Reader reader) {
        return new PolicySource(path, stem(), kind, Optional.empty(), reader);
    }

    /** Those that are not blank. Fails unless the file is JSON, YAML or TOML. */
    public List<Node> documents() throws PolicyException {
        if (documents == null) {
            documents = parse(path.toString(), Io.text(bytes)).stream()
                    .filter(node -> !node.isBlank())
                    .toList();
        }
        return documents;
    }

    /** The file's document, if it has just one. */
    public Optional<Node> root() throws PolicyException {
        return documents().size() == 1 ? Optional.of(documents().get(0)) : Optional.empty();
    }

    /** The same, if it has one of these keys in any letter case. */
    public Optional<Node> rootWith(String... keys) throws PolicyException {
        return root().filter(root -> root.value().properties().stream()
                .anyMatch(member -> Stream.of(keys).anyMatch(member.getKey()::equalsIgnoreCase)));
    }

    private static List<Node> parse(String file, String text) throws PolicyException {
        String first = text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .findFirst()
                .orElseThrow(() -> new PolicyException(file + ": the file is empty"));
        if (TOML_LINE.matcher(first).matches()) {
            return List.of(ParsedFile.toml(file, text));
        }
        return first.matches("[{\\[/].*") ? List.of(ParsedFile.json(file, text)) : ParsedFile.yaml(file, text);
    }
}
