package dev.joulebox.playd.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.shell.dispatch.ShellState;
import dev.joulebox.shell.policy.HomePaths;
import dev.joulebox.shell.support.Excerpts;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What a session is to run. Start from {@link #shell} or {@link #source}. Every method throws {@link
 * IllegalArgumentException} for what cannot be run.
 *
 * @param command for bash, or the name of the program's main file
 */
public record RunRequest(
        Optional<Language> language,
        String command,
        Map<String, String> files,
        List<String> arguments,
        Map<String, String> environment,
        Optional<Duration> timeout,
        Optional<String> directory,
        boolean detached) {
    private static final int MOST_TEXT_CHARS = 16 << 20;
    private static final int MOST_FILES = 2000;

    public RunRequest {
        ShellState.checkWords("the arguments", arguments);
        ShellState.checkEnvironment(environment);
        files = Map.copyOf(files);
        arguments = List.copyOf(arguments);
        environment = Map.copyOf(environment);
    }

    /** A command for bash. The directory and the exported variables that it leaves are those of the next. */
    public static RunRequest shell(String command) {
        require(command.indexOf(0) < 0, "a command cannot hold a NUL character");
        require(command.length() <= MOST_TEXT_CHARS, "a command can have at most 16 MiB");
        return new RunRequest(
                Optional.empty(), command, Map.of(), List.of(), Map.of(), Optional.empty(), Optional.empty(), false);
    }

    /** A program of one file, to run with no shell. */
    public static RunRequest source(Language language, String text) {
        return source(language, Map.of(language.mainFile(), text));
    }

    /** Files by their relative paths. Python starts at {@code main.py}, or at the only file. */
    public static RunRequest source(Language language, Map<String, String> files) {
        require(!files.isEmpty() && files.size() <= MOST_FILES, "a program has 1 to " + MOST_FILES + " files");
        require(
                files.values().stream().mapToLong(String::length).sum() <= MOST_TEXT_CHARS,
                "a program can have at most 16 MiB of source");
        files.keySet().forEach(name -> HomePaths.checkSourceName(name, files.keySet()));
        String main = files.size() == 1 ? files.keySet().iterator().next() : language.mainFile();
        require(
                language == Language.GO || files.containsKey(main),
                "a Python program of several files needs a main.py");
        return new RunRequest(
                Optional.of(language), main, files, List.of(), Map.of(), Optional.empty(), Optional.empty(), false);
    }

    /** The program's arguments, or a command's {@code $1} and onward. */
    public RunRequest withArguments(List<String> value) {
        return new RunRequest(language, command, files, value, environment, timeout, directory, detached);
    }

    /** Variables for this run alone. */
    public RunRequest withEnvironment(Map<String, String> value) {
        return new RunRequest(language, command, files, arguments, value, timeout, directory, detached);
    }

    /** From the start of the run, so a build counts. */
    public RunRequest withTimeout(Duration value) {
        return new RunRequest(
                language, command, files, arguments, environment, Optional.of(value), directory, detached);
    }

    /** Where this run works, relative to the home. The session's own directory then stays as it is. */
    public RunRequest withDirectory(String value) {
        Optional<String> resolved = Optional.of(HomePaths.resolve(HomePaths.HOME, value));
        require(HomePaths.isShared(resolved.get()), Excerpts.line(value) + ": outside the home and /tmp");
        return new RunRequest(language, command, files, arguments, environment, timeout, resolved, detached);
    }

    /** It goes on beside later commands, so it leaves them neither its directory nor its variables. */
    public RunRequest detach() {
        return new RunRequest(language, command, files, arguments, environment, timeout, directory, true);
    }

    Map<String, byte[]> sources() {
        return files.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, file -> file.getValue().getBytes(UTF_8)));
    }

    private static void require(boolean holds, String complaint) {
        if (!holds) {
            throw new IllegalArgumentException(complaint);
        }
    }
}
