package dev.joulebox.sandbox;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

/** A folder that is removed after its runs, whatever they did in it, and also if the process is told to end. */
public final class TemporaryFolder implements AutoCloseable {
    /** Half a minute of them. */
    private static final int MOST_STOPS = 600;

    private final Path path;
    private final Thread onExit;
    private final CountDownLatch closing = new CountDownLatch(1);
    private final CompletableFuture<Boolean> removed = new CompletableFuture<>();

    /**
     * Removing by path is safe only when no guest can swap a folder for a link. So at exit this only calls {@code stop},
     * again for a run that is just starting, and waits for the thread that ran it to {@link #close}.
     */
    public TemporaryFolder(String prefix, Runnable stop) throws IOException {
        this.path = Files.createTempDirectory(prefix).toAbsolutePath();
        this.onExit = new Thread(() -> awaitRemoval(stop));
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    public Path path() {
        return path;
    }

    @Override
    public void close() throws IOException {
        closing.countDown();
        try {
            Homes.delete(path);
        } finally {
            removed.complete(true);
            try {
                Runtime.getRuntime().removeShutdownHook(onExit);
            } catch (IllegalStateException exiting) {
                // The hook is at work, and now ends.
            }
        }
    }

    private void awaitRemoval(Runnable stop) {
        try {
            for (int i = 0; i < MOST_STOPS; i++) {
                stop.run();
                if (closing.await(50, MILLISECONDS)) {
                    removed.join();
                    return;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
