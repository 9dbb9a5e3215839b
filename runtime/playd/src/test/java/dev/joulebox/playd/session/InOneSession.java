package dev.joulebox.playd.session;

import dev.joulebox.playd.limits.SessionLimits;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a fresh supervisor with one session. */
abstract class InOneSession {
    @TempDir
    Path folder;

    Bench bench;
    Session session;

    SessionLimits limits() {
        return SessionLimits.DEFAULT;
    }

    @BeforeEach
    void open() throws Exception {
        bench = new Bench(folder, limits());
        session = bench.session();
    }

    @AfterEach
    void close() throws IOException {
        bench.close();
    }
}
