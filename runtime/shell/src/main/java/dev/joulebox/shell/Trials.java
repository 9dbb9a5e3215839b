package dev.joulebox.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.golang.SetupException;
import dev.joulebox.python.Compilers;
import dev.joulebox.python.PythonSource;
import dev.joulebox.sandbox.Doctor;
import dev.joulebox.sandbox.Doctor.Check;
import dev.joulebox.sandbox.Doctor.Status;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.sandbox.Streams;
import dev.joulebox.sandbox.TemporaryFolder;
import dev.joulebox.sandbox.Termination;
import dev.joulebox.toolchain.BuildOptions;
import dev.joulebox.toolchain.GoSource;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.RejectedException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** {@link Doctor}'s checks, and then a trial of each kind of sandbox. Each needs more of a machine than a bare launch. */
public final class Trials {
    private static final String COMPILER = "compiler";
    private static final String GUEST = "guest";
    private static final String TRANSLATOR = "translator";
    private static final String SHELL = "shell";

    private static final BuildOptions OPTIONS = BuildOptions.DEFAULT.withExplained(false);

    /** It is in each program, so that no cache can answer for a tool. */
    private final String word = UUID.randomUUID().toString();

    private final Map<String, String> environment;
    private final PrintStream progress;
    private final Compilers compilers;
    private final Sandbox sandbox;
    private final Path home;

    private Trials(Map<String, String> environment, PrintStream progress, Path home) throws IOException {
        this.environment = environment;
        this.progress = progress;
        this.compilers = new Compilers(environment, progress);
        this.sandbox = compilers.go().sandbox();
        this.home = home;
    }

    /** Prepares what is not in the cache, as a first run would. */
    public static List<Check> examine(Map<String, String> environment, PrintStream progress) throws IOException {
        List<Check> checks = new ArrayList<>(Doctor.examine(environment, progress));
        if (checks.stream().allMatch(check -> check.status() == Status.OK)) {
            try (TemporaryFolder folder = new TemporaryFolder("joulebox-doctor-", () -> {})) {
                Path home = Files.createDirectory(folder.path().resolve("home"));
                checks.addAll(new Trials(environment, progress, home).all());
            }
        } else {
            Stream.of(COMPILER, GUEST, TRANSLATOR, SHELL).map(Check::unknown).forEach(checks::add);
        }
        return List.copyOf(checks);
    }

    private List<Check> all() throws IOException {
        String source = """
                package main
                import "os"
                func main() {
                    os.WriteFile("word", []byte("%s"), 0o600)
                    text, _ := os.ReadFile("word")
                    os.Stdout.Write(text)
                }
                """.formatted(word);
        Files.writeString(home.resolve("trial.go"), source);
        List<Guest> built = new ArrayList<>();
        Check compiler = attempt(
                COMPILER,
                "built a Go program",
                () -> built.add(compilers
                        .go()
                        .compile(
                                GoSource.of(home.resolve("trial.go")),
                                Sandbox.hostArch(),
                                sandbox.landlockAbi(),
                                OPTIONS)));
        if (built.isEmpty()) {
            return List.of(compiler, Check.unknown(GUEST), Check.unknown(TRANSLATOR), Check.unknown(SHELL));
        }
        return List.of(
                compiler,
                attempt(GUEST, "wrote and read a file in its home", () -> run(built.get(0))),
                attempt(TRANSLATOR, "a Python program ran", this::python),
                attempt(SHELL, "bash ran a guest through the dispatcher", this::shell));
    }

    private void python() throws IOException, RejectedException {
        PythonSource source = PythonSource.of("trial.py", ("print('" + word + "')").getBytes(UTF_8), Map.of());
        run(compilers.python().compile(source, Sandbox.hostArch(), sandbox.landlockAbi(), OPTIONS));
    }

    private void run(Guest guest) throws IOException {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        Termination outcome = sandbox.run(
                        guest.bundle(), guest.launch(List.of("trial"), Map.of(), home), Streams.to(output, output))
                .outcome();
        expectTheWord(output, guest.message(outcome));
    }

    private void shell() throws IOException {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        List<String> complaints = new ArrayList<>();
        Shell.provision(environment, progress)
                .run(
                        Optional.of(home),
                        List.of("-c", "cat <(go run trial.go)"),
                        Optional.empty(),
                        Streams.to(output, output),
                        complaints::add);
        expectTheWord(output, complaints.stream().findFirst());
    }

    private void expectTheWord(ByteArrayOutputStream output, Optional<String> complaint) throws SetupException {
        String said = output.toString(UTF_8).strip();
        if (!said.equals(word)) {
            throw new SetupException(complaint.orElse(said.isEmpty() ? "it printed nothing" : said));
        }
    }

    private interface Trial {
        void run() throws IOException, RejectedException;
    }

    private Check attempt(String name, String success, Trial trial) {
        try {
            trial.run();
            return Check.ok(name, success);
        } catch (IOException | RejectedException e) {
            return Doctor.failure(name, String.valueOf(e.getMessage()), sandbox);
        }
    }
}
