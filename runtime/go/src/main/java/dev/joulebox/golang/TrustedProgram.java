package dev.joulebox.golang;

import dev.joulebox.golang.Checksums.Depth;
import dev.joulebox.golang.GoBuildCache.Compiled;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A Go command of Joulebox's own. It ships as source, and is built unconfined, once for each content, toolchain and
 * architecture, unless the prebuilt layer has it.
 *
 * @param owner a class in the jar that holds the sources
 * @param name the executable's name, and that of the module folder (with its {@code go.mod}) in the package of
 *     {@code owner}
 * @param edited a command of Go's, such as {@code cmd/link}, if that folder is an {@link Overlay} for it
 */
public record TrustedProgram(Class<?> owner, String name, Optional<String> edited) {
    private static final List<String> COMPILE = List.of("-trimpath", "-buildvcs=false");
    private static final List<String> LINK = List.of("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o");
    /** Its name in a pack, which no package can have. */
    private static final String EXECUTABLE = ".executable";

    public TrustedProgram(Class<?> owner, String name) {
        this(owner, name, Optional.empty());
    }

    /** Returns the static executable, which is alone in its folder. */
    public Path build(GoToolchain go, GoArch arch, PrintStream progress) throws IOException {
        return entry(go, arch, progress).checked(Depth.FULL).resolve(name);
    }

    /** The executable's folder, for a caller that lives long enough to look at it again. */
    public CacheEntry entry(GoToolchain go, GoArch arch, PrintStream progress) throws IOException {
        EmbeddedSources sources = EmbeddedSources.of(owner, name);
        // An edited command has to agree with the other tools of its tree, which a distribution may have changed.
        String content = edited.isEmpty()
                ? sources.sha256()
                : new Digest().add(sources.sha256(), go.root().toString()).hex();
        String key = String.join("-", name, go.version(), arch.goName(), content.substring(0, 32));
        return CacheEntry.leased(go.cache().resolve("programs").resolve(key), progress, scratch -> {
            Path output = Files.createDirectory(scratch.resolve("output"));
            Optional<byte[]> prebuilt = unpack(pack(go, arch, sources, progress));
            if (prebuilt.isPresent()) {
                Files.setPosixFilePermissions(
                        Files.write(output.resolve(name), prebuilt.get()),
                        PosixFilePermissions.fromString("rwxr-xr-x"));
            } else {
                progress.println("Building Joulebox's " + name + " (once)");
                compile(go, arch, sources, scratch.resolve("module"), output.resolve(name));
            }
            return output;
        });
    }

    /** Puts the executable in the prebuilt layer, unless it is there. */
    public void prebuild(GoToolchain go, GoArch arch, PrintStream progress) throws IOException {
        EmbeddedSources sources = EmbeddedSources.of(owner, name);
        GoPack pack = pack(go, arch, sources, progress);
        if (unpack(pack).isPresent()) {
            return;
        }
        progress.println("Building Joulebox's " + name);
        Path scratch = Files.createTempDirectory("joulebox-prebuild-");
        try {
            Path executable = scratch.resolve(name);
            Map<String, Compiled> packages =
                    new HashMap<>(compile(go, arch, sources, scratch.resolve("module"), executable));
            List<String> all = packages.keySet().stream().sorted().toList();
            packages.put(EXECUTABLE, new Compiled(executable, all));
            pack.write(packages, EXECUTABLE::equals);
        } finally {
            Folders.delete(scratch);
        }
    }

    private GoPack pack(GoToolchain go, GoArch arch, EmbeddedSources sources, PrintStream progress) {
        return new GoPack(go, arch, name, List.of(sources.sha256(), COMPILE.toString(), LINK.toString()), progress);
    }

    private static Optional<byte[]> unpack(GoPack pack) throws IOException {
        Optional<Map<String, Integer>> found = pack.find(List.of(EXECUTABLE));
        return found.isEmpty()
                ? Optional.empty()
                : pack.read(EXECUTABLE, Objects.requireNonNull(found.get().get(EXECUTABLE)));
    }

    private Map<String, Compiled> compile(
            GoToolchain go, GoArch arch, EmbeddedSources sources, Path module, Path executable) throws IOException {
        GoToolchain tree = go;
        if (edited.isPresent()) {
            Overlay.write(go, sources, module);
            tree = new GoToolchain(module, go.version(), go.cache(), go.prebuilt());
        } else {
            sources.writeTo(module);
        }
        List<String> compile = new ArrayList<>(COMPILE);
        compile.add(edited.orElse("."));
        Map<String, Compiled> packages = GoBuildCache.compile(tree, arch, module, compile);
        List<String> link = new ArrayList<>(LINK);
        link.addAll(List.of(executable.toString(), edited.orElse(".")));
        tree.run(arch, module, link);
        return packages;
    }
}
