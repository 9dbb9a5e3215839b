package dev.joulebox.python;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.joulebox.python.Guests.Output;
import dev.joulebox.testing.Repository;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.RejectedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Each {@code cases/TOPIC/NAME.py} must print what CPython printed, which is in {@code NAME.out}. A name that starts
 * with an underscore is a module for the others. The cases of a topic share one guest, and each runs in a launch of its
 * own.
 *
 * <p>{@code -Djoulebox.update=true} writes the expected files that are missing from CPython 3.12, and {@code
 * -Djoulebox.topics=REGEX} chooses topics.
 */
class DifferentialTest {
    private static final Path CASES = Repository.root().resolve("runtime/python/src/test/cases");

    @TestFactory
    List<DynamicNode> printsWhatCPythonPrints() throws IOException {
        var topics = new ArrayList<DynamicNode>();
        for (Path topic : children(CASES, System.getProperty("joulebox.topics", ".*"))) {
            List<String> names = names(topic);
            var guest = new FutureTask<>(() -> Guests.compile(source(topic, names)));
            topics.add(dynamicContainer(
                    topic.getFileName().toString(),
                    names.stream().map(name -> dynamicTest(name, () -> check(topic, guest, name)))));
        }
        return topics;
    }

    /** One case in which lifetimes show would turn inline code off for its whole topic. */
    @Test
    void theCasesOfShortcutsRunInlineCode() throws IOException, RejectedException {
        Path topic = CASES.resolve("shortcuts");

        assertThat(Guests.PYTHON.translate(source(topic, names(topic))))
                .contains("py.ProductFits(", "py.Count(", "py.Walk(", ".Slot(");
    }

    private static void check(Path topic, FutureTask<Guest> guest, String name) throws Exception {
        Path expected = topic.resolve(name + ".out");
        if (Files.notExists(expected) && Boolean.getBoolean("joulebox.update")) {
            Output reference = Guests.cpython312(topic.resolve(name + ".py"));
            assertThat(reference.status()).as(reference.err()).isZero();
            Files.writeString(expected, reference.out());
        }
        guest.run();
        Output actual = Guests.run(guest.get(), "", name);

        assertThat(actual.status()).as("%s: %s", name, actual.err()).isZero();
        assertThat(actual.out()).as(name).isNotEmpty().isEqualTo(Files.readString(expected));
    }

    private static PythonSource source(Path topic, List<String> names) throws IOException {
        var modules = new HashMap<String, byte[]>();
        try (Stream<Path> all = Files.walk(topic)) {
            for (Path file : all.filter(path -> path.toString().endsWith(".py")).toList()) {
                modules.put(topic.relativize(file).toString(), Files.readAllBytes(file));
            }
        }
        String driver = "import runpy, sys\nif False:\n    import " + String.join(", ", names)
                + "\nrunpy.run_path(sys.argv.pop() + '.py', run_name='__main__')\n";
        return PythonSource.of("driver.py", driver.getBytes(UTF_8), modules);
    }

    private static List<String> names(Path topic) throws IOException {
        return children(topic, "[^_].*\\.py").stream()
                .map(file -> file.getFileName().toString().replace(".py", ""))
                .toList();
    }

    private static List<Path> children(Path folder, String pattern) throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            return all.filter(path -> path.getFileName().toString().matches(pattern))
                    .sorted()
                    .toList();
        }
    }
}
