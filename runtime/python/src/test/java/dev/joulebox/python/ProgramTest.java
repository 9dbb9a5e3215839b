package dev.joulebox.python;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.python.Guests.Output;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.Reason;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole programs, through the confined translator and in the real sandbox. */
class ProgramTest {
    @Test
    void helloNeedsOnlyWriteAndExit() throws Exception {
        Guest hello = Guests.compile(Guests.source("print('hello')"));

        assertThat(hello.reasons().stream().map(Reason::syscall)).containsOnly("exit_group", "write");
        assertThat(Guests.run(hello, "")).isEqualTo(new Output(0, "hello\n", ""));
    }

    @Test
    void cleansUpAtExitAfterAtexitAndBeforeFilesAreFlushed(@TempDir Path home) throws Exception {
        byte[] script = """
                import atexit
                atexit.register(lambda: log.write("atexit "))
                log = open("log", "w")
                from pool import Slot
                def rows():
                    try:
                        yield
                    finally:
                        log.write("g")
                kept = [rows() for _ in range(1000)]
                list(map(next, kept))
                kept += [Slot(log) for _ in range(1000)]
                """.getBytes(UTF_8);
        byte[] pool = """
                class Slot:
                    def __init__(self, log):
                        self.log = log
                    def __del__(self):
                        self.log.write("d")
                """.getBytes(UTF_8);
        Guest guest = Guests.compile(PythonSource.of("job.py", script, Map.of("pool/__init__.py", pool)));

        assertThat(Guests.runIn(home, guest, "")).isEqualTo(new Output(0, "", ""));
        assertThat(home.resolve("log")).hasContent("atexit " + "g".repeat(1000) + "d".repeat(1000));
    }

    @Test
    void aSeedGivesTheHashesOfCPython(@TempDir Path home) throws Exception {
        Guest guest = Guests.compile(Guests.source("""
                print(hash("a"), hash("exactly8"), hash("é€"), hash("😀" * 30))
                print(hash(b"bytes"), hash(("a", 1)), set("abcdef"))
                """));

        assertThat(Guests.runIn(home, Map.of("PYTHONHASHSEED", "0"), guest, "").out())
                .isEqualTo("""
                4644417185603328019 -7020876967557843569 1800529422896539876 -8610667380334780389
                -5534508902283672202 6955645834154447545 {'d', 'f', 'b', 'c', 'a', 'e'}
                """);
        assertThat(Guests.runIn(home, Map.of("PYTHONHASHSEED", "42"), guest, "").out())
                .isEqualTo("""
                -123207753977932514 5167394326330128376 -2010860213495462754 5503065168642553780
                7511367640258423090 8506337793808467671 {'c', 'e', 'b', 'f', 'd', 'a'}
                """);
    }

    @Test
    void whatAFrameCannotKnowRaises() throws Exception {
        Guest guest = Guests.compile(Guests.source("""
                def fail():
                    raise KeyError
                try:
                    fail()
                except KeyError as error:
                    frame = error.__traceback__.tb_next.tb_frame
                print(frame.f_code.co_name, hasattr(frame, "f_back"), hasattr(frame, "f_locals"))
                """));

        assertThat(Guests.run(guest, "")).isEqualTo(new Output(0, "fail False False\n", ""));
    }

    @Test
    void anUncaughtExceptionShowsTheScriptsLines() throws Exception {
        Guest guest = Guests.compile(Guests.source("""
                def load(table):
                    try:
                        return table["key"]
                    except KeyError as error:
                        raise ValueError("no key") from error

                print("before",
                      load({}))
                """));

        assertThat(Guests.run(guest, "")).isEqualTo(new Output(1, "", """
                Traceback (most recent call last):
                  File "job.py", line 3, in load
                    return table["key"]
                KeyError: 'key'

                The above exception was the direct cause of the following exception:

                Traceback (most recent call last):
                  File "job.py", line 8, in <module>
                    load({}))
                  File "job.py", line 5, in load
                    raise ValueError("no key") from error
                ValueError: no key
                """));
    }

    @Test
    void endsAsPythonDoes() throws Exception {
        Guest guest = Guests.compile(Guests.source("""
                import sys
                def down(n):
                    return down(n + 1) + 1
                print(sys.argv)
                match sys.argv[1]:
                    case "status": sys.exit(7)
                    case "message": sys.exit("stopped")
                    case "deep": down(0)
                    case "deeper":
                        sys.setrecursionlimit(10 ** 9)
                        down(0)
                    case "again":
                        def fat(n):
                            return sorted([n], key=lambda each: fat(each + 1))
                        sys.setrecursionlimit(10 ** 9)
                        for runaway in down, fat:
                            try:
                                runaway(0)
                            except RecursionError:
                                print("caught")
                        finite = lambda n: n and finite(n - 1) + 1
                        print(finite(20_000))
                    case "dropped":
                        print(sum(any(x for x in range(9)) for _ in range(3_000_000)))
                """));

        assertThat(Guests.run(guest, "", "status")).isEqualTo(new Output(7, "['job.py', 'status']\n", ""));
        assertThat(Guests.run(guest, "", "message")).isEqualTo(new Output(1, "['job.py', 'message']\n", "stopped\n"));
        assertThat(Guests.run(guest, "", "dropped").out()).endsWith("\n3000000\n");
        assertThat(Guests.run(guest, "", "again").out()).endsWith("\ncaught\ncaught\n20000\n");
        for (String depth : new String[] {"deep", "deeper"}) {
            Output output = Guests.run(guest, "", depth);
            assertThat(output.status()).isOne();
            assertThat(output.err()).hasLineCount(11).endsWith("RecursionError: maximum recursion depth exceeded\n");
        }
    }

