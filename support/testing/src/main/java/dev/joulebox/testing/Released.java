package dev.joulebox.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What an earlier release stored, from {@code fixtures/released}. */
public final class Released {
    private Released() {}

    /** Copies a release's files into a folder, where a test may change them, and unpacks its archives there. */
    public static void copy(String version, Path folder) throws IOException, InterruptedException {
        Path frozen = Repository.fixture("released/" + version);
        try (Stream<Path> all = Files.walk(frozen)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                if (file.toString().endsWith(".tar.gz")) {
                    unpack(file, folder);
                } else {
                    Path copy = folder.resolve(frozen.relativize(file));
                    Files.createDirectories(copy.resolveSibling(""));
                    Files.copy(file, copy);
                }
            }
        }
    }

    private static void unpack(Path archive, Path folder) throws IOException, InterruptedException {
        String tar = Needs.program("tar").toString();
        Process process = new ProcessBuilder(tar, "--no-same-owner", "-xpzf", archive.toString())
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        if (process.waitFor() != 0) {
            throw new IOException("cannot unpack " + archive);
        }
    }
}
