package dev.joulebox.shell;

import dev.joulebox.sandbox.Homes;
import dev.joulebox.sandbox.Sandbox;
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
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The folders of a shell that is run once. They are removed afterwards, also if the process is told to end. */
public final class Scratch implements AutoCloseable {
    private static final long EXIT_WAIT_SECONDS = 30;

    private final Path folder = Files.createTempDirectory("joulebox-shell-").toAbsolutePath();
    private final List<Job> jobs = new CopyOnWriteArrayList<>();
    private final CountDownLatch removed = new CountDownLatch(1);
    private final Thread onExit = new Thread(this::stopAtExit);

    public Scratch() throws IOException {
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    /** Jobs that are given no home share a fresh one. */
    public Job job(Sandbox sandbox, Optional<Path> home) throws IOException {
        Workspace workspace = new Workspace(
                home.isPresent() ? home.get().toRealPath() : Files.createDirectories(folder.resolve("home")),
                Files.createDirectories(folder.resolve("tmp")),
                folder,
                ShellLimits.DEFAULT);
        Job job = new Job(sandbox, workspace, Optional.empty(), new Job.Overseer() {});
        jobs.add(job);
        return job;
    }

    @Override
    public void close() throws IOException {
        try {
            Homes.delete(folder);
        } finally {
            removed.countDown();
            try {
                Runtime.getRuntime().removeShutdownHook(onExit);
            } catch (IllegalStateException exiting) {
                // The hook is what stopped the jobs.
            }
        }
    }

    private void stopAtExit() {
        jobs.forEach(job -> job.stop(Exit.of(new Termination.Cancelled(15))));
        try {
            boolean unused = removed.await(EXIT_WAIT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
