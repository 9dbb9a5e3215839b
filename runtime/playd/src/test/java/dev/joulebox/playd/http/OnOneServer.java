package dev.joulebox.playd.http;

import dev.joulebox.playd.Tuned;
import dev.joulebox.playd.limits.SessionLimits;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Gives a class's tests one server, with small limits, and each test a fresh session. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OnOneServer {
    Served served;
    Client client;
    String session;
    Path state;

    SessionLimits limits() {
        return Tuned.disk(8 << 20);
    }

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        state = folder;
        served = Served.start(Tuned.in(folder, limits()));
        client = served.client();
    }

    @BeforeEach
    void createSession() throws Exception {
        session = client.session();
    }

    @AfterAll
    void stop() throws Exception {
        served.close();
    }

    static String idOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** The file "made" that a command leaves, in a session of its own. */
    byte[] madeBy(String command) throws Exception {
        String workshop = client.session();
        client.sh(workshop, "set -e; " + command);
        byte[] made = client.read(workshop, "made").is(200).response().body();
        client.delete(workshop).is(204);
        return made;
    }
}
