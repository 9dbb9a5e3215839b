package dev.joulebox.playd.run;

import dev.joulebox.plumbing.Threads;
import dev.joulebox.shell.job.Ending;
import dev.joulebox.shell.job.Exit;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.CompletableFuture;

/** A run that has been admitted. */
public final class RunHandle {
    private final String id;
    private final Activity.Task task;
    private final CompletableFuture<RunRecord> result = new CompletableFuture<>();

    public RunHandle(String id, Activity.Task task) {
        this.id = id;
        this.task = task;
    }

    /** Unique in its session. */
    public String id() {
        return id;
    }

    /** Ends the run and all that it started. It does nothing to one that has ended. */
    public void cancel() {
        task.stop(Exit.of(Ending.CANCELLED, "the run was cancelled"));
    }

    /** Waits until nothing of the run is left, its output is delivered and it is logged. An interrupt cancels it. */
    public RunRecord await() throws IOException {
        try {
            return Threads.await(result);
        } catch (InterruptedIOException e) {
            cancel();
            throw e;
        }
    }

    public CompletableFuture<RunRecord> result() {
        return result;
    }
}
