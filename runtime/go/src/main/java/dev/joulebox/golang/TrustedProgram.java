package dev.joulebox.golang;

import dev.joulebox.golang.Checksums.Depth;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A Go command of Joulebox's own. It ships as source, and is built unconfined, once for each content, toolchain and
 * architecture.
 *
 * @param owner a class in the jar that holds the sources
 * @param name the executable's name, and that of the module folder (with its {@code go.mod}) in the package of
 *     {@code owner}
 */
public record TrustedProgram(Class<?> owner, String name) {
    /** Returns the static executable, which is alone in its folder. */
    public Path build(GoToolchain go, GoArch arch, PrintStream progress) throws IOException {
        return entry(go, arch, progress).checked(Depth.FULL).resolve(name);
    }

    /** The executable's folder, for a caller that lives long enough to look at it again. */
    public CacheEntry entry(GoToolchain go, GoArch arch, PrintStream progress) throws IOException {
        EmbeddedSources sources = EmbeddedSources.of(owner, name);
        String key = String.join(
                "-", name, go.version(), arch.goName(), sources.sha256().substring(0, 32));
        return CacheEntry.leased(go.cache().resolve("programs").resolve(key), progress, scratch -> {
            progress.println("Building Joulebox's " + name + " (once)");
            Path module = scratch.resolve("module");
            Path output = Files.createDirectory(scratch.resolve("output"));
            sources.writeTo(module);
            String executable = output.resolve(name).toString();
            GoBuildCache.compile(go, arch, module, List.of("-trimpath", "-buildvcs=false", "."));
            go.run(arch, module, List.of("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", executable));
            return output;
        });
    }
}
