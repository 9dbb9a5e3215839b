package dev.joulebox.playd;

import dev.joulebox.policy.Bundle;
import dev.joulebox.sandbox.Launch;
import java.io.IOException;

/** Whoever a guest is run for: a process of a shell, or a client of the supervisor. */
interface Caller {
    void print(String out, String err) throws IOException;

    /** Launches a program on the caller's streams. */
    Verdict launch(String kind, Bundle bundle, Launch launch, boolean reads) throws IOException;
}
