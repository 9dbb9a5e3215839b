package dev.joulebox.python.program;

import dev.joulebox.python.translate.Imports;
import dev.joulebox.python.translate.Survey;
import dev.joulebox.python.translate.source.Refusal;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Finds every file that a program may import. It does not work out what {@code sys.path} will be: it links a module
 * from each folder that could be on it, and the guest chooses among them as CPython would. The guest is told which
 * folders were searched, so that an import fails, and never takes another module, if the path holds any other.
 */
final class ModuleSearch {
    /** Code with one of these words may put a folder on a path. */
    private static final Set<String> EDIT_PATH = Set.of("addsitedir", "syspath_prepend", "__path__");

    private static final Set<String> LOAD_FILE = Set.of("spec_from_file_location", "SourceFileLoader", "run_path");
    private static final Set<String> LIST_MODULES = Set.of("iter_modules", "walk_packages");
    /** These take a module's name in a string, and import it. */
    private static final Set<String> TAKE_NAMES = Set.of(
            "patch",
            "dictConfig",
            "resolve_name",
            "find_spec",
            "files",
            "get_data",
            "loadTestsFromName",
            "loadTestsFromNames",
            "monkeypatch",
            "pytest_plugins",
            "DocTestSuite");

    /** More modules than this in one module's strings are a table, of which a program needs those that it names. */
    private static final int MOST_NAMED_MODULES = 24;

    private static final int MOST_FILES = 2_000;

    /** Reads and parses a file that was found. It gives nothing for one that cannot be parsed. */
    interface Reader {
        Optional<Survey> read(String file, String module, boolean isCertain) throws IOException;
    }

    private record Found(String file, String module, Survey survey) {}

    /** The entries of each searched folder that an import looked for and found. */
    final SortedMap<String, SortedSet<String>> searched = new TreeMap<>();

    private final SourceTree tree;
    private final Request request;
    private final Reader reader;
    private final Set<String> path = new LinkedHashSet<>();
    private final Set<String> files = new HashSet<>();
    private final List<Found> modules = new ArrayList<>();
    private final Set<String> names = new LinkedHashSet<>();

    private final Set<String> loadersOfParts = new HashSet<>();
    private boolean isDynamic;
    private boolean editsPath;

    ModuleSearch(SourceTree tree, Request request, Reader reader) {
        this.tree = tree;
        this.request = request;
        this.reader = reader;
        request.path().forEach(entry -> addToPath(SourceTree.resolve(request.directory(), entry)));
    }

    /** Whether the guest may ask for what no import statement names, and so needs each folder's whole listing. */
    boolean isDynamic() {
        return isDynamic;
    }

    /** Adds code that is not found by an import. {@code file} may lie in a folder and not exist. */
    void add(String file, String module, Survey survey) {
        modules.add(new Found(file, module, survey));
    }

    /** Adds a module that is imported by no statement. */
    void add(String module) {
        names.add(module);
    }

    /** Adds a file that a test runner finds. */
    void addFile(String file) throws IOException {
        isDynamic = true;
        String folder = SourceTree.parent(file);
        link(folder, file.substring(file.lastIndexOf('/') + 1), "", false);
    }

    /** Adds the module that a dotted name lies in or names, and a package's own modules. */
    void addWithContents(String name) throws IOException {
        isDynamic = true;
        for (String folder : find(path, "", name, false)) {
            linkAll(folder, name, false);
        }
    }

    boolean hasModule(String name) {
        return path.stream()
                .anyMatch(folder -> files.contains(folder + "/" + name + ".py")
                        || files.contains(folder + "/" + name + "/__init__.py"));
    }

    /** Each round may find a module that edits the path, after which all imports are looked for again. */
    void run() throws IOException {
        for (int folders = -1; folders != path.size(); ) {
            folders = path.size();
            loadersOfParts.clear();
            for (String name : names) {
                find(path, "", name, true);
            }
            for (int i = 0; i < modules.size(); i++) {
                follow(modules.get(i));
            }
        }
    }

    /** What {@link #run} did not find, which includes the library's modules. */
    OpenImports openImports() {
        var open = new OpenImports(new TreeSet<>(), new TreeSet<>(), editsPath);
        for (Found from : modules) {
            for (Survey.Import wanted : from.survey.imports) {
                if (wanted.level() == 0) {
                    missingPart(wanted.module())
                            .ifPresent((wanted.optional() ? open.optional() : open.required())::add);
                }
            }
        }
        return open;
    }

    /** A module or a package settles all that is below it. A namespace may have portions in other folders. */
    private Optional<String> missingPart(String dotted) {
        String module = "";
        for (String name : dotted.split("\\.", -1)) {
            if (!Imports.isDotted(name)) {
                break;
            }
            module = module.isEmpty() ? name : module + "." + name;
            String below = "/" + module.replace('.', '/');
            if (hasModule(below.substring(1))) {
                break;
            } else if (path.stream().noneMatch(folder -> tree.isFolder(folder + below))) {
                return Optional.of(module);
            }
        }
        return Optional.empty();
    }

