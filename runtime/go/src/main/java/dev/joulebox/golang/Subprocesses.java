package dev.joulebox.golang;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.plumbing.Consulted;
import dev.joulebox.plumbing.Threads;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Finds and runs trusted programs of the host. */
final class Subprocesses {
    private static final int QUOTED_LINES = 20;

    private Subprocesses() {}

    /** Every match on {@code PATH}, in order. Relative entries would name untrusted folders, and are left out. */
    static List<Path> onPath(String name, Map<String, String> environment) {
        return Arrays.stream(environment.getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, name))
                .filter(file -> file.isAbsolute() && Consulted.isRegularFile(file) && Consulted.isExecutable(file))
                .toList();
    }

    static ProcessBuilder command(List<String> words, Map<String, String> environment) {
        ProcessBuilder command = new ProcessBuilder(words);
        command.environment().clear();
        command.environment().putAll(environment);
        return command;
    }

    /** Returns what the command printed, or throws with the end of it. */
    static String run(ProcessBuilder command) throws IOException {
        return run(command, line -> false);
    }

    /** As {@link #run(ProcessBuilder)}, but a failure quotes none of the lines that are results. */
    static String run(ProcessBuilder command, Predicate<String> isResult) throws IOException {
        Process process = command.redirectErrorStream(true).start();
        try {
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            if (process.waitFor() != 0) {
                List<String> lines = output.lines().filter(isResult.negate()).toList();
                throw new SetupException(command.command().get(0) + " exited with status " + process.exitValue() + ": "
                        + String.join("\n", lines.subList(Math.max(0, lines.size() - QUOTED_LINES), lines.size())));
            }
            return output;
        } catch (InterruptedException e) {
            throw Threads.interrupted();
        } finally {
            process.destroyForcibly();
        }
    }
}
