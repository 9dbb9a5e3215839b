package dev.joulebox.playd.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.golang.Folders;
import dev.joulebox.playd.Services;
import dev.joulebox.playd.SessionException;
import dev.joulebox.playd.SessionException.Reason;
import dev.joulebox.playd.limits.Load;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.limits.SessionLimits;
import dev.joulebox.playd.limits.Watchdog;
import dev.joulebox.playd.run.Activity;
import dev.joulebox.playd.run.RunOutput;
import dev.joulebox.plumbing.Text;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.policy.Bundle;
import dev.joulebox.sandbox.Limits;
import dev.joulebox.sandbox.Streams;
import dev.joulebox.shell.Shell;
import dev.joulebox.shell.ShellRoot;
import dev.joulebox.shell.job.Ending;
import dev.joulebox.shell.job.Exit;
import dev.joulebox.shell.job.Job;
import dev.joulebox.shell.policy.HomePaths;
import dev.joulebox.shell.policy.ShellPolicy;
import dev.joulebox.shell.support.Excerpts;
import dev.joulebox.shell.support.JsonFields;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Reads, writes and lists the files of a home. The supervisor opens nothing there: a program does, under the shell's
 * confinement, where no link leads to the host or to another session however it is swapped.
 */
final class HomeFiles {
    // The statuses of client/files.go.
    private static final int NOT_FOUND = 10;
    private static final int REFUSED = 11;
    private static final int DISK_FULL = 12;

    /** A listing's line, if every byte of the name is escaped. */
    private static final int MOST_ENTRY_BYTES = 2048;

    private final Services services;
    private final Activity activity;
    private final SessionLimits limits;

    HomeFiles(Services services, Activity activity) {
        this.services = services;
        this.activity = activity;
        this.limits = services.settings().limits();
    }

    void read(String path, OutputStream to) throws IOException, OverloadException {
        operate("read", path, InputStream.nullInputStream(), to, limits.diskBytes());
    }

    void write(String path, InputStream content) throws IOException, OverloadException {
        operate("write", path, content, OutputStream.nullOutputStream(), 0);
    }

    List<FileEntry> list(String path) throws IOException, OverloadException {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        operate("list", path, InputStream.nullInputStream(), lines, limits.files() * MOST_ENTRY_BYTES);
        return lines.toString(UTF_8)
                .lines()
                .map(JsonFields::parse)
                .map(entry -> new FileEntry(
                        JsonFields.text(entry, "name"),
                        FileEntry.Kind.valueOf(JsonFields.text(entry, "kind")),
                        JsonFields.number(entry, "size"),
                        (int) JsonFields.number(entry, "mode"),
                        Instant.ofEpochMilli(JsonFields.number(entry, "modified"))))
                .toList();
    }

    private void operate(String verb, String path, InputStream content, OutputStream to, long outputBytes)
            throws IOException, OverloadException {
        String shown = Excerpts.line(path);
        String relative = HomePaths.below(HomePaths.HOME, HomePaths.resolve(HomePaths.HOME, path))
                .orElseThrow(() -> new SessionException(Reason.REFUSED, shown + ": outside the home"));
        boolean writes = verb.equals("write");
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        Exit exit;
        // The upload comes first and whole: one that breaks off changes nothing.
        try (Upload upload = new Upload()) {
            Activity.Task task = activity.admit(Load.Kind.FILE_OPERATIONS);
            CompletableFuture<Exit> result = new CompletableFuture<>();
            try (task;
                    RunOutput out = new RunOutput(to, task)) {
                Streams streams = Streams.to(out, errors);
                Activity.Work work = job -> {
                    if (writes && !fits(job, upload.receive(content))) {
                        return Exit.of(
                                Ending.DISK_LIMIT,
                                "it does not fit the session's " + Text.size(limits.diskBytes()) + " and "
                                        + limits.files() + " files");
                    }
                    return launch(job, List.of(verb, relative), upload.folder, outputBytes, streams);
                };
                Threads.join(Threads.start(
                        "files",
                        () -> result.complete(
                                task.perform(writes, services.settings().maxTimeout(), new Job.Hooks() {}, work))));
            }
            exit = result.getNow(Exit.of(Ending.FAILED, "internal error"));
        }
        check(shown, exit, errors.toString(UTF_8).strip());
    }

    private boolean fits(Job job, long bytes) {
        return job.writes() && activity.usage().map(Watchdog.Usage::bytes).orElse(0L) + bytes < limits.diskBytes();
    }

    private Exit launch(Job job, List<String> arguments, Path channel, long outputBytes, Streams streams)
            throws IOException {
        Shell shell = services.shell();
        Limits bounds = limits.forShell()
                .withOutputBytes(Math.max(outputBytes, limits.diskBytes()))
                .forTools();
        Bundle bundle = ShellPolicy.bundle(shell.arch(), shell.landlockAbi(), bounds, job.writes())
                .withBrokers(List.of());
        return job.launch("files", bundle, shell.launch(ShellRoot.FILES, arguments, job.workspace(), channel), streams);
    }

    private void check(String shown, Exit exit, String complaint) throws IOException {
        int status = exit.exitStatus();
        if (status == 0) {
            return;
        }
        activity.checkOpen();
        String message = shown + ": " + exit.message().orElse(complaint);
        if (status == NOT_FOUND) {
            throw new SessionException(Reason.NOT_FOUND, shown + ": no such file or folder");
        } else if (status == REFUSED) {
            throw new SessionException(Reason.REFUSED, message);
        } else if (status == DISK_FULL || exit.ending() == Ending.DISK_LIMIT) {
            throw new SessionException(Reason.DISK_LIMIT, message);
        }
        throw new IOException(message);
    }

    /** The folder that the program sees in place of a shell's channel. */
    private final class Upload implements AutoCloseable {
        private final Path folder = Files.createTempDirectory(services.store().scratch(), "upload");

        Upload() throws IOException {}

        /** Returns the size, and stops once that cannot fit.  */
        long receive(InputStream content) throws IOException {
            try (OutputStream file = Files.newOutputStream(folder.resolve("upload"))) {
                return Threads.detached("upload", () -> copy(content, file));
            }
        }

        private long copy(InputStream content, OutputStream file) throws IOException {
            byte[] buffer = new byte[1 << 16];
            long size = 0;
            for (int count = content.read(buffer);
                    count >= 0 && size < limits.diskBytes();
                    count = content.read(buffer)) {
                file.write(buffer, 0, count);
                size += count;
            }
            return size;
        }

        @Override
        public void close() throws IOException {
            Folders.delete(folder);
        }
    }
}
