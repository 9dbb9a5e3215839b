package dev.joulebox.playd.api;

import dev.joulebox.playd.run.RunHandle;
import dev.joulebox.playd.run.RunRecord;
import java.util.concurrent.CompletableFuture;

/** A run that a client has started. */
public final class ActiveRun {
    private final String session;
    private final RunHandle handle;
    private final InputPipe input;
    private final CompletableFuture<RunRecord> result = new CompletableFuture<>();

    ActiveRun(String session, RunHandle handle, InputPipe input) {
        this.session = session;
        this.handle = handle;
        this.input = input;
    }

    public String id() {
        return handle.id();
    }

    public void cancel() {
        handle.cancel();
    }

    /** Completes when the run's processes are gone and all of its output is written. */
    public CompletableFuture<RunRecord> result() {
        return result;
    }

    public void addInput(byte[] bytes, boolean last) {
        input.add(bytes, last);
    }

    String session() {
        return session;
    }

    /** Waits for the end. Whoever sees the result finds that {@code forget} has run. */
    void follow(Runnable forget) {
        try {
            RunRecord record;
            try {
                record = handle.await();
            } finally {
                input.close();
                forget.run();
            }
            result.complete(record);
        } catch (Exception e) {
            result.completeExceptionally(e);
        }
    }
}
