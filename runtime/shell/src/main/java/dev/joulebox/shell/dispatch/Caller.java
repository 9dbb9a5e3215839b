package dev.joulebox.shell.dispatch;

import dev.joulebox.policy.Bundle;
import dev.joulebox.sandbox.Launch;
import dev.joulebox.shell.job.Exit;
import java.io.IOException;

/** Whoever a guest is run for: a process of a shell, or a client of the supervisor. */
public interface Caller {
    void print(String out, String err) throws IOException;

    /** Launches a program on the caller's streams. */
    Exit launch(String kind, Bundle bundle, Launch launch, boolean reads) throws IOException;
}
