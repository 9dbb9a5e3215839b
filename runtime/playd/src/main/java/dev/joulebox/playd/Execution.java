package dev.joulebox.playd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.sandbox.Launch;
import dev.joulebox.sandbox.Streams;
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
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/** Takes one admitted request of a session from its start to its record. */
final class Execution implements Job.Overseer {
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

    Execution(Services services, RunLog log, String id, RunRequest request, Activity.Task task) {
        this.services = services;
        this.log = log;
        this.id = id;
        this.request = request;
        this.task = task;
        this.started = services.now();
    }

    /** The state that a command left, unless it was killed. */
    Optional<ShellState> left() {
        return left;
    }

    @SuppressWarnings("ReferenceEquality") // One stream for both keeps their order.
    RunRecord run(ShellState state, Duration timeout, InputStream in, OutputStream out, OutputStream err) {
        try (Outlet outlet = new Outlet(out, task);
                Outlet errors = out == err ? outlet : new Outlet(err, task)) {
            Streams streams = Streams.of(in, outlet, errors);
            return record(task.perform(
                    true,
                    timeout,
                    this,
                    job -> request.language().isPresent()
                            ? source(job, request.language().get(), state, new Client(job, streams, errors))
                            : command(job, state, streams)));
        }
    }

    @Override
    public void using(String kind, Bundle bundle) throws IOException {
        if ((kind.equals("shell") || kind.equals("guest")) && !launched.getAndSet(true)) {
            Verdict cut = Verdict.of(Ending.FAILED, "playd stopped during the run");
            log.begin(record(cut.under(Optional.of(BundleJson.revision(bundle)))));
        }
    }

    private Verdict command(Job job, ShellState state, Streams streams) throws IOException {
        Shell.Finished finished = services.shell().command(job, state, request.command(), request.arguments(), streams);
        left = finished.state();
        guests = job.guests();
        Verdict verdict = finished.verdict();
        // When bash hands on the status of a guest that did not simply exit, that guest's ending is the run's.
        return guests.stream()
                .filter(guest -> verdict.ending() == Ending.EXITED && guest.exitStatus() == verdict.exitStatus())
                .reduce((earlier, later) -> later)
                .filter(guest -> guest.ending() != Ending.EXITED && guest.ending() != Ending.CANCELLED)
                .map(guest ->
                        new Verdict(guest.ending(), guest.exitStatus(), guest.message(), verdict.policyRevision()))
                .orElse(verdict);
    }

    private Verdict source(Job job, Language language, ShellState state, Caller client) throws IOException {
        Guests runner = new Guests(
                services.shell(), job, client, job.workspace().limits().outputBytes());
        String name = request.command();
        Map<String, byte[]> files = new HashMap<>(request.files());
        String directory =
                HomePaths.below(HomePaths.HOME, state.directory()).isPresent() ? state.directory() : HomePaths.HOME;
        Function<String, Guests.Start> start =
                program -> new Guests.Start(program, request.arguments(), state.environment(), directory);
        return switch (language) {
            case GO -> runner.go(GoSource.of(files), false, start.apply("main"));
            case PYTHON -> runner.python(name, Objects.requireNonNull(files.remove(name)), files, start.apply(name));
        };
    }

    private RunRecord record(Verdict verdict) {
        return new RunRecord(
                id,
                request.language().map(Language::label).orElse("shell"),
                Words.shortened(request.command()),
                started,
                Duration.ofNanos(System.nanoTime() - startNanos).truncatedTo(ChronoUnit.MILLIS),
                verdict.ending(),
                verdict.exitStatus(),
                verdict.message(),
                verdict.policyRevision(),
                guests);
    }

    /** A client gets only diagnostics from the supervisor itself. */
    private record Client(Job job, Streams streams, OutputStream errors) implements Caller {
        /** On a thread of its own, since a write that blocks cannot be interrupted. */
        @Override
        public void print(String out, String err) throws IOException {
            FutureTask<Boolean> writing = new FutureTask<>(() -> {
                errors.write((out + err).getBytes(UTF_8));
                return true;
            });
            Threads.start("diagnostics", writing);
            Threads.await(writing);
        }

        @Override
        public Verdict launch(String kind, Bundle bundle, Launch launch, boolean reads) throws IOException {
            return job.launch(kind, bundle, launch, reads ? streams : streams.withoutInput());
        }
    }
}
