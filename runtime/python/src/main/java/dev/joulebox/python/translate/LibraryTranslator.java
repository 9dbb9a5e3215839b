package dev.joulebox.python.translate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Translates the library's own Python modules, each to a Go package, and indexes them with the native ones. */
public final class LibraryTranslator {
    private static final Pattern REGISTRATION = Pattern.compile("\\bRegister\\(\"([\\w.]+)\"");
    private static final String WHEN = "# when: ";
    private static final String USES = "# uses: ";

    private final Path support;
    private final Set<String> index = new LinkedHashSet<>();

    private LibraryTranslator(Path support) {
        this.support = support;
    }

    /** Adds the modules under {@code python} to the Go module at {@code support}, and gives the text of the index. */
    public static String translate(Path python, Path support) throws IOException {
        var translator = new LibraryTranslator(support);
        for (Path file : files(support, ".go")) {
            translator.indexNative(file);
        }
        for (Path file : files(python, ".py")) {
            translator.add(python.relativize(file).toString(), Files.readAllBytes(file));
        }
        return String.join("\n", translator.index) + "\n";
    }

    private static List<Path> files(Path root, String suffix) throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            return all.filter(file -> file.toString().endsWith(suffix)).sorted().toList();
        }
    }

    private void indexNative(Path file) throws IOException {
        Matcher registration = REGISTRATION.matcher(Files.readString(file));
        while (registration.find()) {
            String folder = support.relativize(file.resolveSibling("")).toString();
            index.add("module " + registration.group(1) + " " + Translator.MODULE_PATH + "/" + folder);
        }
    }

    private void add(String path, byte[] text) throws IOException {
        String module = path.replaceFirst("(/__init__)?\\.py$", "").replace('/', '.');
        var unit = new Unit(SourceFile.decode(module, "<joulebox>/" + path, text), "", new Refusals(List.of()));
        String folder = "lib/py" + module.replace('.', '-');
        Files.createDirectories(support.resolve(folder));
        String go = Translator.header("module", Set.of()) + unit.emit(false);
        Files.write(support.resolve(folder + "/module.go"), go.getBytes(UTF_8));

        index.add("module " + module + " " + Translator.MODULE_PATH + "/" + folder);
        for (Survey.Import wanted : unit.survey.imports) {
            index.add("import " + module + " " + wanted.module()
                    + words(unit.source.line(Syntax.line(wanted.at())), WHEN));
        }
        for (String line : unit.source.lines()) {
            if (line.contains(USES)) {
                index.add("uses " + module + words(line, USES));
            }
        }
    }

    /** Gives the words after a marker, each after one space. */
    private static String words(String line, String marker) {
        int at = line.indexOf(marker);
        return at < 0 ? "" : " " + line.substring(at + marker.length()).strip().replaceAll("\\s+", " ");
    }
}
