package dev.joulebox.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.sandbox.Streams;
import dev.joulebox.shell.dispatch.ShellState;
import dev.joulebox.shell.job.Exit;
import dev.joulebox.shell.job.Job;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands as a session does, in a home that is fresh for each test. */
abstract class InAShell {
    private static Shell shell;

    @TempDir
    Path home;

    record Said(int status, String out, String err, List<String> notes) {
        String ok() {
            assertThat(status).as(toString()).isZero();
            return out;
        }
    }

    @BeforeAll
    static void provision() throws IOException {
        shell = Shell.provision(System.getenv(), System.err);
    }

    Said sh(String command) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        try (Scratch scratch = new Scratch()) {
            Job job = scratch.job(shell.sandbox(), Optional.of(home));
            Streams streams = Streams.to(new Hints(out, job::note), new Hints(err, job::note));
            Exit exit = shell.command(job, ShellState.INITIAL, command, List.of(), streams)
                    .exit();
            return new Said(exit.exitStatus(), out.toString(UTF_8), err.toString(UTF_8), job.notes());
        }
    }

    void write(String name, String text) throws IOException {
        Files.createDirectories(home.resolve(name).getParent());
        Files.writeString(home.resolve(name), text);
    }
}
