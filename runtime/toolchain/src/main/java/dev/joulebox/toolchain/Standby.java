package dev.joulebox.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.joulebox.golang.CacheEntry;
import dev.joulebox.golang.Checksums.Depth;
import dev.joulebox.golang.Digest;
import dev.joulebox.golang.EmbeddedSources;
import dev.joulebox.golang.GoArch;
import dev.joulebox.golang.GoBuildCache;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.golang.SetupException;
import dev.joulebox.policy.Arch;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The program that waits in a spare sandbox: Go's linker, with the edits in {@code standby/}. It reads the library
 * ahead, and then links to the very bytes that the stock linker would, or makes way for another tool.
 */
final class Standby {
    static final String NAME = "standby";

    /** With what they import, these are the larger part of most programs. */
    private static final List<String> USUAL_PACKAGES = List.of("runtime", "fmt", "bufio", "encoding/json", "testing");

    private final GoToolchain go;
    private final GuestLibrary library;
    private final PrintStream progress;
    private volatile @Nullable Installed installed;

    private record Installed(CacheEntry entry, String tool) {}

    Standby(GoToolchain go, GuestLibrary library, PrintStream progress) {
        this.go = go;
        this.library = library;
        this.progress = progress;
    }

    /** The arguments with which it reads ahead what programs with this support library usually link. */
    static List<String> readingAhead(Arch arch, Optional<SupportLibrary> support) {
        List<String> arguments = new ArrayList<>(List.of(String.join(":", Build.libraryFolders(arch, support))));
        arguments.addAll(support.map(SupportLibrary::core).orElse(USUAL_PACKAGES));
        return arguments;
    }

    /** A command, as it takes one on standard input. */
    static byte[] command(String tool, List<String> arguments) throws IOException {
        if (arguments.stream().anyMatch(word -> word.contains("\0"))) {
            throw new IOException("cannot run the confined " + tool + ": an argument holds a NUL character");
        }
        return Stream.concat(Stream.of(tool), arguments.stream())
                .collect(joining("\0", "", "\0"))
                .getBytes(UTF_8);
    }

    /** Puts it among the library's tools, after building it if need be, and returns its name there. */
    String install() throws IOException {
        Installed known = installed;
        if (known == null) {
            EmbeddedSources sources = EmbeddedSources.of(Standby.class, NAME);
            String tool = NAME + "-"
                    + new Digest().add(library.identity(), sources.sha256()).key();
            Path folder = go.cache().resolve("programs").resolve(tool);
            known = new Installed(CacheEntry.leased(folder, progress, scratch -> build(sources, scratch)), tool);
            install(known, Depth.FULL);
            installed = known;
        } else {
            install(known, Depth.QUICK);
        }
        return known.tool();
    }

    /** Reads it in full, if it has been used, and repairs it. */
    void check() throws IOException {
        Installed known = installed;
        if (known != null) {
            install(known, Depth.FULL);
        }
    }

    /** Grows whenever it is found changed. */
    long changes() {
        Installed known = installed;
        return known == null ? 0 : known.entry().changes();
    }

    private void install(Installed known, Depth depth) throws IOException {
        library.addTool(known.entry().checked(depth).resolve(NAME), known.tool());
    }

    private Path build(EmbeddedSources sources, Path scratch) throws IOException {
        progress.println("Building Joulebox's standby linker, in the background (once)");
        Path root = scratch.resolve("goroot");
        Path output = Files.createDirectory(scratch.resolve("output"));
        String executable = output.resolve(NAME).toString();
        try {
            Overlay.write(go, sources, root);
            GoToolchain edited = new GoToolchain(root, go.version(), go.cache());
            Path module = root.resolve("src");
            GoBuildCache.compile(edited, GoArch.host(), module, List.of("-trimpath", "cmd/link"));
            edited.run(
                    GoArch.host(),
                    module,
                    List.of("build", "-trimpath", "-ldflags=-s -w", "-o", executable, "cmd/link"));
        } catch (SetupException e) {
            progress.println("Builds will be slower, without the standby linker: " + e.getMessage());
            throw e;
        }
        return output;
    }
}
