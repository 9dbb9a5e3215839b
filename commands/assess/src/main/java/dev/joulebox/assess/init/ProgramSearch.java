package dev.joulebox.assess.init;

import dev.joulebox.plumbing.Io;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Guesses which sources are programs, and which are their libraries and tests. The compiler has the last word. */
final class ProgramSearch {
    private static final int MAX_BYTES = 4 << 20;

    private static final Pattern GO_PACKAGE = Pattern.compile("(?m)^\\s*package\\s+main\\b");
    private static final Pattern GO_MAIN = Pattern.compile("(?m)^\\s*func\\s+main\\s*\\(");
    private static final Pattern GO_IGNORED = Pattern.compile("(?m)^//go:build ignore\\b");

    private static final Pattern PYTHON_MAIN = Pattern.compile("\\A#!|(?m)^if\\W+__name__\\s*==\\s*['\"]__main__");
    private static final Pattern PYTHON_IMPORT = Pattern.compile("(?m)^\\h*(?:from|import)\\h+(.*)");
    private static final Pattern PYTHON_TOOLING =
            Pattern.compile("(test_.*|.*_test|conftest|setup|noxfile|conf|__init__)\\.py");

    private ProgramSearch() {}

    /** Both the files and the result are relative to {@code top}. */
    static List<Path> among(Path top, List<Path> files) throws IOException {
        return Stream.concat(go(top, files).stream(), python(top, files).stream())
                .sorted()
                .toList();
    }

    /** A package is named by its folder. Where each file has a main of its own, each is a program. */
    private static List<Path> go(Path top, List<Path> files) throws IOException {
        Map<Path, List<Path>> sources = new TreeMap<>();
        Set<Path> mains = new HashSet<>();
        for (Path file : files) {
            if (name(file).matches("[^._].*(?<!_test)\\.go")) {
                String text = text(top.resolve(file));
                if (GO_PACKAGE.matcher(text).find() && !GO_IGNORED.matcher(text).find()) {
                    sources.computeIfAbsent(folderOf(file), folder -> new ArrayList<>())
                            .add(file);
                    if (GO_MAIN.matcher(text).find()) {
                        mains.add(file);
                    }
                }
            }
        }
        List<Path> programs = new ArrayList<>();
        sources.forEach((folder, own) -> {
            List<Path> starts = own.stream().filter(mains::contains).toList();
            boolean isPackage =
                    starts.size() == 1 && (own.size() > 1 || name(starts.get(0)).equals("main.go"));
            programs.addAll(isPackage ? List.of(folder) : starts);
        });
        return programs;
    }

    /** A script says that it is one, or else nothing imports it and it lies in no package. */
    private static List<Path> python(Path top, List<Path> files) throws IOException {
        Map<Path, Boolean> isMain = new TreeMap<>();
        Set<String> imported = new HashSet<>();
        for (Path file : files) {
            if (name(file).matches("[^.].*\\.py")) {
                String text = text(top.resolve(file));
                boolean isTooling = PYTHON_TOOLING.matcher(name(file)).matches();
                if (!isTooling) {
                    isMain.put(
                            file, PYTHON_MAIN.matcher(text).find() || name(file).equals("__main__.py"));
                }
                // A test imports the script that it tests.
                if (!isTooling || name(file).equals("__init__.py")) {
                    PYTHON_IMPORT
                            .matcher(text)
                            .results()
                            .forEach(line ->
                                    imported.addAll(List.of(line.group(1).split("\\W+", -1))));
                }
            }
        }
        return isMain.keySet().stream()
                .filter(file -> isMain.getOrDefault(file, false)
                        || (!imported.contains(name(file).replaceFirst("\\.py$", ""))
                                && !Files.exists(top.resolve(file).resolveSibling("__init__.py"))))
                .toList();
    }

    private static Path folderOf(Path file) {
        return Objects.requireNonNullElse(file.getParent(), Path.of("."));
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    private static String text(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return Io.text(in.readNBytes(MAX_BYTES));
        }
    }
}
