package dev.joulebox.release;

import dev.joulebox.golang.Folders;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** The archive that this build made, unpacked once for all tests, outside the checkout. */
final class Shipped {
    static final Release RELEASE = new Release(
            Repository.root(),
            Repository.root().resolve("support/release/target"),
            List.of(System.getProperty("joulebox.licences").split("\\|")),
            System.getProperty("joulebox.version"),
            Instant.parse(System.getProperty("joulebox.time")));
    static final Path ARCHIVE = RELEASE.target().resolve(RELEASE.name() + ".tar.gz");
    static final Path FOLDER = unpack();

    private Shipped() {}

    static List<Path> files(String folder) throws IOException {
        try (Stream<Path> files = Files.list(FOLDER.resolve(folder))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    /** A folder that any user can enter, and that is removed when the tests end. */
    static Path scratch() throws IOException {
        Path folder = Files.createTempDirectory("joulebox release");
        Output.of(folder, "chmod", "755", ".").succeeded();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                Folders.delete(folder);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }));
        return folder;
    }

    private static Path unpack() {
        try {
            Path folder = scratch();
            Output.of(folder, "tar", "-xpzf", ARCHIVE.toString()).succeeded();
            return folder.resolve(RELEASE.name());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
