package dev.joulebox.shell;

import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.sandbox.TemporaryFolder;
import dev.joulebox.sandbox.Termination;
import dev.joulebox.shell.job.Exit;
import dev.joulebox.shell.job.Job;
import dev.joulebox.shell.job.Workspace;
import dev.joulebox.shell.policy.ShellLimits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** The folders of a shell that is run once. They are removed afterwards, also if the process is told to end. */
public final class Scratch implements AutoCloseable {
    private final List<Job> jobs = new CopyOnWriteArrayList<>();
    private final TemporaryFolder temporary = new TemporaryFolder(
            "joulebox-shell-", () -> jobs.forEach(job -> job.stop(Exit.of(new Termination.Cancelled(15)))));
    private final Path folder = temporary.path();

    public Scratch() throws IOException {}

    /** Jobs that are given no home share a fresh one. */
    public Job job(Sandbox sandbox, Optional<Path> home) throws IOException {
        Workspace workspace = new Workspace(
                home.isPresent() ? home.get().toRealPath() : Files.createDirectories(folder.resolve("home")),
                Files.createDirectories(folder.resolve("tmp")),
                folder,
                ShellLimits.DEFAULT);
        Job job = new Job(sandbox, workspace, Optional.empty(), new Job.Hooks() {});
        jobs.add(job);
        return job;
    }

    @Override
    public void close() throws IOException {
        temporary.close();
    }
}
