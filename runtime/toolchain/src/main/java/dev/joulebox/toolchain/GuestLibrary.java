package dev.joulebox.toolchain;

import dev.joulebox.golang.CacheEntry;
import dev.joulebox.golang.CacheFolders;
import dev.joulebox.golang.Checksums;
import dev.joulebox.golang.Checksums.Depth;
import dev.joulebox.golang.Digest;
import dev.joulebox.golang.EmbeddedSources;
import dev.joulebox.golang.Folders;
import dev.joulebox.golang.GoArch;
import dev.joulebox.golang.GoBuildCache;
import dev.joulebox.golang.GoBuildCache.Compiled;
import dev.joulebox.golang.GoPack;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.golang.Overlay;
import dev.joulebox.golang.SetupException;
import dev.joulebox.golang.TrustedProgram;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Arch;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The tools and the compiled standard library that every build reads and none can write.
 *
 * <pre>
 * goroot/                        the overlay
 * tools/                         apicheck, compile, link; vet and cover once they are asked for
 * archives.sums                  the checksums of the compiled packages
 * archives/packages.txt          the standard library's packages
 * archives/godebugs.txt          its GODEBUG settings
 * archives/ARCH/PATH.a           a compiled package
 * archives/ARCH-SUPPORT/PATH.a   one of a support library
 * </pre>
 *
 * A package is unpacked from the prebuilt layer, or else compiled, when a program first imports it. Only its name comes from the program, and is checked. Its
 * archive is recorded together with those of all that it imports, so one that is recorded is ready to link.
 */
final class GuestLibrary {
    /** Part of the identity. Raise it when this class or {@link Overlay} would write something else. */
    private static final String LAYOUT = "2";

    static final String OVERLAY = "overlay";

    private static final String API_CHECK = "apicheck";
    static final String TEMPLATE_FILES = "internal/templatefiles/enable";
    private static final List<String> BUILD_FLAGS = List.of(
            "-trimpath",
            "-buildvcs=false",
            "-gcflags=all=-dwarf=false",
            // A wrapper that was inlined would leave no symbol for the policy to be derived from.
            "-gcflags=syscall=-dwarf=false -l",
            "-gcflags=internal/syscall/unix=-dwarf=false -l");

    private final GoToolchain go;
    private final PrintStream progress;
    private final EmbeddedSources overlay;
    private final String identity;
    private final Path folder;
    private final Checksums compiled;
    private final AtomicLong revisions = new AtomicLong();
    private @Nullable CacheEntry entry;

    GuestLibrary(GoToolchain go, PrintStream progress) throws IOException {
        this.go = go;
        this.progress = progress;
        overlay = EmbeddedSources.of(GuestLibrary.class, OVERLAY);
        String apiCheck = EmbeddedSources.of(GuestLibrary.class, API_CHECK).sha256();
        identity = new Digest()
                .add(LAYOUT, go.version(), go.root().toString(), GoArch.host().goName(), overlay.sha256(), apiCheck)
                .add(BUILD_FLAGS.toArray(String[]::new))
                .hex();
        folder = go.cache().resolve("library").resolve(go.version() + "-" + identity.substring(0, 32));
        compiled = new Checksums(archives(), folder.resolve("archives.sums"));
    }

    static GoArch goArch(Arch arch) {
        return arch == Arch.X86_64 ? GoArch.AMD64 : GoArch.ARM64;
    }

    /** The folder under {@link #archives} that holds the standard library, or else a support library. */
    static String archiveFolder(Arch arch, Optional<SupportLibrary> support) {
        return goArch(arch).goName()
                + support.map(library -> "-" + library.sha256().substring(0, 32))
                        .orElse("");
    }

    /** Changes with anything that could change a build's output. */
    String identity() {
        return identity;
    }

    /** Like {@link #archives}, it is there after {@link #checkTools}. */
    Path tools() {
        return folder.resolve("tools");
    }

    Path archives() {
        return folder.resolve("archives");
    }

    /** The guests' standard library, as a toolchain of its own. */
    GoToolchain overlaid() throws IOException {
        return new GoToolchain(entry().checked(Depth.FULL).resolve("goroot"), go.version(), go.cache(), go.prebuilt());
    }

    /** Makes or repairs what the confined tools read, but for the compiled packages. */
    void checkTools(Depth depth) throws IOException {
        entry().checked(depth, name -> !name.startsWith("goroot"));
    }

    /** Drops the compiled packages that are damaged, for {@link #ensure} to compile again. */
    void checkPackages(Depth depth, Arch arch, Optional<SupportLibrary> support) throws IOException {
        String standard = archiveFolder(arch, Optional.empty()) + "/";
        String own = archiveFolder(arch, support) + "/";
        Predicate<String> used = name -> name.startsWith(standard) || name.startsWith(own);
        if (!compiled.damaged(depth, used).isEmpty()) {
            locked(() -> drop(compiled.damaged(depth, used)));
        }
    }

    /** Grows whenever a part is found changed. */
    long changes() throws IOException {
        return entry().changes() + compiled.changes();
    }

