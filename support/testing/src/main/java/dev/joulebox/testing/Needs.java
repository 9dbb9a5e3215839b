package dev.joulebox.testing;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/** The only way for a test to skip. It names what is missing, and under {@code CI=true} it fails instead. */
public final class Needs {
    private Needs() {}

    /** A file or folder of the third-party data that lies beside the repository, such as {@code data/syscalls}. */
    public static Path shared(String relative) {
        Path path = Repository.root().resolveSibling("shared").resolve(relative);
        that(Files.exists(path), "../shared/" + relative);
        return path;
    }

    /** A program on {@code PATH}. */
    public static Path program(String name) {
        Optional<Path> found = Arrays.stream(
                        System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        that(found.isPresent(), "the program " + name);
        return found.orElseThrow();
    }

    /** A kernel feature or a program, which the caller has looked for. */
    public static void that(boolean present, String what) {
        if (!present && "true".equals(System.getenv("CI"))) {
            Assertions.fail("nothing may skip in CI, and this test needs " + what);
        }
        Assumptions.assumeTrue(present, "needs " + what);
    }
}
