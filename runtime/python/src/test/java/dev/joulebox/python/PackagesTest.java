package dev.joulebox.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.golang.Folders;
import dev.joulebox.python.Guests.Output;
import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import dev.joulebox.toolchain.Guest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each {@code packages/use_NAME.py} must print what it prints on CPython, with Debian's package of that name beside it,
 * unchanged. A first line {@code # with: NAME...} adds others. {@code -Djoulebox.packages=REGEX} chooses some.
 */
@Tag("opt-in")
class PackagesTest {
    private static final Path SCRIPTS = Repository.root().resolve("runtime/python/src/test/packages");
    private static final Path INSTALLED = Path.of("/usr/lib/python3/dist-packages");
    private static final String WITH = "# with: ";

    static List<String> packages() throws IOException {
        return Folders.read(SCRIPTS).keySet().stream()
                .map(file -> file.replaceAll("^use_|\\.py$", ""))
                .filter(name -> name.matches(System.getProperty("joulebox.packages", ".*")))
                .toList();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("packages")
    void worksBesideAScript(String name, @TempDir Path folder) throws Exception {
        Path script = Files.copy(SCRIPTS.resolve("use_" + name + ".py"), folder.resolve("job.py"));
        String first = Files.readAllLines(script).get(0);
        String others = first.startsWith(WITH) ? " " + first.substring(WITH.length()) : "";
        for (String each : (name + others).split(" ", -1)) {
            install(each, folder);
        }
        Output expected = Guests.cpython(script, "");

        Guest guest = Guests.compile(PythonSource.of(script, Optional.of(folder), Map.of()));

        assertThat(expected.status()).as(expected.err()).isZero();
        assertThat(Guests.runIn(folder, guest, "")).isEqualTo(expected);
    }

    /** Copies a module or a package, with its metadata. */
    private static void install(String name, Path folder) throws IOException {
        List<Path> parts;
        try (Stream<Path> all = Files.isDirectory(INSTALLED) ? Files.list(INSTALLED) : Stream.empty()) {
            parts = all.filter(part -> part.getFileName().toString().matches("(?i)" + name + "(\\.py|s?-.*-info)?"))
                    .toList();
        }
        Needs.that(!parts.isEmpty(), "Debian's package of Python's " + name);
        for (Path part : parts) {
            Path copy = folder.resolve(part.getFileName());
            if (Files.isDirectory(part)) {
                Folders.write(copy, Folders.read(part));
            } else {
                Files.copy(part, copy);
            }
        }
    }
}