    @Test
    void unbufferedOutputSurvivesAnAbruptEnd() throws Exception {
        byte[] text = "import posix\nprint('step 1')\nposix._exit(3)".getBytes(UTF_8);
        var invocation = new PythonSource.Invocation(Guest.HOME, List.of(), Map.of("PYTHONUNBUFFERED", "1"), List.of());

        Guest guest = Guests.compile(PythonSource.of("-c", "", text, Map.of(), invocation));

        assertThat(Guests.run(guest, "")).isEqualTo(new Output(3, "step 1\n", ""));
    }

    @Test
    void theStandardStreamsFollowPythonIoEncoding(@TempDir Path home) throws Exception {
        Guest guest = Guests.compile(Guests.source("import sys\nprint(input(), '\\xe9', sys.stdout.encoding)"));

        assertThat(Guests.runIn(home, Map.of("PYTHONIOENCODING", "ascii:backslashreplace"), guest, "\u00e9\n"))
                .isEqualTo(new Output(0, "\\xc3\\xa9 \\xe9 ascii\n", ""));
        assertThat(Guests.runIn(home, Map.of("PYTHONIOENCODING", "utf-16"), guest, "")
                        .err())
                .contains("ValueError: the standard streams can be");
    }

    @Test
    void aSizeThatDependsOnAnObjectsHistoryRaises() throws Exception {
        Guest guest = Guests.compile(Guests.source("import sys\nprint(sys.getsizeof(1))\nsys.getsizeof([], 0)"));

        Output output = Guests.run(guest, "");

        assertThat(output.out()).isEqualTo("28\n");
        assertThat(output.err()).contains("NotImplementedError: the size of a 'list'");
    }

    @Test
    void runsWhatPython312Added() throws Exception {
        Guest guest = Guests.compile(Guests.source("""
                type Pair[T] = tuple[T, Later]
                class Later: pass
                class Box[T: int]:
                    def first[U](self, items: list[U]) -> U:
                        return items[0]
                words = {"a": 1}
                print(f"{words["a"]} {"\\n".join("xy")!r}", Box[int]().first([5]), Box.__type_params__[0].__bound__)
                print(Pair.__name__, Pair.__value__.__args__[1] is Later)
                """));

        assertThat(Guests.run(guest, "")).isEqualTo(new Output(0, "1 'x\\ny' 5 <class 'int'>\nPair True\n", ""));
    }

    @Test
    void readsFilesAsPeopleSaveThem() throws Exception {
        String text = "name = 'é'\nif name:\n    print('''a\nb''')\n";
        String clean = translate(text.getBytes(UTF_8));

        assertThat(translate(("\ufeff" + text.replace("\n", "\r\n")).getBytes(UTF_8)))
                .isEqualTo(clean);
        assertThat(translate(("\ufeff" + text).getBytes(UTF_16LE))).isEqualTo(clean);
        assertThat(translate(("# coding: latin-1\n" + text).getBytes(ISO_8859_1)))
                .contains("\"\\xc3\\xa9\"");
        assertThatThrownBy(() -> translate(text.getBytes(ISO_8859_1)))
                .hasMessage("job.py:1: this is not UTF-8 text; save the file as UTF-8");
    }

    @Test
    void findsModulesOnlyInsideTheScriptsFolder(@TempDir Path folder) throws Exception {
        Path work = Files.createDirectories(folder.resolve("work"));
        Files.writeString(work.resolve("größe.py"), "VALUE = 'inside'");
        Files.createSymbolicLink(work.resolve("leak.py"), Files.writeString(folder.resolve("other.py"), "x = 1"));
        Path inside = Files.writeString(work.resolve("job.py"), "import größe");
        Path outside = Files.writeString(work.resolve("reach.py"), "import leak");

        assertThat(Guests.PYTHON.translate(PythonSource.of(inside, Optional.empty(), Map.of())))
                .contains("inside");
        assertThat(Guests.PYTHON.translate(PythonSource.of(outside, Optional.empty(), Map.of())))
                .doesNotContain("x = 1");
        assertThatThrownBy(() -> PythonSource.of("job.py", new byte[0], Map.of("../other.py", new byte[0])))
                .hasMessageContaining("not a path below the root");
    }

    private static String translate(byte[] text) throws Exception {
        return Guests.PYTHON.translate(PythonSource.of("job.py", text, Map.of()));
    }
}
