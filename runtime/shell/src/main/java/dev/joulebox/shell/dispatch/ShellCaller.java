package dev.joulebox.shell.dispatch;

import dev.joulebox.policy.Bundle;
import dev.joulebox.sandbox.Launch;
import dev.joulebox.shell.job.Exit;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/** A caller that is a process of a shell. */
interface ShellCaller extends Caller {
    /** With an {@code output}, that takes both of the program's streams in place of the caller's. */
    Exit launch(String kind, Bundle bundle, Launch launch, boolean reads, Optional<OutputStream> output)
            throws IOException;

    /** Has the caller write a file, which it does inside its own sandbox. */
    void save(String path, String text, boolean append) throws IOException;
}
