package dev.joulebox.python;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.golang.Folders;
import dev.joulebox.python.Guests.Output;
import dev.joulebox.testing.Repository;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.RejectedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the tests that come with the machine's CPython 3.12, unchanged and read in place. It prints the table of
 * docs/python.md, and writes each test's outcome to {@code target/cpython-suite.txt}. {@code -Djoulebox.modules=A,B}
 * chooses other modules.
 */
@Tag("opt-in")
class CPythonSuiteTest {
    private static final String MODULES = "abc argparse array base64 binascii bisect bz2 calendar cmath cmd collections"
            + " codecencodings_cn codecencodings_hk codecencodings_iso2022 codecencodings_jp codecencodings_kr"
            + " codecencodings_tw codecs multibytecodec datetime decimal pickle unparse zipfile"
            + " colorsys configparser contextlib copy csv dataclasses defaultdict difflib"
            + " enum fnmatch fractions functools getopt glob graphlib gzip heapq hmac html"
            + " htmlparser ipaddress lzma math memoryio minidom operator optparse ordered_dict"
            + " pathlib posixpath pprint pyexpat queue quopri random sax secrets shlex"
            + " statistics string strptime struct tarfile textwrap urlparse userdict"
            + " userlist uuid xml_etree zlib";
    /** These have their tests elsewhere than in {@code test_NAME.py}. */
    private static final Map<String, String> ELSEWHERE =
            Map.of("datetime", "datetimetester", "zipfile", "test_zipfile.test_core");

    private static final List<String> OUTCOMES = List.of("passed", "failed", "forbidden", "skipped");

    @Test
    void nineInTenPass(@TempDir Path scratch) throws Exception {
        List<String> modules =
                List.of(System.getProperty("joulebox.modules", MODULES).split("[ ,]", -1));
        Path locate = Files.writeString(scratch.resolve("locate.py"), "import test; print(*test.__path__)");
        Path suite = Path.of(Guests.cpython312(locate).out().strip());
        Guest guest = build(suite, modules);
        var log = new StringBuilder();
        long[] totals = new long[OUTCOMES.size()];

        for (String module : modules) {
            Output output = Guests.runIn(homeWithData(suite, scratch.resolve(module)), guest, "", module);
            long[] counts = OUTCOMES.stream()
                    .mapToLong(outcome -> output.out()
                            .lines()
                            .filter(line -> line.startsWith(outcome + "\t"))
                            .count())
                    .toArray();
            Arrays.setAll(totals, i -> totals[i] + counts[i]);
            System.out.println(row("`test_" + module + "`", counts));
            log.append(counts[0] == 0 ? "broken\t" + module + "\t" + output + "\n" : output.out());
            Files.writeString(Repository.root().resolve("runtime/python/target/cpython-suite.txt"), log);
        }

        System.out.println(row("All", totals));
        assertThat(log.toString().lines().filter(line -> line.startsWith("broken")))
                .isEmpty();
        assertThat(totals[0]).isGreaterThanOrEqualTo(9 * totals[1]);
    }

    private static String row(String title, long[] counts) {
        return "| " + title + " | "
                + Arrays.stream(counts).mapToObj(Long::toString).collect(joining(" | ")) + " |";
    }

    private static Guest build(Path suite, List<String> modules) throws IOException, RejectedException {
        var script = new StringBuilder(
                Files.readString(Repository.root().resolve("runtime/python/src/test/programs/cpython_suite.py")));
        for (String module : modules) {
            script.append("if sys.argv[1] == '%s': run(lambda: __import__('test.%s', fromlist='*'))\n"
                    .formatted(module, ELSEWHERE.getOrDefault(module, "test_" + module)));
        }
        var folders = List.of(new PythonSource.Shown(suite, Guest.HOME + "/test"));
        var invocation = new PythonSource.Invocation(Guest.HOME, folders, Map.of(), List.of());
        // The empty file makes the folder part of the home's listing.
        Map<String, byte[]> marker = Map.of("test/.keep", new byte[0]);
        return Guests.compile(
                PythonSource.of("suite.py", "suite.py", script.toString().getBytes(UTF_8), marker, invocation));
    }

    /** A few tests open files that lie beside them. */
    private static Path homeWithData(Path suite, Path home) throws IOException {
        for (String folder : List.of(
                "cjkencodings", "configdata", "decimaltestdata", "tokenizedata", "xmltestdata", "ziptestdata")) {
            Folders.write(home.resolve("test").resolve(folder), Folders.read(suite.resolve(folder)));
        }
        Files.createDirectory(home.resolve("test/data"));
        Files.copy(
                suite.resolve("test_zipfile/test_core.py"),
                Files.createDirectory(home.resolve("test/test_zipfile")).resolve("test_core.py"));
        // The tests of bz2 take 128 KiB of text from whatever Python files they find.
        Files.copy(suite.resolve("test_argparse.py"), home.resolve("test/test_argparse.py"));
        try (Stream<Path> all = Files.list(suite)) {
            for (Path file : all.filter(each -> each.toString().matches(".*\\.(txt|html|pck|tar|xz|zip)"))
                    .toList()) {
                Files.copy(file, home.resolve("test").resolve(file.getFileName()));
            }
        }
        return home;
    }
}
