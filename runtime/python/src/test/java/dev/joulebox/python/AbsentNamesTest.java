package dev.joulebox.python;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.python.Guests.Output;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Imports every module of the machine's CPython 3.12 in a guest, and holds docs/python-absent.md to the result. */
@Tag("opt-in")
class AbsentNamesTest {
    private static final Path PAGE = Repository.root().resolve("docs/python-absent.md");
    private static final Path PROGRAM = Repository.root().resolve("runtime/python/src/test/programs/absent_names.py");

    @Test
    void areAllListed() throws Exception {
        String names = Guests.cpython312(PROGRAM).out();
        String imports = names.lines()
                .map(line -> "    import " + line.split(" ", -1)[0] + "\n")
                .collect(joining("", "def link():\n", "    open, input, memoryview, ExceptionGroup, sys.stdin\n"));
        // In a package, a forbidden module is not refused.
        Map<String, byte[]> modules = Map.of("everything/__init__.py", imports.getBytes(UTF_8));
        byte[] script = ("import everything\n" + Files.readString(PROGRAM)).getBytes(UTF_8);

        Output absent = Guests.run(Guests.compile(PythonSource.of("probe.py", script, modules)), names);

        Files.writeString(Repository.root().resolve("runtime/python/target/absent-names.txt"), absent.out());
        assertThat(absent.err()).isEmpty();
        assertThat(Files.readAllLines(PAGE).stream().filter(line -> line.matches("(\\| )?`.*")))
                .isNotEmpty()
                .containsExactlyElementsOf(absent.out().lines().toList());
    }
}
