package dev.joulebox.cli;

import dev.joulebox.plumbing.Consulted;
import dev.joulebox.sandbox.Homes;
import dev.joulebox.sandbox.Launch;
import dev.joulebox.sandbox.Run;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.sandbox.Termination;
import dev.joulebox.toolchain.Feature;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.GuestCompiler;
import java.io.IOException;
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
        if (home != null && !Consulted.isDirectory(home)) {
            throw new ParameterException(spec.commandLine(), "--home: " + home + " is not a folder");
        }
        if (variables.stream().anyMatch(variable -> variable.isEmpty() || variable.startsWith("="))) {
            throw new ParameterException(spec.commandLine(), "--env: a variable needs a name");
        }
    }

    /** Refuses a home that this guest may not have. */
    void check(GuestCompiler compiler, Guest guest) throws IOException {
        if (home != null && guest.uses(Feature.FILE_WRITES)) {
            Homes.checkWritable(home, compiler.toolchain());
        }
    }

    /** Returns the status to exit with. A fresh home starts with a copy of {@code seed}. */
    int run(Console console, GuestCompiler compiler, Guest guest, List<String> argv, Optional<Path> seed)
            throws IOException {
        check(compiler, guest);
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

    @SuppressWarnings("try")
    private int runIn(Path folder, Console console, Sandbox sandbox, Guest guest, List<String> argv)
            throws IOException {
        Launch launch = guest.launch(argv, environment(console), folder);
        try (Run run = sandbox.start(guest.bundle(), launch, guest.streams(console.guestStreams()));
                Cancellation onSignal = new Cancellation(run)) {
            Termination outcome = run.await().outcome();
            Endings.message(guest, outcome).ifPresent(console::complain);
            return outcome.exitStatus();
        }
    }

    Optional<Path> home() {
        return Optional.ofNullable(home);
    }

    Map<String, String> environment(Console console) {
        Map<String, String> environment = new HashMap<>();
        variables(console)
                .forEach((name, variable) -> environment.put(
                        name,
                        variable.equals(name)
                                ? console.environment().get(name)
                                : variable.substring(name.length() + 1)));
        return environment;
    }

    /** For each name that gets a value, the {@code NAME} or {@code NAME=VALUE} that gives it. */
    Map<String, String> variables(Console console) {
        Map<String, String> last = new HashMap<>();
        for (String variable : variables) {
            if (variable.contains("=") || console.environment().containsKey(variable)) {
                last.put(variable.split("=", 2)[0], variable);
            }
        }
        return last;
    }

    /** The names that are given with no value. */
    List<String> passedOn() {
        return variables.stream().filter(variable -> !variable.contains("=")).toList();
    }
}
