package dev.joulebox.playd.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.golang.Folders;
import dev.joulebox.playd.Services;
import dev.joulebox.playd.SessionException;
import dev.joulebox.playd.limits.Load;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.limits.SessionLimits;
import dev.joulebox.playd.limits.Watchdog;
import dev.joulebox.playd.run.Activity;
import dev.joulebox.playd.run.RunOutput;
import dev.joulebox.playd.store.Spool;
import dev.joulebox.plumbing.Text;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.policy.Bundle;
import dev.joulebox.sandbox.Launch;
import dev.joulebox.sandbox.Limits;
import dev.joulebox.sandbox.Streams;
import dev.joulebox.shell.Shell;
import dev.joulebox.shell.ShellRoot;
import dev.joulebox.shell.job.Ending;
import dev.joulebox.shell.job.Exit;
import dev.joulebox.shell.job.Job;
import dev.joulebox.shell.policy.ShellPolicy;
import dev.joulebox.shell.support.Excerpts;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/**
 * One admitted file operation, of one or more steps. The supervisor opens nothing in a home: each step is a program under
 * the shell's confinement, where no link leads to the host or to another session however it is swapped.
 */
final class FileTask implements AutoCloseable {
    // The statuses of client/files.go and files.sh.
    private static final Map<Integer, SessionException.Reason> REASONS = Map.of(
            10, SessionException.Reason.NOT_FOUND,
            11, SessionException.Reason.REFUSED,
            12, SessionException.Reason.DISK_LIMIT,
            13, SessionException.Reason.CONFLICT);

    private static final int MOST_COMPLAINT_BYTES = 1000;
    private static final String SCRIPT = script();

    /** What a step does to the session's files. Removing is the one change that a full session allows. */
    enum Effect {
        READS,
        REMOVES,
        WRITES
    }

    /** Makes a file, and returns its size. It may stop once that is past the limit. */
    interface Upload {
        long store(Path file, long mostBytes) throws IOException;

        static Upload of(InputStream content) {
            return (file, mostBytes) -> Threads.detached("upload", () -> Spool.store(content, file, mostBytes));
        }
    }

    private interface Step {
        Exit in(Job job, Streams streams) throws IOException;
    }

    private final Services services;
    private final Activity activity;
    private final SessionLimits limits;
    private final String subject;
    private final Activity.Task task;
    private final Path channel;

    /** The subject begins each error's message. */
    FileTask(Services services, Activity activity, String subject) throws IOException, OverloadException {
        this.services = services;
        this.activity = activity;
        this.limits = services.settings().limits();
        this.subject = Excerpts.line(subject);
        this.task = activity.admit(Load.Kind.FILE_OPERATIONS);
        try {
            this.channel = Files.createTempDirectory(services.store().scratch(), "upload");
        } catch (IOException e) {
            task.close();
            throw e;
        }
    }

    /** The folder that the programs can read in place of a shell's channel. */
    Path channel() {
        return channel;
    }

    /** The upload comes first and whole: one that breaks off changes nothing. */
    void receive(Upload upload, long mostBytes) throws IOException {
        perform(
                Effect.READS,
                OutputStream.nullOutputStream(),
                (job, streams) ->
                        upload.store(channel.resolve("upload"), mostBytes) > mostBytes ? noRoom() : Exit.SUCCESS);
    }

