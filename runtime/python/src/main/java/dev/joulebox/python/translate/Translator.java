package dev.joulebox.python.translate;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Translates a program, with the modules of its own that it imports, to one Go file. */
public final class Translator {
    public static final String MODULE_PATH = "joulebox/python";
    static final String CORE = MODULE_PATH + "/py";

    /** CPython has loaded these before it looks beside the program, so a file there does not replace them. */
    private static final Set<String> PRELOADED = Set.of("abc", "builtins", "codecs", "io", "os", "sys", "time");

    private final Path folder;
    private final String shownFolder;
    private final LibraryIndex library;
    private final List<Unit> units = new ArrayList<>();
    private final Map<String, Boolean> isOwn = new HashMap<>();
    private final Set<String> fromLibrary = new HashSet<>();

    private Translator(Path folder, String shownFolder, LibraryIndex library) {
        this.folder = folder;
        this.shownFolder = shownFolder;
        this.library = library;
    }

    /**
     * Gives the Go for a program.
     *
     * @param name what messages, tracebacks and {@code sys.argv[0]} call the program
     * @param folder where its own modules are
     * @throws Refusal if it is wrong, or needs what Joulebox lacks
     */
    public static String translate(String name, byte[] program, Path folder, LibraryIndex library) throws IOException {
        try {
            return new Translator(folder, name.substring(0, name.lastIndexOf('/') + 1), library)
                    .program(SourceFile.decode("__main__", name, program));
        } catch (StackOverflowError e) {
            throw new Refusal(name + ": nested too deeply; split the deepest expression into several statements");
        }
    }

    /** Reads a source file, or enough of it to tell that it is too large. */
    public static byte[] read(Path file) throws IOException {
        // The JDK opens a socket pair when it first makes a channel, as Files would, and the translator may not.
        try (InputStream in = new FileInputStream(file.toFile())) {
            return in.readNBytes(SourceFile.MAX_BYTES + 1);
        }
    }

    static String header(String goPackage, Set<String> linked) {
        var out =
                new StringBuilder("// Translated from Python by Joulebox.\n\npackage " + goPackage + "\n\nimport (\n");
        linked.forEach(path -> out.append("\t_ \"" + path + "\"\n"));
        return out + "\t\"" + CORE + "\"\n)\n";
    }

    private String program(SourceFile main) throws IOException {
        add(main);
        var code = new StringBuilder();
        var words = new HashSet<String>();
        for (int i = 0; i < units.size(); i++) {
            Unit unit = units.get(i);
            for (Survey.Import wanted : unit.survey.imports) {
                if (!find(wanted.module()) && !wanted.optional()) {
                    throw library.refusals.missingModule(unit, wanted);
                }
            }
            for (Survey.Import member : unit.survey.members.values()) {
                if (!isOwn.getOrDefault(Imports.root(member.module()), false)) {
                    library.refusals.checkMember(unit, member);
                }
            }
            words.addAll(unit.survey.words);
            code.append(unit.emit(true));
        }
        return header("main", library.goPackages(fromLibrary, words)) + "\nfunc main() { py.Main(&" + units.get(0).name
                + ") }\n" + code;
    }

    private void add(SourceFile source) {
        isOwn.put(source.module(), true);
        units.add(new Unit(source, "m" + units.size(), library.refusals));
    }

    /** Finds a module and its parents, beside the program or in the library, and tells whether it exists. */
    private boolean find(String module) throws IOException {
        if (isOwn.containsKey(module)) {
            return true;
        }
        String parent = Imports.parent(module);
        if (!parent.isEmpty() && !find(parent)) {
            return false;
        }
        boolean mayBeOwn = parent.isEmpty() ? !PRELOADED.contains(module) : isOwn.getOrDefault(parent, false);
        String path = module.replace('.', '/');
        if (mayBeOwn && !isModulePath(module)) {
            return false;
        }
        for (String file : mayBeOwn ? List.of(path + "/__init__.py", path + ".py") : List.<String>of()) {
            if (Files.isRegularFile(folder.resolve(file))) {
                add(SourceFile.decode(module, shownFolder + file, read(folder.resolve(file))));
                return true;
            }
        }
        if (library.modules().contains(module)) {
            isOwn.put(module, false);
            fromLibrary.add(module);
        } else if (mayBeOwn && Files.isDirectory(folder.resolve(path))) {
            add(SourceFile.decode(module, shownFolder + path + "/__init__.py", new byte[0]));
        }
        return isOwn.containsKey(module);
    }

    /** A name that reaches {@code import_module} as a string can hold anything. */
    private static boolean isModulePath(String module) {
        return !module.isEmpty()
                && !module.startsWith(".")
                && !module.endsWith(".")
                && module.codePoints().allMatch(c -> c == '.' || c == '-' || c == '_' || Character.isLetterOrDigit(c));
    }
}
