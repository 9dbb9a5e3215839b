package dev.joulebox.sandbox;

import dev.joulebox.plumbing.Threads;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a program's standard streams lead. Whatever they are, the program itself sees what its bundle declares. */
public final class Streams {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final Redirect NOTHING = Redirect.from(new File("/dev/null"));

    private record Copied(InputStream in, OutputStream out, OutputStream err) {}

    private final Redirect input;
    private final @Nullable Copied copied;

    private Streams(Redirect input, @Nullable Copied copied) {
        this.input = input;
        this.copied = copied;
    }

    /** This process's own descriptors 0 to 2. */
    public static Streams inherit() {
        return new Streams(Redirect.INHERIT, null);
    }

    /**
     * Copies from and to Java streams, and closes none. One object for both outputs gets them in the order written. An
     * output that fails ends the program as SIGPIPE would.
     */
    public static Streams of(InputStream in, OutputStream out, OutputStream err) {
        return new Streams(Redirect.PIPE, new Copied(in, out, err));
    }

    /** As {@link #of}, with an empty input. */
    public static Streams to(OutputStream out, OutputStream err) {
        return of(InputStream.nullInputStream(), out, err).withoutInput();
    }

    /** Gives the program an empty input, and so takes nothing from the caller's. */
    public Streams withoutInput() {
        return new Streams(NOTHING, copied);
    }

    @SuppressWarnings("ReferenceEquality")
    void redirect(ProcessBuilder builder) {
        builder.redirectInput(input);
        if (copied == null) {
            builder.redirectOutput(Redirect.INHERIT).redirectError(Redirect.INHERIT);
        } else {
            builder.redirectErrorStream(copied.out() == copied.err());
        }
    }

    /** Returns the threads that must end before the output is whole. */
    List<Thread> connect(Process process) {
        Copied streams = copied;
        if (streams == null) {
            return List.of();
        }
        if (input.equals(Redirect.PIPE)) {
            Threads.start("stream", () -> copy(streams.in(), process.getOutputStream(), process.getOutputStream()));
        }
        return List.of(
                Threads.start("stream", () -> copy(process.getInputStream(), streams.out(), process.getInputStream())),
                Threads.start("stream", () -> copy(process.getErrorStream(), streams.err(), process.getErrorStream())));
    }

    private static void copy(InputStream from, OutputStream to, Closeable pipe) {
        try (pipe) {
            byte[] buffer = new byte[BUFFER_BYTES];
            for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
                to.write(buffer, 0, count);
                to.flush();
                if (to instanceof PrintStream printer && printer.checkError()) {
                    return;
                }
            }
        } catch (IOException ignored) {
            // Closing the pipe passes the failure on: the program sees the end of its input, or loses its reader.
        }
    }
}
