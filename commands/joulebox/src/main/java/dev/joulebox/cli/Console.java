package dev.joulebox.cli;

import dev.joulebox.python.PythonCompiler;
import dev.joulebox.sandbox.Streams;
import dev.joulebox.toolchain.GuestCompiler;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Map;

/**
 * All that a command takes from its process.
 *
 * @param guestStreams the same streams, for a guest to use
 */
record Console(PrintStream out, PrintStream err, Streams guestStreams, Map<String, String> environment) {
    GuestCompiler compiler() throws IOException {
        return GuestCompiler.provision(environment, err);
    }

    PythonCompiler python(GuestCompiler compiler) throws IOException {
        return new PythonCompiler(compiler, environment, err);
    }

    void complain(String message) {
        err.println("joulebox: " + message);
    }
}
