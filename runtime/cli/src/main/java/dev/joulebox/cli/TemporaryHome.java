package dev.joulebox.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.joulebox.sandbox.Homes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A home that is removed after its run, whatever the guest did to it, and also if the command is interrupted. */
final class TemporaryHome implements AutoCloseable {
    // The guest sees only the inner folder, so it can neither open the outer to others nor take a name in it.
    private final Path outer = Files.createTempDirectory("joulebox-home-");
    private final Path folder = Files.createDirectory(outer.resolve("home"));
    private final Thread onExit = new Thread(this::removeAtExit);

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
            Runtime.getRuntime().removeShutdownHook(onExit);
        } catch (IllegalStateException exiting) {
            return; // The hook is at work.
        }
        Homes.delete(outer);
    }

    /** Removing by path is safe only when no guest can swap a folder for a link, so the launcher is ended first. */
    private void removeAtExit() {
        for (ProcessHandle launcher : ProcessHandle.current().children().toList()) {
            launcher.destroy();
            launcher.onExit().join();
        }
        try {
            Homes.delete(outer);
        } catch (IOException e) {
            // The process is ending, and the folder is among the system's temporary files.
        }
    }
}