    void addToPath(String folder) {
        if (tree.shows(folder)) {
            path.add(folder);
            entries(folder);
        }
    }

    private Set<String> entries(String folder) {
        return searched.computeIfAbsent(folder, key -> new TreeSet<>());
    }

    private void follow(Found from) throws IOException {
        Survey survey = from.survey;
        boolean loadsFiles = !Collections.disjoint(survey.words, LOAD_FILE);
        // Without a script, the path starts with the working directory, whichever that is.
        boolean movesPath = survey.words.contains("chdir") && request.path().contains("");
        if (loadsFiles
                || movesPath
                || survey.members.containsKey("sys.path")
                || !Collections.disjoint(survey.words, EDIT_PATH)) {
            widenPath(from, loadsFiles);
        }
        for (Survey.Import wanted : survey.imports) {
            List<String> folders = find(from, wanted.level(), wanted.module().replaceFirst("\\.?\\*$", ""), true);
            // A star imports the submodules that the package's __all__ names.
            for (String folder : wanted.module().endsWith("*") ? folders : List.<String>of()) {
                for (Found other : List.copyOf(modules)) {
                    if (other.file.equals(folder + "/__init__.py")) {
                        byStrings(other, List.of(folder), other.module);
                    }
                }
            }
        }
        if (!survey.computedImports.isEmpty() || !Collections.disjoint(survey.words, TAKE_NAMES)) {
            isDynamic |= !survey.computedImports.isEmpty() || survey.words.contains("find_spec");
            byStrings(from, List.copyOf(path), "");
        }
        if (!survey.computedImports.isEmpty()) {
            namedByTheScript(from);
        }
        for (String start : survey.computedImports) {
            byStart(from, start);
        }
        if (!Collections.disjoint(survey.words, LIST_MODULES)) {
            isDynamic = true;
            listed(from);
        }
    }

    /** The folders above the module and the working directory, and those below them that its strings name. */
    private void widenPath(Found from, boolean loadsFiles) throws IOException {
        isDynamic = true;
        editsPath = true;
        Set<String> named = components(from.survey);
        named.addAll(components(modules.get(0).survey));
        var starts = new LinkedHashSet<>(request.mounts());
        for (String start : List.of(SourceTree.parent(from.file), request.directory())) {
            for (String folder = start; tree.shows(folder); folder = SourceTree.parent(folder)) {
                starts.add(folder);
            }
        }
        var pending = new ArrayDeque<>(starts);
        while (!pending.isEmpty() && starts.size() < MOST_FILES) {
            String folder = pending.remove();
            addToPath(folder);
            for (String name : named) {
                String child = folder + "/" + name;
                if (tree.list(folder).contains(name + "/") && starts.add(child)) {
                    pending.add(child);
                } else if (loadsFiles
                        && name.endsWith(".py")
                        && tree.list(folder).contains(name)) {
                    link(folder, name, "", false);
                }
            }
            boolean takesAny = from.survey.computedImports.contains("")
                    || (loadsFiles && named.stream().noneMatch(name -> name.matches("[^*]+\\.py")));
            if (takesAny
                    && !tree.isFile(folder + "/__init__.py")
                    && named.contains(folder.substring(folder.lastIndexOf('/') + 1))) {
                linkAll(folder, "", false);
            }
        }
    }

    private static Set<String> components(Survey survey) {
        var names = new TreeSet<String>();
        survey.strings.forEach(text -> names.addAll(List.of(text.split("[/:]", -1))));
        names.removeAll(List.of("", ".", ".."));
        return names;
    }

    private void byStrings(Found from, List<String> folders, String parent) throws IOException {
        List<String> named = from.survey.strings.stream()
                .map(text -> text.replace(':', '.'))
                .filter(text -> Imports.isDotted(text) && !text.startsWith("__main__"))
                .filter(text -> folders.stream().anyMatch(folder -> exists(folder, Imports.root(text))))
                .toList();
        for (String name : named) {
            String last = name.substring(name.lastIndexOf('.') + 1);
            Survey main = modules.get(0).survey;
            if (!parent.isEmpty()
                    || named.size() <= MOST_NAMED_MODULES
                    || main.words.contains(last)
                    || main.strings.contains(last)) {
                find(folders, parent, name, false);
            }
        }
    }

    /** A package that loads parts of itself by name may load any whose name is a string of the script's. */
    private void namedByTheScript(Found from) throws IOException {
        String top = Imports.root(from.module);
        if (top.isEmpty() || !loadersOfParts.add(top)) {
            return;
        }
        var wanted = new HashSet<String>();
        for (Found each : modules) {
            if (!tree.isFile(SourceTree.parent(each.file) + "/__init__.py")) {
                each.survey.strings.forEach(text -> wanted.addAll(List.of(text.split("[.:]", -1))));
            }
        }
        for (String folder : find(path, "", top, false)) {
            linkNamed(folder, top, wanted);
        }
    }

