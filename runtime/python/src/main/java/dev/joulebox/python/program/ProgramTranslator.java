package dev.joulebox.python.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.python.translate.Go;
import dev.joulebox.python.translate.Imports;
import dev.joulebox.python.translate.Outline;
import dev.joulebox.python.translate.Outline.Kind;
import dev.joulebox.python.translate.Survey;
import dev.joulebox.python.translate.Unit;
import dev.joulebox.python.translate.Unit.Role;
import dev.joulebox.python.translate.source.Refusal;
import dev.joulebox.python.translate.source.SourceFile;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Translates a program, with the modules that it brings, to a Go module. */
final class ProgramTranslator {
    /** A module with this many lines is a Go package of its own, which is compiled only when it changes. */
    private static final int LINES_OF_A_PACKAGE = 150;

    private static final int MOST_DATA_BYTES = 8 << 20;
    /** What a published module has, and a program's helper seldom. */
    private static final Pattern PUBLISHED = Pattern.compile("(?m)^__(version|all)__\\b");

    private static final Set<String> READ_DATA = Set.of("importlib.resources", "pkgutil.get_data");

    private final Request request;
    private final SourceTree tree;
    private final ModuleSearch search;
    private final TestRun tests;
    private final String home;
    private final List<Unit> units = new ArrayList<>();
    /** The message for each file that cannot be translated, which is raised if it is imported. */
    private final Map<String, String> broken = new TreeMap<>();

    private ProgramTranslator(Request request, SourceTree tree) {
        this.request = request;
        this.tree = tree;
        search = new ModuleSearch(tree, request, this::read);
        tests = new TestRun(request, tree, search, units);
        home = request.file().isEmpty() ? request.directory() : SourceTree.parent(request.file());
    }

    /** Throws a {@link Refusal} if the program's own code is wrong, or uses what is forbidden. */
    static Translation translate(Request request, SourceTree tree) throws IOException {
        return new ProgramTranslator(request, tree).translate();
    }

    private Translation translate() throws IOException {
        var outline = new Outline();
        if (request.runsModule()) {
            search.add(request.name());
            search.add(request.name() + ".__main__");
        } else {
            Unit script = Unit.ofProgram(Role.OWN, request.name(), Unit.SCRIPT, request.text());
            units.add(script);
            search.add(home + "/" + Unit.SCRIPT, "", script.survey);
        }
        if (request.runsModule() && request.name().equals("pydoc")) {
            addDocumented(outline);
        }
        tests.addTests();
        search.run();
        tests.addExamples();
        tests.finish(outline);
        if (request.runsModule() && !search.hasModule(Imports.root(request.name()))) {
            outline.add(Outline.BODY, Kind.RUN, request.name());
        }
        if (request.options().stream().anyMatch(option -> option.startsWith("W"))) {
            outline.add(Outline.BODY, Kind.IMPORT, "warnings");
            outline.add(Outline.BODY, Kind.NAME, "warnoptions");
        }
        if (request.options().contains("TZ")) {
            outline.add(Outline.BODY, Kind.NAME, "TZ");
        }
        boolean seesLifetimes = Unit.seeLifetimes(units);
        units.forEach(unit -> unit.keepsLocals = seesLifetimes);
        var files = new TreeMap<String, String>();
        var packages = new ArrayList<String>();
        var code = new StringBuilder();
        for (int i = 0; i < units.size(); i++) {
            Unit unit = units.get(i);
            unit.checkImports(search::hasModule);
            outline.addAll(unit.outline());
            try {
                if (unit.lines() < LINES_OF_A_PACKAGE || unit.path.equals(Unit.SCRIPT) || unit.path.isEmpty()) {
                    code.append(unit.emit("m" + i));
                } else {
                    // The name is the same from one run to the next, unless two paths have the same hash.
                    String folder = "m" + Integer.toHexString(unit.path.hashCode());
                    if (packages.contains("program/" + folder)) {
                        folder += "_" + i;
                    }
                    files.put(folder + "/module.go", Unit.header("module", List.of()) + unit.emit(""));
                    packages.add("program/" + folder);
                }
            } catch (Refusal refusal) {
                defer(refusal, unit.role, unit.path);
            }
        }
        files.put("main.go", Unit.header("main", packages) + main(seesLifetimes) + code);
        return new Translation(files, outline, search.openImports());
    }

    /** Links what the arguments of {@code python3 -m pydoc} name. */
    private void addDocumented(Outline outline) throws IOException {
        for (String argument : request.arguments()) {
            if (argument.equals("-w")) {
                outline.add(Outline.BODY, Kind.NAME, "pydoc_writes");
            } else if (Imports.isDotted(argument)) {
                search.addWithContents(argument);
                if (!search.hasModule(Imports.root(argument))) {
                    outline.add(Outline.BODY, Kind.IMPORT, argument);
                }
            } else if (argument.endsWith(".py")) {
                String file = SourceTree.resolve(request.directory(), argument);
                if (tree.isFile(file)) {
                    search.addFile(file);
                }
            }
        }
    }

