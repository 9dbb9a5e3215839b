package dev.joulebox.python.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.python.translate.Outline;
import dev.joulebox.python.translate.Outline.Kind;
import dev.joulebox.python.translate.Survey;
import dev.joulebox.python.translate.Unit;
import dev.joulebox.python.translate.source.SourceFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a program needs beyond its imports if it runs pytest or doctest: the tests, and their examples translated. */
final class TestRun {
    /** Starts an option of the request that is a word of the runner's command line. */
    static final String ARGUMENT = "A";

    private static final Set<String> MAKE_SUITES = Set.of("DocTestSuite", "DocFileSuite");
    private static final Set<String> NAME_HELPERS = Set.of("pytest_plugins", "register_assert_rewrite");
    /** A test that has one of these fixtures as a parameter need not mention it again. */
    private static final List<String> FIXTURES_WITH_IMPORTS = List.of("caplog", "mocker");

    private final Request request;
    private final SourceTree tree;
    private final ModuleSearch search;
    private final TestSearch tests;
    private final List<Unit> units;
    private final Set<String> examples = new HashSet<>();
    private boolean runsPytest;
    private boolean runsDoctest;

    /** {@code units} is the program's, which grows as files are found. */
    TestRun(Request request, SourceTree tree, ModuleSearch search, List<Unit> units) {
        this.request = request;
        this.tree = tree;
        this.search = search;
        this.units = units;
        tests = new TestSearch(tree, search, request.directory());
    }

    /** A runner reports what is wrong with a module as the error of the tests that import it, and so none is refused. */
    boolean isRunning() {
        return runsPytest || runsDoctest;
    }

    /** Comes before the search for imports. */
    void addTests() throws IOException {
        List<String> arguments = request.arguments();
        if (request.runsModule()) {
            runsPytest = request.name().equals("pytest");
            runsDoctest = request.name().equals("doctest");
        } else if (units.get(0).survey.members.containsKey("pytest.main")) {
            runsPytest = true;
            arguments = argumentsIn(units.get(0).survey);
        }
        if (runsPytest) {
            tests.find(arguments);
        } else if (runsDoctest) {
            tests.findForDoctest(arguments);
        }
    }

    /** A script's call may pass any of its strings, its own file, or a folder that it works out. */
    private List<String> argumentsIn(Survey script) {
        var arguments = new ArrayList<>(script.strings);
        if (script.words.contains("__file__") && !request.file().isEmpty()) {
            arguments.addAll(List.of("", request.file()));
        }
        if (!Collections.disjoint(script.words, Set.of("argv", "dirname", "parent"))) {
            arguments.addAll(List.of("", ".", request.file().isEmpty() ? "." : SourceTree.parent(request.file())));
        }
        return arguments;
    }

    /** Comes after it. An example may import a module that has more. */
    void addExamples() throws IOException {
        boolean runsDocstrings = runsDoctest || tests.runsDocstrings();
        for (Unit unit : List.copyOf(units)) {
            if (callsDoctest(unit)) {
                runsDocstrings = true;
                addNamedTexts(unit);
            }
        }
        for (String file : tests.textFiles) {
            add(new String(tree.read(file, SourceFile.MOST_BYTES), UTF_8), file);
        }
        for (int done = 0; runsDocstrings && done < units.size(); search.run()) {
            for (; done < units.size(); done++) {
                Unit unit = units.get(done);
                for (String text : unit.survey.prompts) {
                    add(text, fileOf(unit));
                }
            }
        }
        if (!runsDocstrings && !examples.isEmpty()) {
            search.run();
        }
    }

    /** Many a module runs its examples only as a script, and an import of it should not have them translated. */
    private boolean callsDoctest(Unit unit) {
        boolean mayRun = unit.role == Unit.Role.OWN
                || unit.path.matches(".*/test[^/]*")
                || tests.testFiles.contains(unit.path)
                || !Collections.disjoint(unit.survey.words, MAKE_SUITES);
        return mayRun
                && unit.survey.imports.stream()
                        .anyMatch(wanted -> wanted.module().equals("doctest"));
    }

    private void addNamedTexts(Unit unit) {
        for (String name : unit.survey.strings) {
            for (String folder : List.of(SourceTree.parent(fileOf(unit)), request.directory())) {
                String file = SourceTree.resolve(folder, name);
                if (!name.endsWith(".py") && tree.isFile(file)) {
                    tests.textFiles.add(file);
                }
            }
        }
    }

    private String fileOf(Unit unit) {
        return unit.path.startsWith("/")
                ? unit.path
                : request.file().isEmpty() ? request.directory() + "/" + Unit.SCRIPT : request.file();
    }

    private void add(String text, String file) {
        for (String source : Examples.in(text.replace("\ufeff", ""))) {
            if (examples.add(source)) {
                Unit unit = Unit.ofExample(source);
                units.add(unit);
                search.add(file, "", unit.survey);
            }
        }
    }

    /** Marks the files whose asserts show their values, and says which parts of the runner to link. */
    void finish(Outline outline) {
        if (!runsPytest) {
            return;
        }
        List<String> helpers = units.stream()
                .filter(unit -> !Collections.disjoint(unit.survey.words, NAME_HELPERS))
                .flatMap(unit -> unit.survey.strings.stream())
                .map(name -> "/" + name.replace('.', '/') + ".py")
                .toList();
        for (Unit unit : units) {
            unit.explainsAsserts =
                    tests.testFiles.contains(unit.path) || helpers.stream().anyMatch(unit.path::endsWith);
            FIXTURES_WITH_IMPORTS.stream().filter(unit.text()::contains).forEach(tests.needs::add);
        }
        // The format of captured log records may show their times.
        tests.needs.add("created");
        tests.needs.forEach(word -> outline.add(Outline.BODY, Kind.NAME, word));
    }
}
