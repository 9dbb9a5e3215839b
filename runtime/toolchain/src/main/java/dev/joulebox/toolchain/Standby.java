package dev.joulebox.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.joulebox.golang.CacheEntry;
import dev.joulebox.golang.Checksums.Depth;
import dev.joulebox.golang.GoArch;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.golang.SetupException;
import dev.joulebox.golang.TrustedProgram;
import dev.joulebox.policy.Arch;
import java.io.IOException;
import java.io.PrintStream;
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
public final class Standby {
    public static final TrustedProgram PROGRAM = new TrustedProgram(Standby.class, "standby", Optional.of("cmd/link"));

    /** With what they import, these are the larger part of most programs. */
    private static final List<String> USUAL_PACKAGES = List.of("runtime", "fmt", "bufio", "encoding/json", "testing");

    private final GoToolchain go;
    private final GuestLibrary library;
    private final PrintStream progress;
    private volatile @Nullable CacheEntry installed;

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
        CacheEntry known = installed;
        if (known == null) {
            known = PROGRAM.entry(go, GoArch.host(), progress);
            String name;
            try {
                name = install(known, Depth.FULL);
            } catch (SetupException e) {
                progress.println("Builds will be slower, since no sandbox can be made ahead: " + e.getMessage());
                throw e;
            }
            installed = known;
            return name;
        }
        return install(known, Depth.QUICK);
    }

    /** Reads it in full, if it has been used, and repairs it. */
    void check() throws IOException {
        CacheEntry known = installed;
        if (known != null) {
            install(known, Depth.FULL);
        }
    }

    /** Grows whenever it is found changed. */
    long changes() {
        CacheEntry known = installed;
        return known == null ? 0 : known.changes();
    }

    /** It has its entry's name, since the library's identity does not cover it. */
    private String install(CacheEntry entry, Depth depth) throws IOException {
        Path folder = entry.checked(depth);
        String name = String.valueOf(folder.getFileName());
        library.addTool(folder.resolve(PROGRAM.name()), name);
        return name;
    }
}
