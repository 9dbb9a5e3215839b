package dev.joulebox.testing;

import java.nio.file.Path;

/** Paths in the checkout under test. */
public final class Repository {
    private Repository() {}

    public static Path root() {
        return Path.of(System.getProperty("joulebox.repository", ".."))
                .toAbsolutePath()
                .normalize();
    }

    public static Path fixture(String relative) {
        return root().resolve("fixtures").resolve(relative);
    }
}
