package dev.joulebox.python.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.python.translate.source.SourceFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the files that a run of pytest or doctest may load. It reads the command line and the ini files loosely, and
 * errs towards too many. The runner then does the real discovery, and reports a file that is missing here as an error.
 */
final class TestSearch {
    private static final List<String> INI_FILES = List.of(
            "pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg");
    private static final List<String> NOT_ENTERED =
            List.of("*.egg", ".*", "_darcs", "build", "CVS", "dist", "node_modules", "venv", "{arch}");
    /** The word after one of these may be the option's value, and not a place to look for tests. */
    private static final Pattern MAY_TAKE_VALUE = Pattern.compile("--[^=]+|-\\w*[kmcpoWr]");

    private static final Pattern WORD = Pattern.compile("\"([^\"\n]*)\"|'([^'\n]*)'|([^\\s,\\[\\]\"']+)");
    /** A link to a folder above it would never end. */
    private static final int DEEPEST = 24;

    /** The test files and conftest.py files, whose asserts show their values. */
    final Set<String> testFiles = new HashSet<>();
    /** The text files that may hold doctest's examples. */
    final Set<String> textFiles = new TreeSet<>();
    /** The words of conditions.txt for the parts of the runner that this run needs. */
    final Set<String> needs = new TreeSet<>();

    private final SourceTree tree;
    private final ModuleSearch search;
    private final String directory;
    private final List<String> words = new ArrayList<>();
    private final Set<String> roots = new LinkedHashSet<>();
    private final StringBuilder settings = new StringBuilder();
    private final List<String> testPatterns = new ArrayList<>(List.of("test_*.py", "*_test.py"));
    private final List<String> textPatterns = new ArrayList<>(List.of("test*.txt"));
    private List<String> notEntered = NOT_ENTERED;

    TestSearch(SourceTree tree, ModuleSearch search, String directory) {
        this.tree = tree;
        this.search = search;
        this.directory = directory;
    }

    /** Whether the examples in docstrings are to run. */
    boolean runsDocstrings() {
        return words.contains("--doctest-modules");
    }

    /** For {@code python3 -m doctest}. */
    void findForDoctest(List<String> arguments) throws IOException {
        for (String path : existing(arguments)) {
            if (path.endsWith(".py")) {
                search.addToPath(SourceTree.parent(path));
                search.addFile(path);
            } else if (tree.isFile(path)) {
                textFiles.add(path);
            }
        }
    }

    /** For pytest. */
    void find(List<String> arguments) throws IOException {
        words.addAll(arguments);
        roots.add(directory);
        readSettings(directory);
        for (String path : existing(arguments)) {
            readSettings(path);
        }
        for (String file : existing(valuesOf("-c", "--config-file"))) {
            readIniFile(file);
        }
        words.addAll(setting("addopts"));
        valuesOf("-o", "--override-ini").forEach(each -> settings.append("\n" + each + "\n"));
        testPatterns.addAll(setting("python_files"));
        textPatterns.addAll(valuesOf("--doctest-glob"));
        notEntered = setting("norecursedirs").isEmpty() ? NOT_ENTERED : setting("norecursedirs");
        valuesOf("-p").forEach(search::add);
        for (String root : roots) {
            setting("pythonpath").forEach(folder -> search.addToPath(SourceTree.resolve(root, folder)));
        }
        for (String start : starts()) {
            if (tree.isFile(start)) {
                addFile(start, true);
            } else {
                walk(start, 0);
            }
        }
        if (runsDocstrings() || !textFiles.isEmpty()) {
            needs.add("pytest_examples");
        }
        if (Pattern.compile("asyncio[-_]mode").matcher(settings + " " + words).find()) {
            needs.add("asyncio");
        }
    }

    private List<String> existing(Collection<String> names) {
        return names.stream()
                .filter(name -> !name.isEmpty() && !name.startsWith("-"))
                .map(name -> SourceTree.resolve(directory, name.split("::", -1)[0]))
                .filter(path -> tree.isFile(path) || tree.isFolder(path))
                .toList();
    }

    private Set<String> starts() {
        var starts = new LinkedHashSet<>(existing(words));
        boolean namesAPlace = false;
        for (int i = 0; i < words.size(); i++) {
            boolean isValue = i > 0 && MAY_TAKE_VALUE.matcher(words.get(i - 1)).matches();
            namesAPlace |= !isValue && !existing(List.of(words.get(i))).isEmpty();
        }
        starts.removeAll(existing(valuesOf("--ignore", "--basetemp")));
        if (!namesAPlace) {
            List<String> configured = existing(setting("testpaths"));
            boolean isWhole = roots.size() == 1
                    && configured.size() == setting("testpaths").size();
            starts.addAll(isWhole && !configured.isEmpty() ? configured : List.of(directory));
        }
        return starts;
    }

