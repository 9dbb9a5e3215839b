package dev.joulebox.cli;

import dev.joulebox.shell.Shell;
import dev.joulebox.toolchain.Guest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "shell",
        description = "Open a sandboxed bash with Git, in which go and python3 run programs as guests.")
final class ShellCommand implements Callable<Integer> {
    @ParentCommand
    private JouleboxMain main;

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--home",
            paramLabel = "DIR",
            description =
                    "The folder that the shell sees as " + Guest.HOME + " (default: a fresh one, removed afterwards).")
    private @Nullable Path home;

    @Option(names = "-c", paramLabel = "COMMAND", description = "Run this, and exit with its status.")
    private @Nullable String command;

    @Override
    public Integer call() throws IOException {
        if (home != null && !Files.isDirectory(home)) {
            throw new ParameterException(spec.commandLine(), "--home: " + home + " is not a folder");
        }
        Console console = main.console();
        Optional<String> terminal = command == null && isTerminal(0) && isTerminal(1)
                ? Optional.of(console.environment().getOrDefault("TERM", "dumb"))
                : Optional.empty();
        List<String> arguments = command == null ? List.of() : List.of("-c", "--", command);
        return Shell.provision(console.environment(), console.err())
                .run(Optional.ofNullable(home), arguments, terminal, console.guestStreams(), console::complain);
    }

    /** System.console() says so only up to Java 21. */
    private static boolean isTerminal(int descriptor) {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                    .toString()
                    .matches("/dev/(pts/|tty|console).*");
        } catch (IOException e) {
            return false;
        }
    }
}
