package dev.joulebox.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.plumbing.Places;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Tells the files that a program may be built from, without building it, so that no output replaces one. */
public final class ProgramFiles {
    /** The name of a source. */
    public static final Pattern SOURCE = Pattern.compile("(?is).*\\.(go|py)|go\\.(mod|sum|work)|modules\\.txt");

    private static final Pattern EMBED = Pattern.compile("//go:embed[ \t]+(.*)");
    private static final Pattern WORD = Pattern.compile("\"[^\"]*\"|`[^`]*`|\\S+");

    private ProgramFiles() {}

    /** Whether a file is the program that the user named, or a source or an embedded file of its module or folder. */
    public static boolean include(Path program, Path file) throws IOException {
        if (Places.areOneFile(program, file)) {
            return true;
        } else if (!Files.exists(program) || !Files.isRegularFile(file)) {
            return false;
        }
        Path folder = folderOf(program);
        Path top = GoSource.moduleAbove(folder).orElse(folder);
        Path place = Places.of(file);
        for (Path above = place.getParent(); above != null && above.startsWith(top); above = above.getParent()) {
            if (isSource(place) || embeds(above, above.relativize(place))) {
                return true;
            }
        }
        return sourcesIn(folder).stream().anyMatch(source -> Places.areOneFile(source, file));
    }

    /** The folder whose sources count as the program's under any name, such as that of a descriptor. */
    public static Path folderOf(Path program) throws IOException {
        Path real = Places.of(program);
        return Files.isDirectory(real) ? real : real.resolveSibling("");
    }

    private static boolean isSource(Path file) {
        return SOURCE.matcher(String.valueOf(file.getFileName())).matches();
    }

    private static List<Path> sourcesIn(Path folder) throws IOException {
        if (!Files.isReadable(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(file -> isSource(file) && Files.isRegularFile(file) && Files.isReadable(file))
                    .toList();
        }
    }

    private static boolean embeds(Path folder, Path relative) throws IOException {
        for (Path source : sourcesIn(folder)) {
            // Dropping the zeros finds the directive in UTF-16 too.
            String text = new String(GoSource.readBounded(source), UTF_8).replace("\0", "");
            if (EMBED.matcher(text)
                    .results()
                    .flatMap(directive -> WORD.matcher(directive.group(1)).results())
                    .map(MatchResult::group)
                    .anyMatch(word -> covers(word.replaceAll("^[\"`]?(all:)?|[\"`]$", ""), relative))) {
                return true;
            }
        }
        return false;
    }

    /** A pattern names a file, or a folder above it. Go negates a class with ^ and has no braces. */
    private static boolean covers(String pattern, Path relative) {
        String glob = pattern.replace("[^", "[!").replaceAll("[{},]", "\\\\$0");
        try {
            return relative.getFileSystem()
                    .getPathMatcher("glob:" + glob + "{,/**}")
                    .matches(relative);
        } catch (PatternSyntaxException e) {
            return false;
        }
    }
}
