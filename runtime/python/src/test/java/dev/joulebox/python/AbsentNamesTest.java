package dev.joulebox.python;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.python.Guests.Output;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual lists exactly the public names that the library's modules lack. */
class AbsentNamesTest {
    private static final Path PAGE = Repository.root().resolve("docs/python-absent.md");

    /** Adds CPython's names to each row. The constants of four modules are too many, and vary with its build. */
    private static final String REFERENCE = """
            import importlib, sys
            for module, *listed in map(str.split, sys.stdin):
                found = importlib.import_module(module)
                names = getattr(found, "__all__", None) or [n for n in dir(found) if type(getattr(found, n)) is not type(sys)]
                names = [n for n in names if n[0] != "_" and not (n.isupper() and module in ("errno", "os", "stat", "time"))]
                print(module, *sorted({*names, *listed}))
            """;

    private static final String PROBE = """
            import sys
            for module, *names in map(str.split, sys.stdin):
                print(f"| `{module}` |", *[n for n in names if not hasattr(sys.modules[module], n)], "|")
            """;

    @Test
    void areAllListed(@TempDir Path scratch) throws Exception {
        List<String> rows = Files.readAllLines(PAGE).stream()
                .filter(line -> line.startsWith("| `"))
                .toList();
        String listed = rows.stream().map(row -> row.replaceAll("[|`]", "")).collect(joining("\n"));
        String imports = rows.stream()
                .map(row -> "import " + row.split("`", -1)[1] + "\n")
                .collect(joining());
        Output names = Guests.cpython(Files.writeString(scratch.resolve("reference.py"), REFERENCE), listed);

        Output absent = Guests.run(Guests.compile(Guests.source(imports + PROBE)), names.out());

        assertThat(names.err() + absent.err()).isEmpty();
        assertThat(absent.out().lines()).isNotEmpty().containsExactlyElementsOf(rows);
    }
}
