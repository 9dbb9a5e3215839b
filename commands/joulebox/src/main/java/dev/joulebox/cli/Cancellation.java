package dev.joulebox.cli;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.joulebox.sandbox.Run;
import java.util.concurrent.CompletableFuture;

/** While it is open, a signal that ends this process first cancels a run, and leaves time to say so. */
final class Cancellation implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 30;

    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private final Thread onExit;

    Cancellation(Run run) {
        onExit = new Thread(() -> {
            run.cancel();
            closed.completeOnTimeout(false, PATIENCE_SECONDS, SECONDS).join();
        });
        try {
            Runtime.getRuntime().addShutdownHook(onExit);
        } catch (IllegalStateException exiting) {
            run.cancel();
        }
    }

    @Override
    public void close() {
        closed.complete(true);
        try {
            Runtime.getRuntime().removeShutdownHook(onExit);
        } catch (IllegalStateException exiting) {
            // The hook is at work, and now ends.
        }
    }
}
