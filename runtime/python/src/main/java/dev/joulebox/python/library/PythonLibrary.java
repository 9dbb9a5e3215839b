package dev.joulebox.python.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.golang.CacheFolders;
import dev.joulebox.golang.Digest;
import dev.joulebox.golang.EmbeddedSources;
import dev.joulebox.golang.Folders;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.golang.Pack;
import dev.joulebox.plumbing.AtomicFiles;
import dev.joulebox.python.translate.Outline;
import dev.joulebox.python.translate.Outline.Kind;
import dev.joulebox.python.translate.Unit;
import dev.joulebox.toolchain.SupportLibrary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Python's library as one Go module: the core, the native modules, and a package for each module that is written in
 * Python. A module is outlined when a program first reaches it, and translated when one first links it. Threads may share
 * one.
 */
public final class PythonLibrary {
    private static final String TRANSLATED = "lib/py";
    private static final int HASH_LENGTH = 64;

    /** The builtins, and the members of sys, that are in modules of their own. The core has the same tables. */
    private static final Map<String, Map<String, String>> LAZY_MEMBERS = Map.of(
            "builtins",
            Map.of(
                    "open", "_io",
                    "input", "_stdin",
                    "memoryview", "_memoryview",
                    "ExceptionGroup", "_groups",
                    "BaseExceptionGroup", "_groups"),
            "sys",
            Map.of(
                    "stdin",
                    "_stdin",
                    "__stdin__",
                    "_stdin",
                    "stdlib_module_names",
                    "_standard_names",
                    "getsizeof",
                    "_sizes"));

    private final LibrarySources sources = new LibrarySources();
    private final String translatorHash = translatorHash();
    private final Map<String, Outline> outlines = new ConcurrentHashMap<>();
    private final Path outlineFolder;
    private final Pack prebuiltOutlines;
    private final Path zones;

    /** Go's tree has the time zone database. */
    public PythonLibrary(GoToolchain go) throws IOException {
        zones = go.root().resolve("lib/time/zoneinfo.zip");
        outlineFolder = CacheFolders.ensureLeased(
                go.cache()
                        .resolve("python/outlines-"
                                + new Digest().add(translatorHash).key()),
                empty -> empty);
        prebuiltOutlines = new Pack(Pack.fileOf(go.prebuilt(), "python-outlines"), translatorHash);
    }

    /** The parser counts by its version, which is in the names of the notes that the build leaves as it unpacks it. */
    public static String translatorHash() throws IOException {
        return new Digest()
                .add(
                        EmbeddedSources.at(Unit.class, "dev/joulebox/python/translate")
                                .sha256(),
                        EmbeddedSources.at(Unit.class, "META-INF/unpacked").sha256())
                .hex();
    }

    public SupportLibrary support() {
        return new SupportLibrary(
                Unit.MODULE_PATH, sources.hash + translatorHash, List.of(Unit.MODULE_PATH + "/py"), this::write);
    }

    /** Gives a Go file of the main package, which imports all that a program can reach and says why. */
    public String links(Outline program) throws IOException {
        var imports = new TreeMap<String, String>();
        Reach.from(program, this, sources.conditions)
                .forEach((module, cause) -> imports.putIfAbsent(packageOf(module), cause));
        var go = new StringBuilder("// The library's modules that the program can reach.\n\npackage main\n\n");
        imports.forEach((path, cause) -> go.append("import _ \"" + path + "\" // " + cause + "\n"));
        return go.toString();
    }

    /**
     * Puts outlines in the prebuilt layer, and gives the packages to compile for it.
     *
     * @param all every module, and not only those of a program that prints
     */
    public Set<String> prebuild(boolean all) throws IOException {
        Collection<String> modules = all
                ? sources.modules()
                : Reach.from(
                                Unit.ofLibrary("hello", "hello.py", "print('hello')")
                                        .outline(),
                                this,
                                sources.conditions)
                        .keySet();
        var packages = new TreeSet<>(Set.of(Unit.MODULE_PATH + "/py"));
        var texts = new HashMap<String, AtomicFiles.Content>();
        for (String module : modules) {
            packages.add(packageOf(module));
            if (inGo(module).isEmpty()) {
                texts.put(
                        outlineName(module, sources.read(module)),
                        AtomicFiles.Content.of(outline(module).text()));
            }
        }
        if (!texts.keySet().stream()
                .allMatch(name -> prebuiltOutlines.read(name).isPresent())) {
            prebuiltOutlines.write(texts);
        }
        return packages;
    }

