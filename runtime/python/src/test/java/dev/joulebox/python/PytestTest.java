package dev.joulebox.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.golang.Folders;
import dev.joulebox.python.Guests.Output;
import dev.joulebox.python.PythonSource.Invocation;
import dev.joulebox.python.PythonSource.Shown;
import dev.joulebox.testing.Needs;
import dev.joulebox.toolchain.Guest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Our runner against Debian's pytest, on a project in which many tests fail on purpose. */
class PytestTest {
    private static final Path PROJECT = Path.of("src/test/projects/shop").toAbsolutePath();
    /** By the arguments that the translator saw. To build one takes far longer than to run it. */
    private static final Map<String, Guest> GUESTS = new HashMap<>();

    @TempDir
    Path home;

    @BeforeEach
    void copyProject() throws IOException {
        Folders.write(home, Folders.read(PROJECT));
    }

    /** Arguments are separated by spaces, and a tilde is a space within one. */
    private static List<String> words(String line) {
        return line.isEmpty()
                ? List.of()
                : List.of(line.split(" ", -1)).stream()
                        .map(word -> word.replace('~', ' '))
                        .toList();
    }

    private Output ours(String translatedFor, String arguments) throws Exception {
        if (!GUESTS.containsKey(translatedFor)) {
            var options = new ArrayList<>(List.of("m", "P"));
            words(translatedFor).forEach(word -> options.add("A" + word));
            var how = new Invocation(Guest.HOME, List.of(new Shown(PROJECT, Guest.HOME)), Map.of(), options);
            GUESTS.put(translatedFor, Guests.compile(PythonSource.of("pytest", "", new byte[0], Map.of(), how)));
        }
        return Guests.runIn(
                home, GUESTS.get(translatedFor), "", words(arguments).toArray(String[]::new));
    }

    private static Output debians(Path scratch, String arguments) throws Exception {
        Folders.write(scratch, Folders.read(PROJECT));
        var command = new ArrayList<>(List.of(Needs.program("pytest-3").toString()));
        command.addAll(words(arguments));
        var builder = new ProcessBuilder(command)
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .redirectOutput(scratch.resolve("out").toFile());
        builder.environment().clear();
        builder.environment().putAll(Map.of("PYTHONUTF8", "1", "PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1"));
        int status = builder.start().waitFor();
        return new Output(status, Files.readString(scratch.resolve("out")), "");
    }

    /** Each test's outcome in order, the counts of the last line, and the exit status. */
    private static List<String> verdicts(Output run) {
        var verdicts = new ArrayList<String>();
        for (String line : run.out().lines().toList()) {
            if (line.matches("(PASSED|FAILED|ERROR|XFAIL|XPASS) \\S+\\.(py|txt).*|\\S+\\.py::\\S+\\[.*]")) {
                verdicts.add(
                        line.replaceFirst(" - .*|(?<=^XPASS \\S{1,99}) .*", "").strip());
            } else if (line.matches(".* in [\\d.]+s[ =]*")) {
                verdicts.add(line.replaceAll("^=+ | in [\\d.]+s.*", ""));
            }
        }
        verdicts.add("exit " + run.status());
        return verdicts;
    }

    @ParameterizedTest(name = "pytest {1}")
    @CsvSource(
            delimiter = '|',
            value = {
                "'' | -rA | 1",
                "'' | -q -rA --runslow --size=3 --runxfail -W error:shown | 1",
                "'' | -xq tests/test_fixtures.py | 1",
                "'' | -rA -k (Group~or~slow)~and~not~one~and~not~deep -m web tests/test_marks.py | 0",
                "'' | -rA tests/test_fixtures.py::test_indirect[1] tests/unit/test_cases.py::Cases::test_passes | 0",
                "'' | --co -q --ignore=tests/unit --deselect tests/test_marks.py::test_ids | 0",
                "'' | -m not~web tests/test_marks.py | 5",
                "'' | tests/test_fixtures.py::test_absent | 4",
                "'' | --cov=shop | 4",
                "wrong | wrong | 2",
                "wrong | wrong -rA --continue-on-collection-errors | 1",
                "--doctest-modules src | --doctest-modules src -rA | 1",
            })
    void agreesWithPytest(String translatedFor, String arguments, int status, @TempDir Path scratch) throws Exception {
        Output ours = ours(translatedFor, arguments);
        assertThat(verdicts(ours)).as(ours.err()).isEqualTo(verdicts(debians(scratch, arguments)));
        assertThat(ours.status()).isEqualTo(status);
    }

    @Test
    void showsTheValuesOfAFailedAssert() throws Exception {
        assertThat(ours("", "tests/check_asserts.py").out())
                .contains(
                        """
                    def test_attribute():
                        cart = Cart([1])
                >       assert len(cart.items) > 1, "too few"
                E       AssertionError: too few
                E       assert 1 > 1
                E        +  where 1 = len([1])
                E        +    where [1] = Cart(items=[1]).items

                tests/check_asserts.py:12: AssertionError
                """,
                        "E       assert 3 < 2\n",
                        "assert (1 == 2 or not 2 or (1 and None))",
                        "{'a': 1} != {'a': 2}");
    }

    @Test
    void runsAgainWhatFailedAndWritesAReport() throws Exception {
        ours("", "tests/check_asserts.py");
        assertThat(verdicts(ours("", "tests/check_asserts.py --lf --junitxml=report.xml")))
                .endsWith("15 failed, 1 deselected", "exit 1");
        assertThat(home.resolve("report.xml")).content().contains("failures=\"15\"", "name=\"test_call\"");
    }

    @Test
    void aTestFileThatWasNotTranslatedIsAnError() throws Exception {
        Files.writeString(home.resolve("tests/test_late.py"), "def test_late(): pass\n");
        assertThat(verdicts(ours("", "-k late")))
                .contains("ERROR tests/test_late.py")
                .endsWith("exit 2");
    }

    @ParameterizedTest
    @CsvSource({"-n auto, -n", "-p xdist, xdist", "-o timeout=5, timeout", "--pdb, --pdb"})
    void refusesWhatItDoesNotSupport(String arguments, String named) throws Exception {
        Output run = ours("", arguments);
        assertThat(run.status()).isEqualTo(4);
        assertThat(run.err()).startsWith("ERROR: ").contains(named);
    }

    @Test
    void neverEmptiesTheProjectAsItsTemporaryFolder() throws Exception {
        assertThat(ours("", "--basetemp=. -k test_files").out()).contains("--basetemp is emptied");
        assertThat(home.resolve("pyproject.toml")).exists();
    }

    @Test
    void runsAsyncTestsAndMockerAndFailsWhatItCannotRun() throws Exception {
        assertThat(verdicts(ours("plugins", "plugins")))
                .containsExactly(
                        "FAILED plugins/test_plugins.py::test_fails_after_waiting",
                        "FAILED plugins/test_plugins.py::test_unmarked",
                        "FAILED plugins/test_plugins.py::test_process",
                        "ERROR plugins/test_plugins.py::test_condition_in_a_string",
                        "3 failed, 4 passed, 1 error",
                        "exit 1");
    }
}
