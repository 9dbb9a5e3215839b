package dev.joulebox.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.golang.Folders;
import dev.joulebox.sandbox.Limit;
import dev.joulebox.sandbox.Limits;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.sandbox.Streams;
import dev.joulebox.testing.Needs;
import dev.joulebox.toolchain.BuildOptions;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.GuestCompiler;
import dev.joulebox.toolchain.RejectedException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Builds and runs Python for the tests: as a guest in the real sandbox, and on the machine's CPython. */
final class Guests {
    static final BuildOptions OPTIONS = BuildOptions.DEFAULT
            .withExplained(false)
            .withLimits(Limits.DEFAULT.with(Limit.WALL_TIME, 600_000).with(Limit.CPU_TIME, 120_000));

    private static final GuestCompiler GO;
    static final PythonCompiler PYTHON;

    static {
        try {
            GO = GuestCompiler.provision(System.getenv(), System.err);
            PYTHON = new PythonCompiler(GO, System.err);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    record Output(int status, String out, String err) {}

    private Guests() {}

    static PythonSource source(String text) {
        return PythonSource.of("job.py", text.getBytes(UTF_8), Map.of());
    }

    static Guest compile(PythonSource source) throws IOException, RejectedException {
        return compile(source, OPTIONS);
    }

    static Guest compile(PythonSource source, BuildOptions options) throws IOException, RejectedException {
        return PYTHON.compile(source, Sandbox.hostArch(), GO.sandbox().landlockAbi(), options);
    }

    /** Runs a guest in a fresh empty home. */
    static Output run(Guest guest, String input, String... arguments) throws IOException {
        Path home = Files.createTempDirectory("home");
        try {
            return runIn(home, guest, input, arguments);
        } finally {
            Folders.delete(home);
        }
    }

    static Output runIn(Path home, Guest guest, String input, String... arguments) throws IOException {
        return runIn(home, Map.of(), guest, input, arguments);
    }

    static Output runIn(Path home, Map<String, String> environment, Guest guest, String input, String... arguments)
            throws IOException {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        var argv = new ArrayList<>(List.of("guest"));
        argv.addAll(List.of(arguments));
        Streams streams = Streams.of(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err);
        var outcome = GO.sandbox()
                .run(guest.bundle(), guest.launch(argv, environment, home), guest.streams(streams))
                .outcome();
        return new Output(
                outcome.exitStatus(),
                out.toString(UTF_8),
                err.toString(UTF_8) + guest.message(outcome).orElse(""));
    }

    /** Runs a script on the default CPython, in a fresh empty folder. */
    static Output cpython(Path script, String input, String... arguments) throws IOException, InterruptedException {
        return cpython("python3", Map.of(), script, input, arguments);
    }

    /** The same on the version whose library a guest has. Under pyenv, its command works only once it is chosen. */
    static Output cpython312(Path script) throws IOException, InterruptedException {
        return cpython("python3.12", Map.of("PYENV_VERSION", "3.12"), script, "");
    }

    private static Output cpython(
            String program, Map<String, String> variables, Path script, String input, String... arguments)
            throws IOException, InterruptedException {
        var command = new ArrayList<>(List.of(
                Needs.program(program).toString(), "-B", script.toAbsolutePath().toString()));
        command.addAll(List.of(arguments));
        Path scratch = Files.createTempDirectory("cpython");
        try {
            var builder = new ProcessBuilder(command)
                    .directory(Files.createDirectory(scratch.resolve("home")).toFile())
                    .redirectInput(
                            Files.writeString(scratch.resolve("in"), input).toFile())
                    .redirectOutput(scratch.resolve("out").toFile())
                    .redirectError(scratch.resolve("err").toFile());
            builder.environment().putAll(Map.of("PYTHONUTF8", "1", "TZ", "UTC"));
            builder.environment().remove("PYTHONUNBUFFERED");
            builder.environment().putAll(variables);
            int status = builder.start().waitFor();
            return new Output(
                    status, Files.readString(scratch.resolve("out")), Files.readString(scratch.resolve("err")));
        } finally {
            Folders.delete(scratch);
        }
    }
}