    /** Grows with {@link #changes}, and also before packages are added. */
    long revision() throws IOException {
        return changes() + revisions.get();
    }

    /** Compiles whichever of these packages, and of the runtime, are missing or damaged. */
    void ensure(Arch arch, Collection<String> imports, Optional<SupportLibrary> support) throws IOException {
        checkTools(Depth.QUICK);
        if (support.isPresent()) {
            // A support library can be upgraded alone, so its folder has a lease of its own.
            CacheFolders.ensureLeased(archives().resolve(archiveFolder(arch, support)), empty -> {
                locked(this::forgetPruned);
                return empty;
            });
        }
        checkPackages(Depth.QUICK, arch, support);
        if (!missing(arch, imports, support).isEmpty()) {
            locked(() -> {
                Set<String> missing = missing(arch, imports, support);
                if (!missing.isEmpty() && !unpack(arch, missing, support)) {
                    build(arch, missing, support);
                }
            });
        }
    }

    /** Adds one of Go's tools that not every build needs. */
    void ensureTool(String name) throws IOException {
        CacheEntry tool = CacheEntry.leased(folder.resolve(name).resolve("tool"), progress, scratch -> {
            go.check(Depth.FULL, file -> true);
            copyTool(go.tool(name), scratch.resolve(name));
            return scratch;
        });
        addTool(tool.checked(Depth.FULL).resolve(name), name);
    }

    void addTool(Path executable, String name) throws IOException {
        adopt(executable, tools().resolve(name));
    }

    private void locked(CacheFolders.Action change) throws IOException {
        CacheFolders.locked(folder.resolve("compiling"), () -> {
            revisions.incrementAndGet();
            compiled.reload();
            change.run();
        });
    }

    /** The support libraries of earlier releases go with their leases, and their record must not outlive them. */
    private void forgetPruned() throws IOException {
        Set<String> kept = Set.of(Objects.requireNonNull(archives().toFile().list()));
        compiled.forget(name -> !kept.contains(name.substring(0, name.indexOf('/'))));
    }

    /** Any package may import a damaged one, so none stays recorded. The sound ones are only listed again. */
    private void drop(List<String> damaged) throws IOException {
        if (damaged.isEmpty()) {
            return;
        }
        CacheEntry.tell(progress, archives().resolve(damaged.get(0)));
        compiled.clear();
        for (String name : damaged) {
            Path archive = archives().resolve(name);
            if (Files.isRegularFile(archive, LinkOption.NOFOLLOW_LINKS) && Files.isWritable(archive)) {
                // Go's build cache may have the same file, and goes by its size.
                Files.write(archive, new byte[0]);
            }
            Folders.delete(archive);
        }
    }

    private Set<String> missing(Arch arch, Collection<String> imports, Optional<SupportLibrary> support) {
        Set<String> missing = new TreeSet<>(imports);
        missing.add("runtime");
        missing.removeIf(name -> compiled.has(archiveOf(name, arch, support)));
        return missing;
    }

    /** Where a package's archive lies under {@link #archives}. */
    static String archiveOf(String importPath, Arch arch, Optional<SupportLibrary> support) {
        return archiveFolder(arch, support.filter(library -> library.has(importPath))) + "/" + importPath + ".a";
    }

    List<String> standardPackages() throws IOException {
        checkTools(Depth.QUICK);
        return Files.readAllLines(archives().resolve("packages.txt"));
    }

    /** The prebuilt packages of a support library, or else of the standard library. */
    GoPack pack(Arch arch, Optional<SupportLibrary> support) {
        String name =
                support.map(library -> library.modulePath().replace('/', '-')).orElse("go-library");
        List<String> inputs = List.of(LAYOUT, overlay.sha256(), BUILD_FLAGS.toString(), archiveFolder(arch, support));
        return new GoPack(go, goArch(arch), name, inputs, progress);
    }

    /** Takes all of the packages from the prebuilt layer, or none. */
    private boolean unpack(Arch arch, Set<String> packages, Optional<SupportLibrary> support) throws IOException {
        GoPack standard = pack(arch, Optional.empty());
        GoPack own = pack(arch, support);
        Predicate<String> isOwn = name -> support.isPresent() && support.get().has(name);
        Map<String, Integer> needed = new HashMap<>();
        for (GoPack pack : List.of(standard, own)) {
            List<String> names = packages.stream()
                    .filter(pack.equals(own) ? isOwn : isOwn.negate())
                    .toList();
            Optional<Map<String, Integer>> found = names.isEmpty() ? Optional.of(Map.of()) : pack.find(names);
            if (found.isEmpty()) {
                return false;
            }
            needed.putAll(found.get());
        }
        List<String> names = new ArrayList<>();
        for (Map.Entry<String, Integer> each : needed.entrySet()) {
            String name = archiveOf(each.getKey(), arch, support);
            if (compiled.differs(name, each.getValue())) {
                return false; // The linker wants each package with the very imports that it was compiled against.
            } else if (!compiled.has(name)) {
                Optional<byte[]> archive =
                        (isOwn.test(each.getKey()) ? own : standard).read(each.getKey(), each.getValue());
                if (archive.isEmpty()) {
                    return false;
                }
                replace(archives().resolve(name), partial -> Files.write(partial, archive.get()));
                names.add(name);
            }
        }
        compiled.add(names);
        return true;
    }

