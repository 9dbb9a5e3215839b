package dev.joulebox.toolchain;

import dev.joulebox.golang.Digest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * A Go module that programs may import without bringing it, such as a translator's run-time library. Each of its
 * packages is compiled once, when a program first imports it.
 *
 * <p>It is trusted as the standard library is: it is built unconfined, and skips the API check. It must never
 * hold text that came from a program.
 *
 * @param contentHash any text that changes when what {@code content} writes does
 * @param core the packages that every program links, which a spare linker reads ahead
 */
public record SupportLibrary(String modulePath, String contentHash, List<String> core, Content content) {
    public SupportLibrary(String modulePath, String contentHash, Content content) {
        this(modulePath, contentHash, List.of("runtime"), content);
    }

    /** Writes the module, with its {@code go.mod} and at least some packages, into an empty folder. */
    @FunctionalInterface
    public interface Content {
        void writeTo(Path folder, Set<String> packages) throws IOException;
    }

    String sha256() {
        return new Digest().add(modulePath, contentHash).hex();
    }

    boolean has(String importPath) {
        return importPath.equals(modulePath) || importPath.startsWith(modulePath + "/");
    }
}
