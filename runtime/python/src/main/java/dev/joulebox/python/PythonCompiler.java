package dev.joulebox.python;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.joulebox.golang.GoToolchain;
import dev.joulebox.policy.Arch;
import dev.joulebox.python.library.PythonLibrary;
import dev.joulebox.python.program.OpenImports;
import dev.joulebox.python.program.Translation;
import dev.joulebox.python.translate.Imports;
import dev.joulebox.toolchain.BuildOptions;
import dev.joulebox.toolchain.GoSource;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.GuestCompiler;
import dev.joulebox.toolchain.RejectedException;
import dev.joulebox.toolchain.RejectedException.Kind;
import java.io.IOException;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Builds a guest from Python: the confined translator writes Go, which is compiled as any other. Threads may share one.
 *
 * <p>A {@link RejectedException} is the program's fault, and an {@link IOException} is Joulebox's. A guest's {@code
 * sys.argv[0]} is its source's name, whatever it is launched with.
 */
public final class PythonCompiler {
    private final GuestCompiler go;
    private final PythonLibrary library;
    private final ConfinedTranslator translator;

    /** {@code progress} hears of the slow steps of a first use. */
    public PythonCompiler(GuestCompiler go, PrintStream progress) throws IOException {
        this.go = go;
        this.library = new PythonLibrary(go.toolchain());
        this.translator = new ConfinedTranslator(go, TranslatorImage.in(go.toolchain(), progress));
    }

    /** Puts the translator's classes, ready to map, in the prebuilt layer. They fit only this very Java. */
    public static void prebuildTranslator(GoToolchain go, PrintStream progress) throws IOException {
        TranslatorImage.prebuild(go, progress);
    }

    /** Gives the Go for a program and its own modules. */
    public String translate(PythonSource source) throws RejectedException, IOException {
        SortedMap<String, String> files = files(source);
        String main = Objects.requireNonNullElse(files.remove("main.go"), "");
        return main
                + files.entrySet().stream()
                        .map(file -> "\n// ---- " + file.getKey() + "\n\n" + file.getValue())
                        .collect(joining());
    }

    /** Tells what the program's policy may owe to the folders that it was given. */
    public OpenImports openImports(PythonSource source) throws RejectedException, IOException {
        return translator.translate(source).open().without(name -> library.has(Imports.root(name)));
    }

    private SortedMap<String, String> files(PythonSource source) throws RejectedException, IOException {
        Translation translation = translator.translate(source);
        var files = new TreeMap<>(translation.files());
        files.put("links.go", library.links(translation.outline()));
        return files;
    }

    /** {@code landlockAbi} is that of the kernel that the bundle is for, or 0 for none. */
    public Guest compile(PythonSource source, Arch arch, int landlockAbi, BuildOptions options)
            throws RejectedException, IOException {
        var files = new HashMap<>(Map.of("go.mod", "module program\n\ngo 1.26\n".getBytes(UTF_8)));
        files(source).forEach((name, text) -> files.put(name, text.getBytes(UTF_8)));
        GoSource translated = GoSource.of(files);
        try {
            return go.compile(translated, arch, landlockAbi, options.withSupport(library.support()));
        } catch (RejectedException e) {
            // What Go says of the translation would mean nothing to the program's author.
            switch (e.kind()) {
                case DENIED -> throw denied(source, e);
                case TOO_LARGE -> throw tooLarge(source);
                case REFUSED, DOES_NOT_COMPILE -> {}
            }
            throw new IOException(
                    source.name + " was translated wrongly. This is a fault in Joulebox: please report it.", e);
        }
    }

    private static RejectedException denied(PythonSource source, RejectedException inGo) {
        String lines = inGo.denied().stream()
                .flatMap(reason -> reason.feature().stream())
                .map(feature -> source.name + ": the program needs " + feature + ", which is denied")
                .collect(Collectors.joining("\n"));
        return new RejectedException(Kind.DENIED, lines, inGo.denied());
    }

    static RejectedException tooLarge(PythonSource source) {
        return new RejectedException(
                Kind.TOO_LARGE,
                source.name
                        + ": too large or too complex to build; split its longest function, or move its data to a file");
    }
}