    private Optional<Survey> read(String file, String module, boolean isCertain) throws IOException {
        Role role = Role.PACKAGE;
        try {
            byte[] text = tree.read(file, SourceFile.MOST_BYTES);
            boolean isMain = request.runsModule()
                    && (module.equals(request.name() + ".__main__")
                            || (module.equals(request.name()) && !file.endsWith("/__init__.py")));
            boolean isHelper = SourceTree.parent(file).equals(home)
                    && !module.contains(".")
                    && !file.endsWith("/__init__.py")
                    && !PUBLISHED.matcher(new String(text, UTF_8)).find();
            role = isMain || (isCertain && isHelper && !tests.isRunning()) ? Role.OWN : Role.PACKAGE;
            Unit unit = Unit.ofProgram(role, shown(file), file, text);
            units.add(unit);
            for (String executed : role == Role.PACKAGE ? unit.survey.executed : List.<String>of()) {
                addText(file, executed);
            }
            return Optional.of(unit.survey);
        } catch (Refusal refusal) {
            defer(refusal, role, file);
            return Optional.empty();
        }
    }

    /** Translates text for {@code exec} to find. Text that is not Python 3 is left for it to refuse. */
    private void addText(String file, String text) {
        try {
            Unit unit = Unit.ofProgram(Role.PACKAGE, "<string>", "", text.getBytes(UTF_8));
            units.add(unit);
            search.add(file, "", unit.survey);
        } catch (Refusal refusal) {
            defer(refusal, Role.PACKAGE, "");
        }
    }

    private void defer(Refusal refusal, Role role, String file) {
        if (role == Role.OWN) {
            throw refusal;
        } else if (!file.isEmpty()) {
            broken.put(file, String.valueOf(refusal.getMessage()));
        }
    }

    /** A file in or below the script's folder is shown as the script is. */
    private String shown(String file) {
        if (!SourceTree.isWithin(file, home)) {
            return file;
        }
        return request.name().substring(0, request.name().lastIndexOf('/') + 1) + file.substring(home.length() + 1);
    }

    private String main(boolean keepsLocals) throws IOException {
        var folders = new TreeMap<String, String>();
        search.searched.forEach((folder, found) -> {
            var entries = new TreeSet<>(found);
            if (search.isDynamic()) {
                tree.list(folder).stream()
                        .filter(name -> name.endsWith("/") || name.endsWith(".py"))
                        .filter(name -> !name.equals(".pytest_cache/"))
                        .forEach(entries::add);
            }
            folders.put(folder, Go.strings(entries));
        });
        // Without the runner's arguments, the same tests are the same guest.
        List<String> options = request.options().stream()
                .filter(each -> !each.startsWith(TestRun.ARGUMENT))
                .toList();
        var messages = new TreeMap<String, String>();
        broken.forEach((file, message) -> messages.put(file, Go.quote(message)));
        return "\nfunc main() {\n\tpy.Main(&py.Program{\n\t\tName: " + Go.quote(request.name())
                + ", File: " + Go.quote(request.file())
                + ", RunsModule: " + request.runsModule()
                + ", KeepsLocals: " + keepsLocals
                + ", Directory: " + Go.quote(request.directory())
                + ",\n\t\tPath: " + Go.strings(request.path())
                + ", Options: " + Go.strings(options)
                + ", Listed: " + search.isDynamic()
                + ",\n\t\tFolders: map[string][]string" + table(folders)
                + ",\n\t\tBroken: map[string]string" + table(messages)
                + ",\n\t\tData: map[string]string" + table(data())
                + ",\n\t})\n}\n";
    }

    private static String table(Map<String, String> entries) {
        var go = new StringJoiner(",\n\t\t\t", "{", "}");
        entries.forEach((key, value) -> go.add(Go.quote(key) + ": " + value));
        return go.toString();
    }

    /** The other files of the program's packages, if it has a way to ask for them. */
    private Map<String, String> data() throws IOException {
        var data = new TreeMap<String, String>();
        boolean isRead = units.stream()
                .anyMatch(unit -> !Collections.disjoint(unit.survey.members.keySet(), READ_DATA)
                        || unit.survey.imports.stream().anyMatch(wanted -> READ_DATA.contains(wanted.module())));
        var pending = new ArrayDeque<String>();
        for (String folder : isRead ? search.searched.keySet() : Set.<String>of()) {
            // Any folder can be imported as a namespace, and a script is not to read them all that way.
            if (Objects.requireNonNull(search.searched.get(folder)).contains("__init__.py")) {
                pending.add(folder);
            }
        }
        var seen = new HashSet<>(pending);
        for (int left = MOST_DATA_BYTES; !pending.isEmpty(); ) {
            String folder = pending.remove();
            for (String name : tree.list(folder)) {
                String path = SourceTree.resolve(folder, name);
                if (name.startsWith(".") || name.equals("__pycache__/") || name.endsWith(".py") || !seen.add(path)) {
                    continue;
                } else if (name.endsWith("/")) {
                    pending.add(path);
                    left -= path.length();
                } else {
                    byte[] content = tree.read(path, Math.max(left, 0));
                    left -= content.length + path.length();
                    data.put(path, Go.quote(content));
                }
                if (left < 0) {
                    throw new Refusal(shown(path) + ": the data files of the program's packages exceed 8 MiB;"
                            + " move the largest out of its package, and read it with open");
                }
            }
        }
        return data;
    }
}
