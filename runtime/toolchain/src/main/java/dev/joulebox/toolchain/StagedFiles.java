package dev.joulebox.toolchain;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The read-only folder of the compiler's input. Its files have numbers, so no name of the program's becomes a path. */
final class StagedFiles {
    private static final String INSIDE = "/" + CompilerPolicy.SOURCE + "/";
    private static final Pattern STAGED_NAME = Pattern.compile(INSIDE + "(\\d{5})(_test)?(\\.go)?");

    private final Path folder;
    private final List<String> labels = new ArrayList<>();
    private final Map<String, String> paths = new HashMap<>();

    StagedFiles(Path folder, Plan plan) throws IOException {
        this.folder = folder;
        for (Map.Entry<String, byte[]> file : plan.files().entrySet()) {
            paths.put(file.getKey(), add(file.getKey(), file.getValue()));
        }
    }

    Path folder() {
        return folder;
    }

    /** Where the tools find a file of the plan. */
    String pathOf(String name) {
        return Objects.requireNonNull(paths.get(name));
    }

    /** Writes a file under the next number, and returns its path in the sandbox. */
    String add(String label, byte[] content) throws IOException {
        // Vet goes by these endings.
        String ending = Stream.of("_test.go", ".go", ".cfg")
                .filter(label::endsWith)
                .findFirst()
                .orElse("");
        String name = Integer.toString(100_000 + labels.size()).substring(1) + ending;
        labels.add(label);
        Files.write(folder.resolve(name), content);
        return INSIDE + name;
    }

    /** A tool's output, with each file named as the user would name it. */
    String relabel(String output, Source source) {
        String named = STAGED_NAME.matcher(output).replaceAll(match -> {
            int number = Integer.parseInt(match.group(1));
            return Matcher.quoteReplacement(
                    number < labels.size() ? source.display(labels.get(number)) : match.group());
        });
        // The name in a //line comment is taken as relative to this folder.
        return named.replaceAll("(?m)^" + INSIDE, "");
    }
}
