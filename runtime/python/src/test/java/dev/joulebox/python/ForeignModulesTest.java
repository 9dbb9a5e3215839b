package dev.joulebox.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.python.Guests.Output;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real code that nobody here wrote: modules of the machine's CPython, translated as a program's own. */
class ForeignModulesTest {
    private static final Path PROGRAM = Repository.root().resolve("runtime/python/src/test/foreign/exercise.py");

    private static final List<String> FILES = List.of(
            "bisect.py",
            "colorsys.py",
            "configparser.py",
            "fractions.py",
            "getopt.py",
            "graphlib.py",
            "html/__init__.py",
            "html/entities.py",
            "html/parser.py",
            "_markupbase.py",
            "ipaddress.py",
            "quopri.py",
            "shlex.py",
            "textwrap.py",
            "tomllib/__init__.py",
            "tomllib/_parser.py",
            "tomllib/_re.py",
            "tomllib/_types.py",
            "urllib/__init__.py",
            "urllib/parse.py");

    @Test
    void giveWhatTheyGiveOnCPython(@TempDir Path scratch) throws Exception {
        Path locate = Files.writeString(
                scratch.resolve("locate.py"), "import sysconfig\nprint(sysconfig.get_path('stdlib'))\n");
        Path library = Path.of(Guests.cpython(locate, "").out().strip());
        var modules = new HashMap<String, byte[]>();
        for (String file : FILES) {
            modules.put(file, Files.readAllBytes(library.resolve(file)));
        }
        Output expected = Guests.cpython(PROGRAM, "");

        Output actual =
                Guests.run(Guests.compile(PythonSource.of("exercise.py", Files.readAllBytes(PROGRAM), modules)), "");

        assertThat(expected.status()).as(expected.err()).isZero();
        assertThat(actual).isEqualTo(expected);
    }
}