    /** Takes {@code -o VALUE}, {@code -oVALUE} and {@code --option=VALUE}. */
    private List<String> valuesOf(String... options) {
        var values = new ArrayList<String>();
        for (String option : options) {
            String attached = option.startsWith("--") ? option + "=" : option;
            for (int i = 0; i < words.size(); i++) {
                if (words.get(i).equals(option) && i + 1 < words.size()) {
                    values.add(words.get(i + 1));
                } else if (words.get(i).startsWith(attached)) {
                    values.add(words.get(i).substring(attached.length()));
                }
            }
        }
        return values;
    }

    private void readSettings(String start) throws IOException {
        for (String folder : upFrom(start)) {
            for (String name : INI_FILES) {
                readIniFile(folder + "/" + name);
            }
        }
    }

    private void readIniFile(String file) throws IOException {
        String text = tree.isFile(file) ? new String(tree.read(file, SourceFile.MOST_BYTES), UTF_8) : "";
        if (text.contains("pytest") && settings.indexOf(text) < 0) {
            settings.append(text).append("\n[\n");
        }
        if (text.contains("pytest")) {
            roots.add(SourceTree.parent(file));
            needs.add(file.endsWith(".toml") ? "pytest_toml" : "pytest_ini");
        }
    }

    /** The words of a key's value, in any of the files, which runs up to the next key or section. */
    private List<String> setting(String key) {
        var found = new ArrayList<String>();
        var start = Pattern.compile("\\s*(?:[\\w.]+\\.)?" + key + "\\s*[=:](.*)");
        boolean isOpen = false;
        for (String line : settings.toString().lines().toList()) {
            Matcher first = start.matcher(line);
            isOpen = first.matches() || (isOpen && !line.matches("\\[.*|\\s*\\w[\\w.-]*\\s+=.*|\\w[\\w.-]*[=:].*"));
            String value = (first.matches() ? first.group(1) : line).replaceFirst("(^|\\s)[#;].*", "");
            if (isOpen) {
                addWords(value, found);
            }
        }
        return found;
    }

    /** A quoted string may be one path with a space in it, or several words. */
    private static void addWords(String text, List<String> found) {
        for (Matcher word = WORD.matcher(text); word.find(); ) {
            String quoted = word.group(1) != null ? word.group(1) : word.group(2);
            if (quoted == null || quoted.contains(" ")) {
                found.add(quoted == null ? word.group() : quoted);
            }
            if (quoted != null) {
                addWords(quoted, found);
            }
        }
    }

    private List<String> upFrom(String start) {
        var folders = new ArrayList<String>();
        for (String at = start; tree.shows(at) && !folders.contains(at); at = SourceTree.parent(at)) {
            folders.add(at);
        }
        return folders;
    }

    private void walk(String folder, int depth) throws IOException {
        addConftests(folder);
        for (String name : depth < DEEPEST ? tree.list(folder) : Set.<String>of()) {
            String path = SourceTree.resolve(folder, name);
            if (!name.endsWith("/")) {
                addFile(path, false);
            } else if (!matches(path, notEntered) && !tree.isFile(path + "/pyvenv.cfg")) {
                walk(path, depth + 1);
            }
        }
    }

    private void addFile(String file, boolean isNamed) throws IOException {
        if (!file.endsWith(".py")) {
            if ((isNamed && file.matches(".*\\.(txt|rst)")) || matches(file, textPatterns)) {
                textFiles.add(file);
                addConftests(SourceTree.parent(file));
            }
        } else if (isNamed || matches(file, testPatterns)) {
            addConftests(SourceTree.parent(file));
            testFiles.add(file);
            addModule(file);
        } else if (runsDocstrings()) {
            addModule(file);
        }
    }

    private void addConftests(String start) throws IOException {
        for (String folder : upFrom(start)) {
            String file = folder + "/conftest.py";
            if (tree.isFile(file) && testFiles.add(file)) {
                addModule(file);
            }
        }
    }

    /** A file is imported from the first folder above it that is no package. */
    private void addModule(String file) throws IOException {
        String folder = SourceTree.parent(file);
        search.addFile(file);
        while (tree.isFile(folder + "/__init__.py")) {
            search.addFile(folder + "/__init__.py");
            if (!folder.matches(".*/[\\p{L}_][\\p{L}\\p{N}_]*")) {
                break;
            }
            folder = SourceTree.parent(folder);
        }
        search.addToPath(folder);
    }

    /** As Python's fnmatch, against the name, or the end of the path for a pattern with a slash. */
    private static boolean matches(String path, List<String> patterns) {
        for (String pattern : patterns) {
            var regex = new StringBuilder(pattern.contains("/") ? "(.*/)?" : "");
            for (char c : pattern.replaceAll("\\[.+?]", "?").toCharArray()) {
                regex.append(c == '*' ? ".*" : c == '?' ? "." : Pattern.quote(String.valueOf(c)));
            }
            if ((pattern.contains("/") ? path : path.substring(path.lastIndexOf('/') + 1)).matches(regex.toString())) {
                return true;
            }
        }
        return false;
    }
}
