package dev.joulebox.playd.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.playd.Services;
import dev.joulebox.plumbing.Text;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.sandbox.Launch;
import dev.joulebox.sandbox.Streams;
import dev.joulebox.shell.Hints;
import dev.joulebox.shell.Shell;
import dev.joulebox.shell.dispatch.Caller;
import dev.joulebox.shell.dispatch.Guests;
import dev.joulebox.shell.dispatch.ShellState;
import dev.joulebox.shell.job.Ending;
import dev.joulebox.shell.job.Exit;
import dev.joulebox.shell.job.GuestRecord;
import dev.joulebox.shell.job.Job;
import dev.joulebox.shell.policy.HomePaths;
import dev.joulebox.shell.support.Excerpts;
import dev.joulebox.toolchain.GoSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/** Takes one admitted request of a session from its start to its record. */
public final class Execution implements Job.Hooks {
    private static final Exit CUT = Exit.of(Ending.FAILED, "playd stopped during the run");

    /** For the commands of a run's guests together, and again for their messages. */
    private static final int MOST_GUEST_CHARS = 64 << 10;

    private final Services services;
    private final RunLog log;
    private final String id;
    private final RunRequest request;
    private final Activity.Task task;
    private final Instant started;
    private final long startNanos = System.nanoTime();

    private final AtomicBoolean launched = new AtomicBoolean();
    private List<GuestRecord> guests = List.of();
    private Optional<ShellState> left = Optional.empty();

    public Execution(Services services, RunLog log, String id, RunRequest request, Activity.Task task) {
        this.services = services;
        this.log = log;
        this.id = id;
        this.request = request;
        this.task = task;
        this.started = services.now();
    }

    /** From here on the run's id is its own, and has a record and output, whatever becomes of the supervisor. */
    public void begin() throws IOException {
        log.output().begin(id);
        log.begin(record(CUT));
    }

    /** The state that a command left, unless it was killed. */
    public Optional<ShellState> left() {
        return left;
    }

    @SuppressWarnings("ReferenceEquality") // One stream for both keeps their order.
    public RunRecord run(ShellState state, Duration timeout, InputStream in, OutputStream out, OutputStream err) {
        try (RunOutput output = keeping(KeptOutput.STDOUT, out);
                RunOutput errors = out == err ? output : keeping(KeptOutput.STDERR, err)) {
            Streams streams = Streams.of(in, output, errors);
            return record(task.perform(
                    true,
                    timeout,
                    this,
                    job -> request.language().isPresent()
                            ? source(job, request.language().get(), state, new Client(job, streams, errors))
                            : command(job, state, in, output, errors)));
        }
    }

    @Override
    public void using(String kind, Bundle bundle) throws IOException {
        if ((kind.equals("shell") || kind.equals("guest")) && !launched.getAndSet(true)) {
            log.begin(record(CUT.under(Optional.of(BundleJson.revision(bundle)))));
        }
    }

    private RunOutput keeping(String stream, OutputStream to) {
        return new RunOutput(log.output().copying(id, stream, to, task::note), task);
    }

    @SuppressWarnings("ReferenceEquality") // One stream for both keeps their order.
    private Exit command(Job job, ShellState state, InputStream in, OutputStream out, OutputStream err)
            throws IOException {
        Hints output = new Hints(out, job::note);
        Streams streams = Streams.of(in, output, out == err ? output : new Hints(err, job::note));
        Shell.Finished finished = services.shell().command(job, state, request.command(), request.arguments(), streams);
        left = finished.state();
        guests = brief(job.guests());
        return finished.exit();
    }

    /** Records are kept outside the session's limits, so the more guests there are, the less is kept of each. */
    private static List<GuestRecord> brief(List<GuestRecord> all) {
        int each = MOST_GUEST_CHARS / Math.max(1, all.size());
        return all.stream()
                .map(guest -> new GuestRecord(
                        Text.shortened(guest.command(), each),
                        guest.ending(),
                        guest.exitStatus(),
                        guest.message().map(text -> Text.shortened(text, each)),
                        guest.policyRevision()))
                .toList();
    }

    private Exit source(Job job, Language language, ShellState state, Caller client) throws IOException {
        Guests runner = services.shell().guests(job, client);
        String name = request.command();
        Map<String, byte[]> files = new HashMap<>(request.sources());
        String directory = HomePaths.isShared(state.directory()) ? state.directory() : HomePaths.HOME;
        Function<String, Guests.Start> start =
                program -> new Guests.Start(program, request.arguments(), state.environment(), directory);
        return switch (language) {
            case GO -> runner.go(GoSource.of(files), false, start.apply("main"));
            case PYTHON ->
                runner.python(
                        new Guests.Script(name, name, List.of()),
                        Objects.requireNonNull(files.remove(name)),
                        files,
                        start.apply(name));
        };
    }

    private RunRecord record(Exit exit) {
        return new RunRecord(
                id,
                request.language().map(Language::label).orElse("shell"),
                Excerpts.shortened(request.command()),
                started,
                Duration.ofNanos(System.nanoTime() - startNanos).truncatedTo(ChronoUnit.MILLIS),
                exit.ending(),
                exit.exitStatus(),
                exit.message(),
                exit.policyRevision(),
                guests,
                task.notes());
    }

    /** A client gets only diagnostics from the supervisor itself. */
    private record Client(Job job, Streams streams, OutputStream errors) implements Caller {
        @Override
        public void print(String out, String err) throws IOException {
            Threads.detached("diagnostics", () -> {
                errors.write((out + err).getBytes(UTF_8));
                return true;
            });
        }

        @Override
        public Exit launch(String kind, Bundle bundle, Launch launch, boolean reads) throws IOException {
            return job.launch(kind, bundle, launch, reads ? streams : streams.withoutInput());
        }
    }
}