    private void build(Arch arch, Set<String> packages, Optional<SupportLibrary> support) throws IOException {
        List<String> standard = standardPackages();
        for (String name : packages) {
            boolean supported = support.filter(library -> library.has(name)).isPresent() && !name.contains("...");
            if (!supported && !standard.contains(name) && !name.equals(TEMPLATE_FILES)) {
                throw new IOException(
                        "the API check asked for " + Text.printable(name) + ", which is not in the library");
            }
        }
        List<String> shown = packages.stream().limit(5).toList();
        progress.println("Compiling the guest library for " + arch + " (once): " + String.join(", ", shown)
                + (packages.size() > shown.size() ? " and " + (packages.size() - shown.size()) + " more" : ""));

        List<String> names = new ArrayList<>();
        for (Map.Entry<String, Compiled> each : compile(arch, packages, support).entrySet()) {
            String name = archiveOf(each.getKey(), arch, support);
            Path archive = each.getValue().archive();
            if (compiled.differs(name, Checksums.crc(new byte[0], archive))) {
                compiled.clear(); // Another build of this Go made the layer, and what came from there must not be mixed
                // in.
            }
            adopt(archive, archives().resolve(name));
            names.add(name);
        }
        compiled.add(names);
    }

    /** Has Go compile packages into its own cache. Gives those, and all that they import. */
    Map<String, Compiled> compile(Arch arch, Set<String> packages, Optional<SupportLibrary> support)
            throws IOException {
        List<String> arguments = new ArrayList<>(BUILD_FLAGS);
        arguments.addAll(packages);
        GoToolchain overlaid = overlaid();
        if (support.isEmpty()) {
            return GoBuildCache.compile(overlaid, goArch(arch), overlaid.root().resolve("src"), arguments);
        }
        // Go's cache does not depend on where a module lies.
        Path module = Files.createTempDirectory(folder, "module");
        try {
            support.get().content().writeTo(module, packages);
            return GoBuildCache.compile(overlaid, goArch(arch), module, arguments);
        } finally {
            Folders.delete(module);
        }
    }

    /** A hard link costs no space, and outlives the trimming of Go's build cache. */
    private static void adopt(Path source, Path target) throws IOException {
        if (Files.isRegularFile(target) && Files.isReadable(target) && Files.mismatch(source, target) < 0) {
            return;
        }
        replace(target, partial -> {
            try {
                return Files.createLink(partial, source);
            } catch (FileSystemException | UnsupportedOperationException e) {
                return Files.copy(source, partial);
            }
        });
    }

    private static void replace(Path target, CacheFolders.Maker maker) throws IOException {
        Path partial = Files.createDirectories(target.getParent()).resolve(UUID.randomUUID() + ".partial");
        try {
            Files.move(maker.make(partial), target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    /** A guest that is found in the cache needs none of this, and so does not hold it from being pruned. */
    private synchronized CacheEntry entry() throws IOException {
        if (entry == null) {
            entry = CacheEntry.leased(folder, progress, this::prepare);
        }
        return entry;
    }

    private Path prepare(Path scratch) throws IOException {
        go.check(Depth.FULL, name -> true);
        Overlay.write(go, overlay, scratch.resolve("goroot"));

        Path tools = Files.createDirectory(scratch.resolve("tools"));
        for (String name : List.of("compile", "link")) {
            copyTool(go.tool(name), tools.resolve(name));
        }
        Path apiCheck = new TrustedProgram(GuestLibrary.class, API_CHECK).build(go, GoArch.host(), progress);
        adopt(apiCheck, tools.resolve(API_CHECK));

        Path archives = Files.createDirectory(scratch.resolve("archives"));
        Path source = go.root().resolve("src");
        Files.writeString(archives.resolve("packages.txt"), go.run(GoArch.host(), source, List.of("list", "std")));
        Files.copy(source.resolve("internal/godebugs/table.go"), archives.resolve("godebugs.txt"));
        return scratch;
    }

    /** The sandbox has no dynamic loader, so a tool that a distribution linked dynamically is built again. */
    private void copyTool(Path tool, Path target) throws IOException {
        Arch host = Arch.host().orElseThrow(() -> new SetupException("guests are built on x86-64 and AArch64 only"));
        if (Files.isRegularFile(tool) && LinkedProgram.isStatic(Files.readAllBytes(tool), host)) {
            Files.copy(tool, target);
            return;
        }
        progress.println("Building a static copy of Go's " + tool.getFileName() + " (once)");
        List<String> arguments = List.of("build", "-trimpath", "-o", target.toString(), "cmd/" + tool.getFileName());
        go.run(GoArch.host(), go.root().resolve("src"), arguments);
    }
}
