package dev.joulebox.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.golang.CacheEntry;
import dev.joulebox.golang.Checksums.Depth;
import dev.joulebox.golang.Digest;
import dev.joulebox.golang.EmbeddedSources;
import dev.joulebox.golang.Folders;
import dev.joulebox.python.translate.LibraryTranslator;
import dev.joulebox.python.translate.Translator;
import dev.joulebox.toolchain.SupportLibrary;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/**
 * Python's library as one Go module: the core, the native modules, and the translations of those written in Python.
 * These are our own text, so they are translated unconfined, once.
 *
 * @param index says which packages a program needs, and what is refused
 */
record PythonLibrary(SupportLibrary support, String index) {
    private static final String INDEX = "index.txt";

    static String translatorHash() throws IOException {
        return EmbeddedSources.of(PythonLibrary.class, "translate").sha256();
    }

    private static String refusals() throws IOException {
        try (InputStream in = Objects.requireNonNull(PythonLibrary.class.getResourceAsStream("refusals.txt"))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    static PythonLibrary ensure(Path cache, PrintStream progress) throws IOException {
        EmbeddedSources go = EmbeddedSources.of(PythonLibrary.class, "support");
        EmbeddedSources python = EmbeddedSources.of(PythonLibrary.class, "lib");
        String content = go.sha256() + python.sha256() + translatorHash();
        CacheEntry entry = CacheEntry.leased(
                cache.resolve("library-" + new Digest().add(content).key()), progress, scratch -> {
                    progress.println("joulebox: translating Python's library (once)");
                    go.writeTo(scratch.resolve("go"));
                    python.writeTo(scratch.resolve("python"));
                    String index = LibraryTranslator.translate(scratch.resolve("python"), scratch.resolve("go"));
                    Files.writeString(scratch.resolve(INDEX), index);
                    Folders.delete(scratch.resolve("python"));
                    return scratch;
                });
        return new PythonLibrary(
                new SupportLibrary(
                        Translator.MODULE_PATH,
                        content,
                        folder -> Folders.write(
                                folder, Folders.read(entry.checked(Depth.FULL).resolve("go")))),
                Files.readString(entry.checked(Depth.FULL, INDEX::equals).resolve(INDEX)) + "\n" + refusals());
    }
}
