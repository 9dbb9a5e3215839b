package dev.joulebox.cli;

import dev.joulebox.sandbox.Homes;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.sandbox.Termination;
import dev.joulebox.toolchain.Feature;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.GuestCompiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags of one run that are not policy, and the run itself. */
final class LaunchOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(
            names = "--home",
            paramLabel = "DIR",
            description = "The folder that a program which uses files sees as " + Guest.HOME
                    + " (default: a fresh one, removed afterwards).")
    private @Nullable Path home;

    @Option(
            names = {"-e", "--env"},
            paramLabel = "NAME[=VALUE]",
            description = "Set a variable, or pass on one of yours. A guest otherwise has only HOME.")
    private List<String> variables = new ArrayList<>();

    /** Finds a slip before the time is spent on a build. */
    void check() {
        if (home != null && !Files.isDirectory(home)) {
            throw new ParameterException(spec.commandLine(), "--home: " + home + " is not a folder");
        }
        if (variables.stream().anyMatch(variable -> variable.isEmpty() || variable.startsWith("="))) {
            throw new ParameterException(spec.commandLine(), "--env: a variable needs a name");
        }
    }

    /** Returns the status to exit with. A fresh home starts with a copy of {@code seed}. */
    int run(Console console, GuestCompiler compiler, Guest guest, List<String> argv, Optional<Path> seed)
            throws IOException {
        if (home != null && guest.uses(Feature.FILE_WRITES)) {
            Homes.checkWritable(home, compiler.toolchain());
        }
        Sandbox sandbox = compiler.sandbox();
        if (home != null || !guest.usesHome()) {
            return runIn(home != null ? home : Path.of(""), console, sandbox, guest, argv);
        }
        try (TemporaryHome fresh = new TemporaryHome()) {
            if (seed.isPresent()) {
                fresh.copyIn(seed.get());
            }
            return runIn(fresh.folder(), console, sandbox, guest, argv);
        }
    }

    private int runIn(Path folder, Console console, Sandbox sandbox, Guest guest, List<String> argv)
            throws IOException {
        Termination outcome = sandbox.run(
                        guest.bundle(),
                        guest.launch(argv, environment(console), folder),
                        guest.streams(console.guestStreams()))
                .outcome();
        guest.message(outcome).ifPresent(message -> console.complain(message + remedy(outcome)));
        return outcome.exitStatus();
    }

    Optional<Path> home() {
        return Optional.ofNullable(home);
    }

    Map<String, String> environment(Console console) {
        Map<String, String> environment = new HashMap<>();
        for (String variable : variables) {
            String[] parts = variable.split("=", 2);
            String value = parts.length == 2 ? parts[1] : console.environment().get(variable);
            if (value != null) {
                environment.put(parts[0], value);
            }
        }
        return environment;
    }

    private static String remedy(Termination outcome) {
        if (Guest.ranOutOfMemory(outcome)) {
            return "; raise it with --memory";
        }
        if (!(outcome instanceof Termination.LimitExceeded exceeded)) {
            return "";
        }
        return switch (exceeded.limit()) {
            case WALL_TIME -> "; raise it with --timeout";
            case CPU_TIME -> "; raise it with --cpu-time";
            case OUTPUT_SIZE -> "; raise it with --max-output";
            case FILE_SIZE -> "; raise it with --max-file-size";
            default -> "";
        };
    }
}
