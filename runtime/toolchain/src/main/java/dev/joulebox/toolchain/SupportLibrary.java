package dev.joulebox.toolchain;

import dev.joulebox.golang.Digest;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A Go module that programs may import without bringing it, such as a translator's run-time library. Each of its
 * packages is compiled once, when a program first imports it.
 *
 * <p>It is trusted as the standard library is: it is built unconfined, and the gate does not read it. It must never
 * hold text that came from a program.
 */
public final class SupportLibrary {
    /** Writes the module, with its {@code go.mod}, into an empty folder. It is called once for each content. */
    @FunctionalInterface
    public interface Content {
        void writeTo(Path folder) throws IOException;
    }

    private final String modulePath;
    private final String sha256;
    private final Content content;

    private SupportLibrary(String modulePath, String contentHash, Content content) {
        this.modulePath = modulePath;
        this.sha256 = new Digest().add(modulePath, contentHash).hex();
        this.content = content;
    }

    /** {@code contentHash} is any text that changes when what {@code content} writes does. */
    public static SupportLibrary of(String modulePath, String contentHash, Content content) {
        return new SupportLibrary(modulePath, contentHash, content);
    }

    String modulePath() {
        return modulePath;
    }

    String sha256() {
        return sha256;
    }

    boolean has(String importPath) {
        return importPath.equals(modulePath) || importPath.startsWith(modulePath + "/");
    }

    void writeTo(Path folder) throws IOException {
        content.writeTo(folder);
    }
}
