package dev.joulebox.toolchain;

import dev.joulebox.toolchain.ConfinedTools.Output;
import dev.joulebox.toolchain.RejectedException.Kind;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One run of one of Go's tools. Beside the library it sees only the input that was added here, so nothing else can
 * affect its result. The program's files go under numbers, and none of their names becomes a path.
 */
final class ToolRun {
    static final String INPUT = "/" + CompilerPolicy.SOURCE + "/";
    static final String LIBRARY = "/" + CompilerPolicy.LIBRARY + "/";
    /** Where the tool is to write its result. */
    static final String RESULT = "/" + CompilerPolicy.SCRATCH + "/result";

    private static final Pattern NUMBERED = Pattern.compile(INPUT + "(\\d{5})(_test)?(\\.go)?");

    private final ConfinedTools tools;
    private final ConfinedTools.Target target;
    private final GoSource source;
    private final Path input;
    private final Path scratch;
    private final List<String> labels = new ArrayList<>();

    /** {@code source} only names files in diagnostics. */
    ToolRun(ConfinedTools tools, ConfinedTools.Target target, GoSource source, Path folder) throws IOException {
        this.tools = tools;
        this.target = target;
        this.source = source;
        this.input = Files.createDirectories(folder.resolve("input"));
        this.scratch = Files.createDirectory(folder.resolve("scratch"));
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
        Files.write(input.resolve(name), content);
        return INPUT + name;
    }

    /** Writes a file of ours, which takes no number, and returns its path in the sandbox. */
    String addNamed(String name, byte[] content) throws IOException {
        Files.write(input.resolve(name), content);
        return INPUT + name;
    }

    /** Adds an earlier run's result at a path of the caller's making, and returns its path in the sandbox. */
    String add(String name, Path earlier) throws IOException {
        Path place = input.resolve(name);
        Files.createDirectories(place.getParent());
        try {
            Files.createLink(place, earlier);
        } catch (FileSystemException | UnsupportedOperationException e) {
            Files.copy(earlier, place);
        }
        return INPUT + name;
    }

    Output run(String tool, List<String> arguments) throws IOException, RejectedException {
        return tools.run(input, tool, arguments, target, scratch);
    }

    /** Rejects the program if the tool reports errors. */
    Output runOrReject(String tool, List<String> arguments) throws IOException, RejectedException {
        Output output = run(tool, arguments);
        if (output.status() != 0) {
            throw new RejectedException(Kind.DOES_NOT_COMPILE, diagnostics(output));
        }
        return output;
    }

    /** The file that the tool, which has ended, wrote at {@link #RESULT}. */
    Path result() throws IOException {
        Path file = scratch.resolve("result");
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new IOException("one of Go's tools succeeded, but wrote no result");
        }
        return file;
    }

    /** What the tool reported, with each file named as the user would name it. */
    String diagnostics(Output output) {
        String named = NUMBERED.matcher(output.firstErrors()).replaceAll(match -> {
            int number = Integer.parseInt(match.group(1));
            return Matcher.quoteReplacement(
                    number < labels.size() ? source.display(labels.get(number)) : match.group());
        });
        // The name in a //line comment is taken as relative to the input's folder.
        return named.replaceAll("(?m)^" + INPUT, "");
    }
}
