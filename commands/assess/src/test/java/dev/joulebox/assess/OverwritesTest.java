package dev.joulebox.assess;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.Written;
import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Released;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** No command writes over an input. In a command line here, @ stands for the team's folder. */
class OverwritesTest {
    private static final String REFUSED = "Nothing was done";

    @TempDir
    Path folder;

    @BeforeEach
    void copyATeamsFiles() throws Exception {
        Released.copy("0.1.0", folder);
    }

    private String[] words(String line) {
        return Stream.of(line.split(" +"))
                .map(word -> word.replace("@", folder + "/"))
                .toArray(String[]::new);
    }

    private Run run(String line) {
        return Run.with(Map.of("XDG_DATA_HOME", folder + "/data"), false, (Object[]) words(line));
    }

    private Map<Path, Integer> contents() throws IOException {
        Map<Path, Integer> hashes = new TreeMap<>();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path file : all.toList()) {
                hashes.put(file, Files.isRegularFile(file) ? Arrays.hashCode(Files.readAllBytes(file)) : 0);
            }
        }
        return hashes;
    }

    private void assertRefused(String line) throws IOException {
        Map<Path, Integer> before = contents();
        Run run = run(line);
        assertThat(run.err()).as(line).contains(REFUSED);
        assertThat(run.exits(2).out()).isEmpty();
        assertThat(contents()).as(line).isEqualTo(before);
    }

    private static Stream<CommandSpec> withSubcommands(CommandLine command) {
        return Stream.concat(
                Stream.of(command.getCommandSpec()),
                command.getSubcommands().values().stream().flatMap(OverwritesTest::withSubcommands));
    }

    private static String given(ArgSpec arg, String value) {
        return arg instanceof OptionSpec option ? option.longestName() + "=" + value : value;
    }

    @Test
    void everyOutputOfEveryCommandIsRefusedOnEachOfItsInputs() throws IOException {
        Map<Written.As, List<String>> outputAndVictim = Map.of(
                Written.As.FILE, List.of("@waivers.yaml", "@waivers.yaml"),
                Written.As.SITE, List.of("@site", "@site/index.html"),
                Written.As.REVIEWS, List.of("@reviews", "@reviews/CVE-2026-900002.yaml"));
        Invocation nothing = new Invocation(
                InputStream.nullInputStream(),
                new PrintWriter(Writer.nullWriter()),
                System.err,
                Map.of(),
                false,
                false);
        Map<Path, Integer> before = contents();
        int pairs = 0;
        for (CommandSpec command : withSubcommands(AssessMain.commands(nothing)).toList()) {
            for (ArgSpec output : command.args()) {
                if (Overwrites.written(output).isEmpty()) {
                    assertThat(given(output, "")).doesNotContainPattern("^--(out|into|write)");
                    continue;
                }
                List<String> paths =
                        outputAndVictim.get(Overwrites.written(output).orElseThrow());
                for (ArgSpec input : command.args()) {
                    if (input.auxiliaryTypes()[0] == Path.class
                            && input != output
                            && !given(input, "").equals("--project=")
                            && !(given(output, "") + given(input, "")).equals("--write-baseline=--baseline=")) {
                        List<String> line =
                                new ArrayList<>(List.of(command.qualifiedName().split(" ")));
                        command.requiredArgs().stream()
                                .filter(arg -> arg != input && arg != output)
                                .forEach(arg -> line.add(given(arg, "CVE-2026-900002")));
                        line.addAll(List.of(given(output, paths.get(0)), given(input, paths.get(1))));
                        String text = String.join(" ", line.subList(1, line.size()));
                        assertThat(run(text).exits(2).err()).as(text).contains(REFUSED);
                        pairs++;
                    }
                }
            }
        }
        assertThat(pairs).isGreaterThan(60);
        assertThat(contents()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "history --db @store.db -o @store.db",
                "history --db @store.db -o @reviews/../store.db",
                "history --db @store.db -o @absent/../store.db",
                "history --db @store.db -o @link",
                "history --db @store.db -o @hard",
                "history --db @link -o @store.db-journal",
                "history --db @store.db -o @store.db-wal",
                "history -o @data/joulebox/joulebox.db",
                "--kernel 6.18.9 --record -o @dangling",
                "policy show @policies/hello.json -o @data/joulebox/joulebox.db",
                "gate --kernel 6.18.9 --baseline @baseline.json --format json -o @baseline.json",
                "gate --project @joulebox.yaml --format json -o @baseline.json",
                "gate --project @joulebox.yaml --baseline @baseline-no-arch.json --format json -o @baseline.json",
                "--project @joulebox.yaml -o @baseline.json",
                "gate --project @joulebox.yaml --write-baseline @new.json -o @baseline.json",
                "gate --project @joulebox.yaml --write-baseline @new.json -o @new.json",
                "--project @joulebox.yaml --format json -o @waivers.yaml",
                "--project @joulebox.yaml --format json -o @joulebox.yaml",
                "history --project @joulebox.yaml -o @policies/worker.json",
                "history --project @joulebox.yaml -o @reviews/CVE-2026-900002.yaml",
                "--kernel 6.18.9 --policy @policies -o @policies/worker.json",
                "--kernel 6.18.9 --feed @site -o @site/data/matrix.csv",
                "--kernel 6.18.9 --reviews @linked -o @waivers.yaml",
                "--kernel 6.18.9 --templates @site/assets -o @site/assets/site.css",
                "--kernel 6.18.9 --program @job/cmd -o @job/go.mod",
                "site --kernel 6.18.56 --policy @site/policies -o @site",
                "site --kernel 6.18.56 --content @site/data -o @site",
                "review import @reviews --into @reviews --replace",
                "gate --kernel 6.18.9 --waivers @empty --db @empty --record",
                "import @empty --db @empty"
            })
    void anInputIsKnownUnderAnyName(String line) throws IOException {
        Files.createSymbolicLink(folder.resolve("link"), Path.of("store.db"));
        Files.createSymbolicLink(folder.resolve("dangling"), Path.of("data/joulebox/joulebox.db"));
        Files.createLink(folder.resolve("hard"), folder.resolve("store.db"));
        Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("linked")).resolve("a.YML"), Path.of("../waivers.yaml"));
        Files.createFile(folder.resolve("empty"));
        Files.createDirectories(folder.resolve("job/cmd"));
        Files.writeString(folder.resolve("job/go.mod"), "module job\n");
        assertRefused(line);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--project @joulebox.yaml --format json -o @baseline.json",
                "history report 1 --project @joulebox.yaml -o @baseline.json",
                "gate --project @joulebox.yaml --write-baseline @baseline.json",
                "review export @reviews --project @joulebox.yaml --replace",
                "review import @sheet.csv --into @reviews --project @joulebox.yaml",
                "review new CVE-2026-900001 -o @reviews --project @joulebox.yaml",
                "--project @joulebox.yaml --templates @site -o @site/index.html",
                "--kernel 6.18.9 --reviews @reviews -o @reviews/report.txt"
            })
    void whatIsNoInputIsWritten(String line) throws IOException {
        Files.createFile(folder.resolve("reviews/report.txt"));
        Map<Path, Integer> before = contents();
        run(line).exits(0);
        assertThat(contents()).isNotEqualTo(before);
    }

    /** A process of its own in the team's folder, after a line of shell in which "$@" is the command. */
    private String inShell(List<String> prefix, String script) throws Exception {
        List<String> command = new ArrayList<>(prefix);
        command.addAll(List.of("sh", "-c", script, "sh", System.getProperty("java.home") + "/bin/java"));
        command.addAll(List.of(
                "-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path"), AssessMain.class.getName()));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().put("LC_ALL", "C.UTF-8");
        Process process = builder.redirectErrorStream(true).start();
        return String.join("\n", process.inputReader().lines().toList());
    }

    @Test
    void theImplicitProjectAndARedirectedStreamCountToo() throws Exception {
        Needs.that(Files.isDirectory(Path.of("/proc/self/fd")), "/proc");
        Map<Path, Integer> before = contents();
        assertThat(inShell(List.of(), """
                "$@" policy show policies/hello.json -o waivers.yaml; echo $?
                "$@" history -o /proc/self/fd/3 3>> joulebox.yaml; echo $?
                "$@" history >> store.db; echo $?
                """).lines().filter(line -> !line.startsWith("joulebox-assess: ")))
                .containsExactly("2", "2", "2");
        assertThat(contents()).isEqualTo(before);
    }

    @Test
    void aFullDiskKeepsTheOldFileAndIsLeftAsItWas() throws Exception {
        List<String> unshare = List.of(Needs.program("unshare").toString(), "--map-root-user", "--mount");
        String output = inShell(unshare, """
                mkdir disk && mount -t tmpfs -o size=8k tmpfs disk && echo mounted || exit
                echo old > disk/report; cat /dev/zero > disk/filler 2>&-
                "$@" review new CVE-2026-900001 -o disk/new/; echo $?
                "$@" review export disk/exported; echo $?
                "$@" history -o disk/report; echo $?
                ls -A disk; cat disk/report
                """);
        Needs.that(output.contains("mounted"), "a tmpfs in a user namespace");
        assertThat(output).contains("cannot write disk/report: No space left on device");
        assertThat(output.lines().filter(line -> !line.startsWith("joulebox-assess: ")))
                .containsExactly("mounted", "3", "3", "3", "filler", "report", "old");
    }
}
