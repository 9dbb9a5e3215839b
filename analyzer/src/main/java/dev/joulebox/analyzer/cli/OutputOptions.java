package dev.joulebox.analyzer.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.corpus.CorpusException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a result goes. */
public final class OutputOptions {
    /** Writes a result; {@code colour} is true only for a terminal. */
    public interface Renderer {
        void write(PrintWriter out, boolean colour) throws IOException;
    }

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
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                writeTo(file, renderer);
            } else {
                replace(Files.exists(file) ? file.toRealPath() : file.toAbsolutePath(), renderer);
            }
        } catch (IOException e) {
            throw new IOException("cannot write " + file + ": " + CorpusException.describe(e), e);
        }
    }

    private static void replace(Path target, Renderer renderer) throws IOException {
        Path scratch = target.resolveSibling(".joulebox-" + UUID.randomUUID());
        if (!Files.isDirectory(target.resolveSibling(""))) {
            Files.createDirectories(target.resolveSibling(""));
        }
        try {
            writeTo(scratch, renderer);
            Files.move(scratch, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(scratch);
        }
    }

    private static void writeTo(Path target, Renderer renderer) throws IOException {
        try (Writer writer = new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(target), UTF_8))) {
            PrintWriter out = new PrintWriter(writer);
            renderer.write(out, false);
            if (out.checkError()) {
                throw new IOException("a write failed; the disk may be full");
            }
        }
    }
}
