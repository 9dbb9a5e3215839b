package dev.joulebox.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.joulebox.sandbox.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The home of one run. */
final class TemporaryHome implements AutoCloseable {
    // The guest sees only the inner folder, so it can neither open the outer to others nor take a name in it.
    private final TemporaryFolder outer = new TemporaryFolder(
            "joulebox-home-", () -> ProcessHandle.current().children().forEach(ProcessHandle::destroy));
    private final Path folder = Files.createDirectory(outer.path().resolve("home"));

    TemporaryHome() throws IOException {}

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
        outer.close();
    }
}
