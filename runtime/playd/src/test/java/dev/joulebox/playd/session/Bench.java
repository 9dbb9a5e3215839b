package dev.joulebox.playd.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.playd.Settings;
import dev.joulebox.playd.Tuned;
import dev.joulebox.playd.limits.SessionLimits;
import dev.joulebox.playd.run.RunHandle;
import dev.joulebox.playd.run.RunRecord;
import dev.joulebox.playd.run.RunRequest;
import dev.joulebox.shell.Shell;
import dev.joulebox.shell.job.Ending;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** A real supervisor in a test's folder, with a clock that the test moves. */
final class Bench implements AutoCloseable {
    /** Long enough for a first build of Go's library on a loaded machine. */
    static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("patience", 600));

    private static Shell shell;

    record Ran(RunRecord record, String out, String err) {
        Ending ending() {
            return record.ending();
        }

        /** The output of a run that must have succeeded. */
        String ok() {
            assertThat(record.exitStatus()).as("%s%n%s%n%s", record, out, err).isZero();
            assertThat(ending()).isEqualTo(Ending.EXITED);
            return out;
        }
    }

    final Supervisor supervisor;
    final ByteArrayOutputStream log = new ByteArrayOutputStream();
    volatile Duration ahead = Duration.ZERO;

    Bench(Path folder) throws IOException {
        this(Settings.in(folder));
    }

    Bench(Path folder, SessionLimits limits) throws IOException {
        this(Tuned.in(folder, limits));
    }

    Bench(Settings settings) throws IOException {
        InstantSource time = () -> Instant.now().plus(ahead);
        supervisor = Supervisor.open(
                Tuned.timeout(settings, PATIENCE),
                shell(),
                time.withZone(ZoneOffset.UTC),
                new PrintStream(log, true, UTF_8));
    }

    static synchronized Shell shell() throws IOException {
        if (shell == null) {
            shell = Shell.provision(System.getenv(), System.err);
        }
        return shell;
    }

    Session session() throws Exception {
        return supervisor.maker().create(Optional.empty());
    }

    Path home(Session session) {
        return supervisor.settings().dataFolder().resolve("sessions/" + session.id() + "/files/home");
    }

    static Ran sh(Session session, String command) throws Exception {
        return run(session, RunRequest.shell(command), "");
    }

    static Ran run(Session session, RunRequest request, String input) throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        RunRecord record = session.run(request, new ByteArrayInputStream(input.getBytes(UTF_8)), out, err);
        return new Ran(record, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Returns once the command has printed something. */
    static RunHandle started(Session session, String command) throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        RunHandle handle = session.start(RunRequest.shell(command), InputStream.nullInputStream(), out, out);
        await(() -> out.size() > 0);
        return handle;
    }

    static void write(Session session, String path, String text) throws Exception {
        session.writeFile(path, new ByteArrayInputStream(text.getBytes(UTF_8)));
    }

    static String read(Session session, String path) throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        session.readFile(path, out);
        return out.toString(UTF_8);
    }

    static void await(BooleanSupplier condition) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            assertThat(deadline - System.nanoTime()).as("time left to wait").isPositive();
            Thread.sleep(10);
        }
    }

    @Override
    public void close() throws IOException {
        supervisor.close();
    }
}
