package dev.joulebox.plumbing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Asks the file system, as {@link Files} does, and between {@link #begin} and {@link #end} notes each answer. A decision
 * that asked nothing any other way holds for as long as those answers do.
 *
 * <p>The notes are the whole process's, so only a process that makes one decision takes them.
 */
public final class Consulted {
    /** One answer about an absolute path. A path that gave two answers has two facts, which never hold together. */
    public record Fact(String question, String path, String answer) {}

    /** Ends a {@link #reported} text, which is otherwise incomplete. */
    public static final String END_OF_REPORT = "end";

    private static @Nullable Set<Fact> facts;

    private Consulted() {}

    public static synchronized void begin() {
        facts = new LinkedHashSet<>();
    }

    /** Gives the facts in the order of asking, or nothing after {@link #unsure}. */
    public static synchronized Optional<List<Fact>> end() {
        Optional<List<Fact>> noted = Optional.ofNullable(facts).map(List::copyOf);
        facts = null;
        return noted;
    }

    public static synchronized boolean isNoting() {
        return facts != null;
    }

    /** Says that the decision rests on something that cannot be noted. */
    public static synchronized void unsure() {
        facts = null;
    }

    public static boolean exists(Path path) {
        return ask("exists", path, Files::exists);
    }

    public static boolean isDirectory(Path path) {
        return ask("isFolder", path, Files::isDirectory);
    }

    public static boolean isRegularFile(Path path) {
        return ask("isFile", path, Files::isRegularFile);
    }

    public static boolean isReadable(Path path) {
        return ask("isReadable", path, Files::isReadable);
    }

    public static boolean isExecutable(Path path) {
        return ask("isExecutable", path, Files::isExecutable);
    }

    public static boolean isSymbolicLink(Path path) {
        return ask("isLink", path, Files::isSymbolicLink);
    }

    /** No folder in the path may be a link itself. */
    public static Path readSymbolicLink(Path link) throws IOException {
        Path target = Files.readSymbolicLink(link);
        note("target", link, target.toString());
        return target;
    }

    public static Path realPath(Path path) throws IOException {
        try {
            Path real = path.toRealPath();
            note("real", path, real.toString());
            return real;
        } catch (IOException e) {
            unsure();
            throw e;
        }
    }

    /** Notes that a file was read and had this content, which is returned. */
    public static byte[] content(Path path, byte[] content) throws IOException {
        if (isNoting()) {
            note("content", realPath(path), sha256(content));
        }
        return content;
    }

    /**
     * Takes the notes of another process, which saw each of {@code folders} under its key. Each fact is three fields that
     * end in NUL, about a path that passes through no symbolic link:
     *
     * <ul>
     *   <li>{@code entry}: absent, file, folder, link or other
     *   <li>{@code target}: the text of a link
     *   <li>{@code listing}: a folder's names in any order, with a slash after each
     *   <li>{@code content}: a file's SHA-256; or {@code bytes}: the file itself, in Base64
     * </ul>
     *
     * That process is not trusted, so anything else only makes the decision {@link #unsure}.
     */
    public static void reported(String report, Map<String, Path> folders) {
        String[] fields = report.split("\0", -1);
        try {
            if (fields.length % 3 != 1 || !fields[fields.length - 1].equals(END_OF_REPORT)) {
                unsure();
            }
            for (int i = 0; i + 3 < fields.length && isNoting(); i += 3) {
                Path path = onHost(Path.of(fields[i + 1]), folders);
                switch (fields[i]) {
                    case "entry", "target", "listing", "content" -> note(fields[i], path, fields[i + 2]);
                    case "bytes" ->
                        note("content", path, sha256(Base64.getDecoder().decode(fields[i + 2])));
                    default -> unsure();
                }
            }
        } catch (IllegalArgumentException malformed) {
            unsure();
        }
    }

    private static Path onHost(Path seen, Map<String, Path> folders) {
        for (Map.Entry<String, Path> folder : folders.entrySet()) {
            if (seen.startsWith(folder.getKey()) && seen.equals(seen.normalize())) {
                return folder.getValue().resolve(Path.of(folder.getKey()).relativize(seen));
            }
        }
        throw new IllegalArgumentException(seen + " is in none of the folders");
    }

    private static String sha256(byte[] content) {
        return HexFormat.of().formatHex(Digests.sha256().digest(content));
    }

    private static boolean ask(String question, Path path, Predicate<Path> test) {
        boolean answer = test.test(path);
        note(question, path, Boolean.toString(answer));
        return answer;
    }

    private static synchronized void note(String question, Path path, String answer) {
        if (facts != null) {
            facts.add(new Fact(question, path.toAbsolutePath().toString(), answer));
        }
    }
}
