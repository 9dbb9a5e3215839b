package dev.joulebox.python.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.golang.Digest;
import dev.joulebox.golang.EmbeddedSources;
import dev.joulebox.golang.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the library's modules: first those in Go, then ours in Python, then CPython's. */
final class LibrarySources {
    private static final String OURS = "dev/joulebox/python/";
    private static final String CPYTHON = "/META-INF/resources/libpython/";
    private static final Pattern REGISTRATION = Pattern.compile("\\bRegister\\(\"([\\w.]+)\"");
    private static final Pattern IMPORT = Pattern.compile("\\bpy\\.Import\\(\"([\\w.]+)\"");
    private static final Pattern MODULE_NAME = Pattern.compile("\\w{1,60}(\\.\\w{1,60}){0,7}");

    /** The modules that are written from the data of a dependency. They have no code. */
    static final Set<String> TABLES = Set.of(Charmaps.MODULE, Charsets.MODULE, "_lib2to3_grammars");

    /** {@code file} is the path below the library's root. */
    record Source(String file, String text) {}

    /** {@code imports} are the modules that its package imports with {@code py.Import}. */
    record Native(String folder, Set<String> imports) {}

    final EmbeddedSources go;
    final AnchoredEdits edits;
    final String conditions;
    /** Changes with any module's text. */
    final String hash;

    private final Map<String, byte[]> python;
    private final Map<String, Native> natives = new HashMap<>();
    private final Map<String, Optional<String>> files = new ConcurrentHashMap<>();

    LibrarySources() throws IOException {
        go = EmbeddedSources.at(LibrarySources.class, OURS + "support");
        EmbeddedSources ours = EmbeddedSources.at(LibrarySources.class, OURS + "lib");
        python = ours.files();
        edits = new AnchoredEdits(resource("edits.txt"));
        conditions = resource("conditions.txt");
        // This package has the edits, and the code that applies them and writes the tables of codecs.
        String makers =
                EmbeddedSources.at(LibrarySources.class, OURS + "library").sha256();
        // The file lists the hash of each of CPython's.
        hash = new Digest()
                .add(go.sha256(), ours.sha256(), makers, resource("/META-INF/resources/libpython.sha256"))
                .hex();
        var imports = new HashMap<String, Set<String>>();
        go.files().forEach((name, content) -> {
            if (name.endsWith(".go") && !name.startsWith("internal/")) {
                String folder = name.substring(0, name.lastIndexOf('/'));
                String text = new String(content, UTF_8);
                Set<String> imported = imports.computeIfAbsent(folder, key -> new TreeSet<>());
                matches(IMPORT, "py.Import(", text).forEach(imported::add);
                matches(REGISTRATION, "Register(", text)
                        .forEach(module -> natives.put(module, new Native(folder, imported)));
            }
        });
    }

    private static Stream<String> matches(Pattern pattern, String hint, String text) {
        return text.contains(hint) ? pattern.matcher(text).results().map(found -> found.group(1)) : Stream.empty();
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = LibrarySources.class.getResourceAsStream(name)) {
            if (in == null) {
                throw new SetupException("Python's library lacks " + name + ". Build Joulebox again.");
            }
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    Optional<Native> nativeOf(String module) {
        return Optional.ofNullable(natives.get(module));
    }

    /** The name of every module, in order. */
    Set<String> modules() throws IOException {
        Set<String> modules = new TreeSet<>(natives.keySet());
        modules.addAll(TABLES);
        EmbeddedSources theirs = EmbeddedSources.at(LibrarySources.class, CPYTHON.substring(1, CPYTHON.length() - 1));
        Stream.concat(python.keySet().stream(), theirs.files().keySet().stream())
                .map(file -> file.replaceFirst("(/__init__)?\\.py$", "").replace('/', '.'))
                .filter(this::has)
                .forEach(modules::add);
        return modules;
    }

    /** The name may come from a program. */
    boolean has(String module) {
        return natives.containsKey(module)
                || TABLES.contains(module)
                || fileOf(module).isPresent();
    }

    private Optional<String> fileOf(String module) {
        Optional<String> known = files.get(module);
        if (known != null) {
            return known;
        } else if (!MODULE_NAME.matcher(module).matches() || module.endsWith(".__init__")) {
            return Optional.empty();
        }
        int dot = module.lastIndexOf('.');
        if (dot > 0
                && fileOf(module.substring(0, dot))
                        .filter(file -> file.endsWith("/__init__.py"))
                        .isEmpty()) {
            return Optional.empty();
        }
        String path = module.replace('.', '/');
        List<String> candidates = List.of(path + "/__init__.py", path + ".py");
        Optional<String> found = candidates.stream()
                .filter(python::containsKey)
                .findFirst()
                .or(() -> candidates.stream()
                        .filter(file ->
                                !edits.leavesOut(module) && LibrarySources.class.getResource(CPYTHON + file) != null)
                        .findFirst());
        // Only what exists is remembered, since programs can ask for any number of names.
        found.ifPresent(file -> files.put(module, found));
        return found;
    }

    private String tables(String module) throws IOException {
        return switch (module) {
            case Charmaps.MODULE ->
                Charmaps.text(name ->
                        has("encodings." + name) ? read("encodings." + name).text() : "");
            case Charsets.MODULE -> Charsets.text();
            default ->
                "PYTHON = r'''%s'''\nPATTERNS = r'''%s'''\n"
                        .formatted(
                                resource(CPYTHON + "lib2to3/Grammar.txt"),
                                resource(CPYTHON + "lib2to3/PatternGrammar.txt"));
        };
    }

    /** Gives the text of a module that is written in Python. */
    Source read(String module) throws IOException {
        if (TABLES.contains(module)) {
            return new Source(module + ".py", tables(module));
        }
        String file = fileOf(module).orElseThrow(() -> new IOException("Python's library has no module " + module));
        byte[] ours = python.get(file);
        return new Source(file, ours != null ? new String(ours, UTF_8) : edits.apply(file, resource(CPYTHON + file)));
    }
}