    private void linkNamed(String folder, String parent, Set<String> wanted) throws IOException {
        for (String entry : tree.list(folder)) {
            String name = entry.replaceFirst("(\\.py|/)$", "");
            if (wanted.contains(name) && !name.equals("__main__")) {
                find(path, "", parent + "." + name, false);
            }
            if (files.contains(folder + "/" + entry + "__init__.py")) {
                linkNamed(folder + "/" + name, parent + "." + name, wanted);
            }
        }
    }

    /** A name such as {@code "plugins." + name} may be any module of that package. */
    private void byStart(Found from, String start) throws IOException {
        String name = start.replaceFirst("^\\.+", "");
        int level = start.length() - name.length();
        String parent = Imports.parent(name);
        if (level > 0 && from.module.isEmpty()) {
            listed(from);
        } else if (level > 0 || !parent.isEmpty()) {
            for (String folder : find(from, level, parent, false)) {
                linkAll(folder, level == 0 ? parent : "", false);
            }
        } else if (from.file.endsWith("/__init__.py")) {
            byStrings(from, List.of(SourceTree.parent(from.file)), from.module);
        }
    }

    /** Links all of the module's own package, and of those that it imports or names. */
    private void listed(Found from) throws IOException {
        if (tree.isFile(SourceTree.parent(from.file) + "/__init__.py")) {
            linkAll(SourceTree.parent(from.file), "", true);
        }
        var wanted = new ArrayList<>(from.survey.strings);
        from.survey.imports.stream().filter(each -> each.level() == 0).forEach(each -> wanted.add(each.module()));
        for (String name : wanted) {
            for (String folder : name.isEmpty() ? List.<String>of() : find(path, "", name, false)) {
                linkAll(folder, name, true);
            }
        }
    }

    private void linkAll(String folder, String parent, boolean deep) throws IOException {
        for (String entry : tree.list(folder)) {
            String name = entry.replaceFirst("(\\.py|/)$", "");
            String module = parent.isEmpty() ? "" : parent + "." + name;
            if (entry.endsWith(".py") && !name.equals("__main__")) {
                link(folder, entry, module, false);
            } else if (entry.endsWith("/") && tree.isFile(folder + "/" + entry + "__init__.py")) {
                entries(folder).add(entry);
                link(folder + "/" + name, "__init__.py", module, false);
                if (deep) {
                    linkAll(folder + "/" + name, module, true);
                }
            }
        }
    }

    private List<String> find(Found from, int level, String name, boolean isCertain) throws IOException {
        if (level == 0) {
            return find(path, "", name, isCertain);
        }
        String folder = from.file;
        String parent = from.file.endsWith("/__init__.py") ? from.module + ".__init__" : from.module;
        for (int i = 0; i < level; i++) {
            folder = SourceTree.parent(folder);
            parent = Imports.parent(parent);
        }
        // A namespace package may have other portions.
        var folders = new LinkedHashSet<>(parent.isEmpty() ? List.of() : find(path, "", parent, false));
        folders.add(folder);
        return find(folders, parent, name, isCertain);
    }

    private boolean exists(String folder, String name) {
        return tree.isFile(folder + "/" + name + ".py") || tree.isFolder(folder + "/" + name);
    }

    /** Links a module and its parents from each of some folders, and gives its own folders if it is a package. */
    private List<String> find(Collection<String> starts, String parent, String dotted, boolean isCertain)
            throws IOException {
        List<String> folders = List.copyOf(starts);
        if (dotted.isEmpty() || !Imports.isDotted(dotted)) {
            return dotted.isEmpty() ? folders : List.of();
        }
        String module = parent;
        for (String name : dotted.split("\\.", -1)) {
            module = module.isEmpty() ? name : module + "." + name;
            var inner = new ArrayList<String>();
            for (String folder : folders) {
                String child = folder + "/" + name;
                if (tree.isFile(child + "/__init__.py")) {
                    link(child, "__init__.py", module, isCertain);
                } else if (tree.isFile(child + ".py")) {
                    link(folder, name + ".py", module, isCertain);
                    continue;
                } else if (!tree.isFolder(child)) {
                    continue;
                }
                entries(folder).add(name + "/");
                entries(child);
                inner.add(child);
            }
            folders = inner;
        }
        return folders;
    }

    private void link(String folder, String name, String module, boolean isCertain) throws IOException {
        String file = folder + "/" + name;
        entries(folder).add(name);
        if (files.add(file)) {
            if (files.size() > MOST_FILES) {
                throw new Refusal(request.name() + ": the program imports more than 2,000 files");
            }
            reader.read(file, module, isCertain).ifPresent(survey -> add(file, module, survey));
        }
    }
}
