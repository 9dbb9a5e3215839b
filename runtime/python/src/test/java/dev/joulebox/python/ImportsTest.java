package dev.joulebox.python;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.golang.Folders;
import dev.joulebox.python.Guests.Output;
import dev.joulebox.toolchain.Guest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which file an import finds, for projects as people lay them out. */
class ImportsTest {
    @TempDir
    Path project;

    private void write(String... namesAndTexts) throws IOException {
        for (int i = 0; i < namesAndTexts.length; i += 2) {
            Folders.write(project, Map.of(namesAndTexts[i], namesAndTexts[i + 1].getBytes(UTF_8)));
        }
    }

    private Output run(String script, Map<String, String> environment, String... arguments) throws Exception {
        PythonSource source = PythonSource.of(project.resolve(script), Optional.of(project), environment);
        return Guests.run(Guests.compile(source), "", arguments);
    }

    @Test
    void followsThePathAsCPythonDoes() throws Exception {
        write(
                "tests/helper.py", "WHERE = 'beside'",
                "tests/early.py", "WHERE = 'beside'",
                "lib/helper.py", "WHERE = 'lib'",
                "lib/early.py", "WHERE = 'lib'",
                "late/string.py", "WHERE = 'late'",
                "late/only.py", "WHERE = 'late'",
                "src/app/__init__.py", "from .core import VALUE\n__all__ = ['VALUE', 'extra']",
                "src/app/core.py", "from . import extra\nVALUE = __name__",
                "src/app/extra.py", "",
                "src/app/plugins/a.py", "NAME = 'a'",
                "src/app/plugins/b.py", "NAME = 'b'",
                "src/space/one.py", "",
                "lib/space/two.py", "from . import one",
                "tools/odd-name.py", "count = 0\ndef bump():\n    global count\n    count += 1\n    yield count",
                "tests/job.py", """
                import importlib.util, os, sys
                import early
                root = os.path.dirname(os.path.dirname(__file__))
                sys.path[:0] = [os.path.join(root, name) for name in ("lib", "src", "nowhere")]
                sys.path.append(root + "/late")
                import helper, only, string, space.two
                from app import *
                print(early.WHERE, helper.WHERE, only.WHERE, string.digits, VALUE, extra.__name__, space.one.__name__)
                print([importlib.import_module(f"app.plugins.{name}").NAME for name in "ab"])
                print(importlib.util.find_spec("no_such_module"), helper.__spec__.name, len(space.__path__))
                def load():
                    spec = importlib.util.spec_from_file_location("odd", root + "/tools/odd-name.py")
                    module = importlib.util.module_from_spec(spec)
                    spec.loader.exec_module(module)
                    return module
                first, second = load(), load()
                print(*first.bump(), *first.bump(), *second.bump(), first.count)
                """);
        Output expected = Guests.cpython(project.resolve("tests/job.py"), "");

        assertThat(expected.out()).startsWith("beside lib late 0123456789");
        assertThat(run("tests/job.py", Map.of())).isEqualTo(expected);
    }

    @Test
    void aPathThatCannotBeFollowedIsAnErrorAndNeverAnotherModule(@TempDir Path outside) throws Exception {
        Files.writeString(outside.resolve("shared.py"), "WHERE = 'outside'");
        write("helper.py", "", "chosen/helper.py", "", "job.py", """
                import sys, shared
                print(shared.WHERE)
                sys.path.insert(0, sys.argv[1])
                import helper
                """);

        Output output = run("job.py", Map.of("PYTHONPATH", outside.toString()), "chosen");

        assertThat(output.out()).isEqualTo("outside\n");
        assertThat(output.err()).contains("ImportError: cannot import 'helper': the search path has 'chosen'");
    }

    @Test
    void aScriptCannotImportFromAboveItsFolderThoughItIsRunFromThere() throws Exception {
        Path service = Files.createTempDirectory(Path.of("target"), "service");
        Folders.write(
                service,
                Map.of(
                        "settings.py", "KEY = 'secret'".getBytes(UTF_8),
                        "uploads/settings.py", "KEY = 'beside'".getBytes(UTF_8),
                        "uploads/job.py", """
                        import os, sys
                        sys.path.insert(0, os.path.dirname(os.path.dirname(__file__)))
                        import settings
                        print(settings.KEY)
                        """.getBytes(UTF_8)));

        Output output = Guests.run(
                Guests.compile(PythonSource.of(service.resolve("uploads/job.py"), Optional.empty(), Map.of())), "");

        assertThat(output.out()).isEmpty();
        assertThat(output.err()).contains("ImportError: cannot import 'settings'", "PYTHONPATH");
    }

    @Test
    void whatIsMissingOrForbiddenInAPackageRaisesWhenItIsReached() throws Exception {
        write(
                "pkg/__init__.py", "try:\n    from . import fast\nexcept ImportError:\n    fast = None",
                "pkg/fast.py", "import _native_speedups",
                "pkg/old.py", "print 'a'",
                "pkg/risky.py", "exec('def made(): return 7')\ndef calculate(text): return eval(text)",
                "job.py", """
                import pkg.risky
                def never_called():
                    import numpy
                print(pkg.fast, pkg.risky.made())
                for attempt in (lambda: pkg.risky.calculate("1"), lambda: __import__("pkg.old")):
                    try:
                        attempt()
                    except Exception as error:
                        print(type(error).__name__)
                import sqlite3
                """);

        Output output = run("job.py", Map.of());

        assertThat(output.out()).isEqualTo("None 7\nNotImplementedError\nSyntaxError\n");
        assertThat(output.err())
                .endsWith("No module named 'sqlite3'\nIt needs native code, which a guest cannot load.\n");
    }

    @Test
    void packageDataNeedsNoRight() throws Exception {
        write(
                "pkg/__init__.py",
                "",
                "pkg/data/words.txt",
                "é\n",
                "pkg/.secret",
                "hidden",
                "pkg/plug.py",
                "",
                "private/notes.txt",
                "",
                "job.py",
                """
                import pkgutil
                from importlib import resources
                import pkg
                assert not (resources.files("private") / "notes.txt").is_file()
                root = resources.files("pkg")
                print([each.name for each in root.iterdir()], [each.name for each in pkgutil.iter_modules(pkg.__path__)])
                print((root / "data" / "words.txt").read_text(), pkgutil.get_data("pkg", "data/words.txt"))
                """);

        Guest guest = Guests.compile(PythonSource.of(project.resolve("job.py"), Optional.empty(), Map.of()));

        assertThat(guest.usesHome()).isFalse();
        assertThat(Guests.run(guest, ""))
                .isEqualTo(new Output(0, "['__init__.py', 'data', 'plug.py'] ['plug']\né\n b'\\xc3\\xa9\\n'\n", ""));
    }

    @Test
    void aLargeModuleIsAGoPackageOfItsOwn() throws Exception {
        write("large.py", "total = 0\n" + "total += 1\n".repeat(200), "job.py", "import large\nprint(large.total)");

        assertThat(run("job.py", Map.of())).isEqualTo(new Output(0, "200\n", ""));
    }

    @Test
    void aHelperBesideTheScriptIsTheProgramsOwn() throws Exception {
        write("helper.py", "import subprocess", "job.py", "import helper");

        assertThatThrownBy(() -> run("job.py", Map.of()))
                .hasMessageContaining("helper.py:1:1: module 'subprocess' is not supported");
    }
}
