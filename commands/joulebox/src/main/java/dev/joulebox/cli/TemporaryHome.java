package dev.joulebox.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.joulebox.sandbox.Homes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;

/** A home that is removed after its run, whatever the guest did to it, and also if the command is interrupted. */
final class TemporaryHome implements AutoCloseable {
    // The guest sees only the inner folder, so it can neither open the outer to others nor take a name in it.
    private final Path outer = Files.createTempDirectory("joulebox-home-");
    private final Path folder = Files.createDirectory(outer.resolve("home"));
    private final CountDownLatch removed = new CountDownLatch(1);
    private final Thread onExit = new Thread(this::awaitRemoval);

    TemporaryHome() throws IOException {
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    Path folder() {
        return folder;
    }

    /** Copies a folder into the home, under its own name. Symbolic links stay links. */
    void copyIn(Path source) throws IOException {
        Path target = folder.resolve(source.getFileName());
        try (Stream<Path> paths = Files.walk(source)) {
            for (Path path : paths.toList()) {
                Path copy = target.resolve(source.relativize(path));
                if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
                    Files.createDirectories(copy);
                } else if (Files.isSymbolicLink(path) || Files.isRegularFile(path)) {
                    Files.copy(path, copy, NOFOLLOW_LINKS);
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        try {
            Homes.delete(outer);
        } finally {
            removed.countDown();
            try {
                Runtime.getRuntime().removeShutdownHook(onExit);
            } catch (IllegalStateException exiting) {
                // The hook is at work, and now ends.
            }
        }
    }

    /**
     * Removing by path is safe only when no guest can swap a folder for a link. So this only ends the launcher, also one
     * that is just starting, and waits for the thread that ran it to {@link #close}.
     */
    private void awaitRemoval() {
        try {
            do {
                ProcessHandle.current().children().forEach(ProcessHandle::destroy);
            } while (!removed.await(50, MILLISECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