    private String packageOf(String module) {
        return Unit.MODULE_PATH + "/"
                + sources.nativeOf(module)
                        .map(LibrarySources.Native::folder)
                        .orElse(TRANSLATED + module.replace('.', '-'));
    }

    private Optional<LibrarySources.Native> inGo(String module) {
        return LibrarySources.TABLES.contains(module)
                ? Optional.of(new LibrarySources.Native("", Set.of()))
                : sources.nativeOf(module);
    }

    private static String outlineName(String module, LibrarySources.Source source) {
        return module + "-" + new Digest().add(source.file(), source.text()).key();
    }

    public boolean has(String module) {
        return sources.has(module);
    }

    Outline outline(String module) throws IOException {
        Outline outline = outlines.get(module);
        if (outline == null) {
            Optional<LibrarySources.Native> inGo = inGo(module);
            outline = inGo.isPresent() ? outline(module, inGo.get()) : outline(module, sources.read(module));
            outlines.put(module, outline);
        }
        return outline;
    }

    private static Outline outline(String module, LibrarySources.Native inGo) {
        var outline = new Outline();
        outline.part(Outline.BODY);
        for (String imported : inGo.imports()) {
            outline.add(Outline.BODY, Kind.IMPORT, imported);
        }
        LAZY_MEMBERS
                .getOrDefault(module, Map.of())
                .forEach((name, source) -> outline.add(name, Kind.ALIAS, source + ":" + name));
        return outline;
    }

    /** A cached outline starts with the hash of the rest, and is made again if that is wrong. */
    private Outline outline(String module, LibrarySources.Source source) throws IOException {
        String name = outlineName(module, source);
        Optional<byte[]> prebuilt = prebuiltOutlines.read(name);
        if (prebuilt.isPresent()) {
            return Outline.parse(new String(prebuilt.get(), UTF_8));
        }
        Path file = outlineFolder.resolve(name);
        if (Files.isRegularFile(file) && Files.isReadable(file)) {
            String saved = new String(Files.readAllBytes(file), UTF_8);
            String text = saved.substring(Math.min(HASH_LENGTH, saved.length()));
            if (saved.startsWith(Digest.of(text.getBytes(UTF_8)))) {
                return Outline.parse(text);
            }
            Folders.delete(file);
        }
        Outline outline = unit(module, source).outline();
        String text = outline.text();
        AtomicFiles.write(
                Files.createDirectories(outlineFolder).resolve(file.getFileName()),
                AtomicFiles.Kind.PLAIN,
                AtomicFiles.Content.of(Digest.of(text.getBytes(UTF_8)) + text));
        return outline;
    }

    private static Unit unit(String module, LibrarySources.Source source) {
        return Unit.ofLibrary(module, source.file(), source.text());
    }

    private void write(Path folder, Set<String> packages) throws IOException {
        sources.go.writeTo(folder);
        if (packages.contains(Unit.MODULE_PATH + "/native/zones")) {
            Files.copy(zones, folder.resolve("native/zones/data/zoneinfo.zip"));
        }
        String start = Unit.MODULE_PATH + "/" + TRANSLATED;
        for (String path : packages) {
            if (path.startsWith(start)) {
                String module = path.substring(start.length()).replace('-', '.');
                String go = Unit.header("module", List.of())
                        + unit(module, sources.read(module)).emit("");
                Files.writeString(
                        Files.createDirectories(folder.resolve(TRANSLATED + module.replace('.', '-')))
                                .resolve("module.go"),
                        go);
            }
        }
    }
}
