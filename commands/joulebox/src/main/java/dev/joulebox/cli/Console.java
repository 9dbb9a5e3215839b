package dev.joulebox.cli;

import dev.joulebox.python.Compilers;
import dev.joulebox.sandbox.Streams;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Map;

/**
 * All that a command takes from its process.
 *
 * @param guestStreams the same streams, for a guest to use
 */
record Console(PrintStream out, PrintStream err, Streams guestStreams, Map<String, String> environment) {
    Compilers compilers() throws IOException {
        return new Compilers(environment, err);
    }

    /** For a command's whole result, which must not be lost in silence. */
    void print(String text) throws IOException {
        out.print(text);
        if (out.checkError()) {
            throw new IOException("cannot write to standard output");
        }
    }

    void complain(String message) {
        err.println("joulebox: " + message);
    }
}