    /**
     * The same for a session that is in use: what has come counts against its disk limit, beside its files and its other
     * uploads. Returns the size.
     *
     * @param overhead how much of it is not counted
     */
    long receiveInto(InputStream content, long overhead) throws IOException {
        InputStream counted = new FilterInputStream(content) {
            private long size;

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = super.read(bytes, offset, length);
                size += Math.max(0, count);
                if (count > 0 && !task.reserve(new Watchdog.Usage(Math.max(0, size - overhead), 0), false)) {
                    throw full();
                }
                return count;
            }
        };
        receive(
                (file, most) -> {
                    try {
                        return Upload.of(counted).store(file, most);
                    } catch (SessionException e) {
                        return Long.MAX_VALUE;
                    }
                },
                limits.diskBytes() + overhead);
        return Files.size(channel.resolve("upload"));
    }

    /** Refuses what would take the session past its limit, since that would end its runs. */
    void requireRoom(Watchdog.Usage amount) throws IOException {
        if (!task.reserve(amount, true)) {
            throw full();
        }
    }

    /** An operation of Joulebox's client. */
    void client(Effect effect, OutputStream to, long outputBytes, String... arguments) throws IOException {
        perform(effect, to, (job, streams) -> launch(job, streams, ShellRoot.FILES, List.of(arguments), outputBytes));
    }

    /** An operation of files.sh. */
    void script(Effect effect, OutputStream to, String... arguments) throws IOException {
        List<String> words = new ArrayList<>(List.of("--norc", "-c", SCRIPT, "files"));
        words.addAll(List.of(arguments));
        perform(effect, to, (job, streams) -> launch(job, streams, "/usr/bin/bash", words, limits.archiveBytes()));
    }

    void script(Effect effect, String... arguments) throws IOException {
        script(effect, OutputStream.nullOutputStream(), arguments);
    }

    @Override
    public void close() throws IOException {
        try (task) {
            Folders.delete(channel);
        }
    }

    private void perform(Effect effect, OutputStream to, Step step) throws IOException {
        ByteArrayOutputStream errors = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                super.write(bytes, offset, Math.min(length, MOST_COMPLAINT_BYTES - size()));
            }
        };
        CompletableFuture<Exit> result = new CompletableFuture<>();
        CompletableFuture<Exit> own = new CompletableFuture<>();
        try (RunOutput out = new RunOutput(to, task)) {
            Activity.Work work = job -> {
                Exit exit = effect == Effect.WRITES && !job.writes() ? noRoom() : step.in(job, Streams.to(out, errors));
                own.complete(exit);
                return exit;
            };
            Duration timeout = services.settings().maxTimeout();
            Threads.join(Threads.start(
                    "files",
                    () -> result.complete(task.perform(effect != Effect.READS, timeout, new Job.Hooks() {}, work))));
        }
        Exit exit = result.getNow(Exit.of(Ending.FAILED, "internal error"));
        // A removal needs no room, so a full session is not the cause of how it ended.
        boolean misleading = effect == Effect.REMOVES && exit.ending() == Ending.DISK_LIMIT;
        check(effect, misleading ? own.getNow(exit) : exit, errors.toString(UTF_8));
    }

    private Exit launch(Job job, Streams streams, String program, List<String> arguments, long outputBytes)
            throws IOException {
        Shell shell = services.shell();
        Limits bounds = limits.forShell()
                .withOutputBytes(Math.max(outputBytes, limits.diskBytes()))
                .forTools();
        Bundle bundle = ShellPolicy.bundle(shell.arch(), shell.landlockAbi(), bounds, job.writes())
                .withBrokers(List.of());
        Launch launch = shell.launch(program, arguments, job.workspace(), channel)
                .withEnvironment(Map.of("PATH", "/usr/bin", "LANG", "C.UTF-8"));
        return job.launch("files", bundle, launch, streams);
    }

    private Exit noRoom() {
        return Exit.of(
                Ending.DISK_LIMIT,
                "it does not fit the session's disk limit of " + Text.size(limits.diskBytes()) + " and "
                        + limits.files() + " files");
    }

    private SessionException full() {
        return new SessionException(
                SessionException.Reason.DISK_LIMIT,
                subject + ": " + noRoom().message().orElseThrow());
    }

    private void check(Effect effect, Exit exit, String errors) throws IOException {
        if (exit.exitStatus() == 0) {
            return;
        } else if (activity.isMoving() && effect != Effect.READS) {
            throw new SessionException(
                    SessionException.Reason.INTERRUPTED,
                    subject + ": the session began to move, and this may be half done");
        }
        activity.checkOpen();
        SessionException.Reason reason = switch (exit.ending()) {
            case DISK_LIMIT, OUTPUT_LIMIT -> SessionException.Reason.DISK_LIMIT;
            case OUT_OF_MEMORY, PROCESS_LIMIT, TIMED_OUT -> SessionException.Reason.REFUSED;
            default -> REASONS.get(exit.exitStatus());
        };
        String cause = reason == SessionException.Reason.NOT_FOUND
                ? "no such file or folder"
                : exit.message().orElse(Text.printable(errors.strip().replace("\n", "; ")));
        throw reason == null
                ? new IOException(subject + ": " + cause)
                : new SessionException(reason, subject + ": " + cause);
    }

    private static String script() {
        try (InputStream in = Objects.requireNonNull(FileTask.class.getResourceAsStream("files.sh"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
