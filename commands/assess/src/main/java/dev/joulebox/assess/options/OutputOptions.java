package dev.joulebox.assess.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.plumbing.AtomicFiles;
import dev.joulebox.plumbing.Inert;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a result goes. */
public final class OutputOptions {
    /** Writes a result; {@code colour} is true only for a terminal. */
    public interface Renderer {
        void write(PrintWriter out, boolean colour) throws IOException;
    }

    @Written
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the result to this file instead of standard output.")
    private @Nullable Path file;

    boolean isFile() {
        return file != null && !file.toString().equals("-");
    }

    /** A file is replaced whole or not at all. */
    public void write(Invocation invocation, Renderer renderer) throws IOException {
        if (file == null || !isFile()) {
            renderer.write(invocation.out(), invocation.usesColour());
            return;
        }
        if (Files.isDirectory(file)) {
            throw new UsageException("--output " + file + ": this is a folder, and a file is needed");
        }
        AtomicFiles.write(file, AtomicFiles.Kind.PLAIN, bytes -> {
            WatchedOutput watched = new WatchedOutput(bytes);
            PrintWriter out = new PrintWriter(Inert.TEXT.writer(new OutputStreamWriter(watched, UTF_8)));
            renderer.write(out, false);
            out.flush();
            if (watched.failure().isPresent()) {
                throw watched.failure().get();
            }
        });
    }
}
