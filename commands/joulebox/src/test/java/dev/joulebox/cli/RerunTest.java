package dev.joulebox.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The second {@code joulebox run} of a program, through the real scripts. */
class RerunTest {
    private static final String JOB = """
            package main

            import ("fmt"; "io"; "os"; "time")

            var kept [][]byte

            func main() {
                for block := make([]byte, 1<<20); len(os.Args) > 1; {
                    switch os.Args[1] {
                    case "wait": println("ready"); time.Sleep(time.Hour)
                    case "print": os.Stdout.Write(block)
                    case "write": os.WriteFile("big", block, 0o600)
                    case "hoard": kept = append(kept, make([]byte, 1<<20))
                    case "nest":
                        os.Symlink(os.Args[2], "link")
                        for range 2500 { os.Mkdir("deep", 0o700); os.Chdir("deep") }
                        os.Chmod("..", 0)
                        os.Chmod(os.Getenv("HOME"), 0)
                        return
                    default:
                        files, _ := os.ReadDir(".")
                        fmt.Printf("%q %q %d\\n", os.Args, os.Environ(), len(files))
                        os.WriteFile(os.Args[1], nil, 0o600)
                        io.Copy(os.Stderr, os.Stdin)
                        os.Exit(7)
                    }
                }
            }
            """;

    private static Installed installed;
    private Path folder;

    @BeforeAll
    static void install(@TempDir Path top) throws IOException {
        installed = new Installed(top);
    }

    @BeforeEach
    void writeTheJob(@TempDir Path temporary) throws IOException {
        folder = temporary.toRealPath();
        write("job.go", JOB);
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private boolean needsJava(String line) throws Exception {
        return installed.needsJava(folder, line);
    }

    /** The change sends the line the slow way, and undoing it brings the quick way back. Both are lines of bash. */
    private void assertSees(String line, String change, String undo) throws Exception {
        assertThat(installed.run(folder, change)).as(change).isEqualTo(new Ran(0, "", ""));
        assertThat(needsJava(line)).as(change).isTrue();
        assertThat(installed.run(folder, undo)).as(undo).isEqualTo(new Ran(0, "", ""));
        assertThat(needsJava(line)).as(undo).isFalse();
    }

    private void assertSeesAByte(String line, Path file) throws Exception {
        flipAByte(file);
        assertThat(needsJava(line)).as("a byte of " + file).isTrue();
        flipAByte(file);
        assertThat(needsJava(line)).as("the old bytes of " + file).isFalse();
    }

    /** It keeps the size, the time and the inode. */
    private static void flipAByte(Path file) throws IOException {
        FileTime time = Files.getLastModifiedTime(file);
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        Files.setLastModifiedTime(Files.write(file, bytes), time);
    }

    @Test
    void eachRunHasItsOwnArgumentsVariablesInputAndHome() throws Exception {
        String run = "joulebox run -e A=first -e A -e=B=s3cret=$'\\xc3\\xa9' -e UNSET --timeout 1m job.go ";

        assertThat(installed.runTwice(folder, "echo typed | A=hush " + run + "-- --help @file '' '\"q\"' -e --"))
                .isEqualTo(new Ran(
                        7,
                        "[\"job\" \"--\" \"--help\" \"@file\" \"\" \"\\\"q\\\"\" \"-e\" \"--\"]"
                                + " [\"A=hush\" \"B=s3cret=é\" \"HOME=/home/guest\"] 0\n",
                        "typed\n"));
        assertThat(installed.run(folder, "A=other " + run + "$'\\xc3\\xbc'").out())
                .isEqualTo("[\"job\" \"ü\"] [\"A=other\" \"B=s3cret=é\" \"HOME=/home/guest\"] 0\n");
        assertThat(installed.startedJava()).isFalse();
        assertThat(installed.run(folder, "A= " + run + "nest " + folder)).isEqualTo(new Ran(0, "", ""));
        assertThat(installed.startedJava()).isFalse();
        assertThat(installed.temporary).isEmptyDirectory();
        assertThat(folder.resolve("job.go")).exists();
        assertThat(Files.readString(installed.records().get(0), ISO_8859_1)).doesNotContain("hush", "s3cret");

        assertThat(needsJava("A=1 " + run)).isFalse();
        for (String other : List.of(
                run,
                "A=1 UNSET= " + run,
                "A=$'\\xff' " + run,
                "A=1 " + run + "$'\\xff'",
                "A=1 " + run.replace("1m", "2m"),
                "A=1 " + run.replace("job.go", "--deny clock job.go"),
                "A=1 GODEBUG=gctrace=1 " + run,
                "trap '' TERM; A=1 " + run)) {
            assertThat(needsJava(other)).as(other).isTrue();
        }
    }

    @Test
    void theScriptsOwnVariablesHideNoneOfTheCallers() throws Exception {
        String run =
                "root=1 lib=2 link=3 plan=4 options=5 joulebox run -e root -e lib -e link -e plan -e options -e java job.go x";

        assertThat(installed.runTwice(folder, run).out())
                .contains("[\"HOME=/home/guest\" \"lib=2\" \"link=3\" \"options=5\" \"plan=4\" \"root=1\"]");
    }

    @Test
    void limitsAndFailuresEndAlike() throws Exception {
        String run = "joulebox run --timeout 1500ms --max-output 2m --max-file-size 4k --memory 32m job.go ";

        assertThat(installed.runTwice(folder, run + "hoard").status()).isEqualTo(137);
        assertThat(installed.run(folder, run + "write"))
                .isEqualTo(
                        new Ran(
                                153,
                                "",
                                "joulebox: file size limit: the program grew a file past 4 KiB; raise it with --max-file-size\n"));
        assertThat(installed.run(folder, run + "print >/dev/null"))
                .isEqualTo(new Ran(
                        153,
                        "",
                        "joulebox: output limit: the program printed more than 2 MiB; raise it with --max-output\n"));
        assertThat(installed.run(folder, run + "wait"))
                .isEqualTo(new Ran(
                        124,
                        "",
                        "ready\njoulebox: time limit: the program ran for more than 1.5 s; raise it with --timeout\n"));
        assertThat(installed.run(folder, "set -o pipefail; " + run + "print | true"))
                .isEqualTo(new Ran(141, "", ""));
        assertThat(installed.startedJava()).isFalse();

        assertThat(installed.runTwice(folder, run + "print >/dev/full").err())
                .startsWith("joulebox: the sandbox failed at the step 'output'");
        assertThat(installed.records())
                .as("after a failure, Java gets the next run")
                .isEmpty();
    }

    @Test
    void aSignalCancelsTheRunAndLeavesNoHome() throws Exception {
        for (boolean isFirst : List.of(true, false)) {
            Process process =
                    installed.shell(folder, "exec joulebox run job.go wait").start();
            assertThat(process.errorReader().lines().anyMatch("ready"::equals)).isTrue();
            assertThat(process.info().command().orElseThrow()).endsWith(isFirst ? "/java" : "/rerun");
            process.toHandle().destroy();

            assertThat(process.errorReader().lines()).containsExactly("joulebox: the run was cancelled");
            assertThat(process.waitFor()).isEqualTo(143);
            assertThat(installed.temporary).isEmptyDirectory();
        }
    }

    @Test
    void everyInputOfAGoModuleCounts() throws Exception {
        Path module = write("m/go.mod", "module m\n\ngo 1.26\n");
        Path main = write("m/app/main.go", """
                package main
                import ("embed"; "m/part")
                //go:embed data *.txt
                var files embed.FS
                func main() { text, _ := files.ReadFile("data/in/a"); if part.Name != string(text) { panic(1) } }
                """);
        Path part = write("m/part/part.go", "package part\nconst Name = \"one\"\n");
        Path ignored = write("m/part/other.go", "//go:build never\n\npackage part\n");
        Path embedded = write("m/app/data/in/a", "one");
        write("m/app/b.txt", "");
        String run = "joulebox run m/app";
        assertThat(installed.runTwice(folder, run)).isEqualTo(new Ran(0, "", ""));

        for (Path file : List.of(module, main, part, ignored, embedded)) {
            assertSeesAByte(run, file);
        }
        for (String added : List.of(
                "m/app/more.go", "m/part/more.go", "m/app/c.txt", "m/app/data/in/b", "m/app/go.mod", "m/part/go.mod")) {
            assertSees(run, "touch " + added, "rm " + added);
        }
        assertSees(run, "mkdir m/vendor; touch m/vendor/modules.txt", "rm -r m/vendor");
        assertSees(run, "mv m/part m/moved; ln -s moved m/part", "rm m/part; mv m/moved m/part");
        assertSees(run, "mv m/app/b.txt b; mkdir m/app/b.txt", "rmdir m/app/b.txt; mv b m/app/b.txt");
        assertSees(run, "chmod u-r m/part/part.go", "chmod u+r m/part/part.go");
        assertThat(needsJava("touch m/part/part.go m/README; " + run + " >m/log"))
                .isFalse();

        write("m/part/part.go", "package part\nconst Name = \"two\"\n");
        assertThat(installed.run(folder, run).status()).isEqualTo(2);
    }

    @Test
    void everyInputOfAPythonProgramCounts() throws Exception {
        Path script = write("p/job.py", "import helper, far.inner, keyword\nassert helper.N + far.inner.N == 3\n");
        Path helper = write("p/real.txt", "N = 1\n");
        Files.createSymbolicLink(folder.resolve("p/helper.py"), Path.of("real.txt"));
        Path far = write("lib/far/inner.py", "N = 2\n");
        String run = "PYTHONPATH=later:lib joulebox run p/job.py";
        assertThat(installed.runTwice(folder, run)).isEqualTo(new Ran(0, "", ""));

        for (Path file : List.of(script, helper, far)) {
            assertSeesAByte(run, file);
        }
        for (String added : List.of("p/keyword.py", "lib/keyword.py", "p/far.py", "lib/far/__init__.py")) {
            assertSees(run, "touch " + added, "rm " + added);
        }
        assertSees(run, "mkdir later", "rmdir later");
        assertSees(run, "mkdir p/helper; touch p/helper/__init__.py", "rm -r p/helper");
        assertSees(run, "ln -sf job.py p/helper.py", "ln -sf real.txt p/helper.py");
        assertSees(run, "mv p q; ln -s q p", "rm p; mv q p");
        for (String other : List.of("TZ=Asia/Tokyo " + run, "PYTHONUNBUFFERED=1 " + run, run.replace("later:", ""))) {
            assertThat(needsJava(other)).as(other).isTrue();
        }
        assertThat(needsJava("touch p/unused.py; OTHER=1 " + run)).isFalse();

        write("p/job.py", "import importlib, sys\nimportlib.import_module('plugins.' + sys.argv[1])\n");
        write("p/plugins/a.py", "");
        assertThat(installed.runTwice(folder, run + " a")).isEqualTo(new Ran(0, "", ""));
        assertSees(run + " a", "touch p/plugins/b.py", "rm p/plugins/b.py");
    }

    @Test
    void goJavaAndJouleboxItselfCount() throws Exception {
        Path tree = installed.tools.getParent();
        String oldGo =
                "mkdir -p %1$s/src/runtime; cp /bin/true %1$s/bin/go; echo go1.25.3 >%1$s/VERSION".formatted(tree);
        String run = "joulebox run job.go";
        installed.runTwice(folder, run);
        assertSees(run, oldGo, "rm " + tree + "/bin/go");
        installed.runTwice(folder, oldGo + "; " + run);
        assertSees(run, "echo go1.26.3 >" + tree + "/VERSION", oldGo);
        assertThat(needsJava("JOULEBOX_GOROOT=" + tree + " " + run)).isTrue();
        assertSees(run, "touch go.mod", "rm go.mod");
        assertSees(
                run,
                "cd " + installed.java.getParent() + "; mv java other; ln -s other java",
                "cd " + installed.java.getParent() + "; mv other java");

        Path guest;
        try (Stream<Path> files = Files.walk(installed.cache.resolve("guests"))) {
            String record = Files.readString(installed.records().get(0), ISO_8859_1);
            guest = files.filter(file -> record.contains('"' + file.toString() + '"') && file.endsWith("content"))
                    .findFirst()
                    .orElseThrow();
        }
        for (Path file : List.of(folder.resolve("job.go"), guest, installed.launcher, installed.rerun)) {
            assertSeesAByte(run, file);
        }

        for (String jars : List.of("picocli*", "joulebox-*")) {
            Path jar;
            try (var found = Files.newDirectoryStream(installed.root.resolve("lib"), jars)) {
                jar = found.iterator().next();
            }
            flipAByte(jar);
            assertThat(needsJava(run)).as("a byte of " + jar).isTrue();
            flipAByte(jar);
            Thread.sleep(100); // A file that changed as Java started is not recorded.
            installed.runTwice(folder, run);
        }
        Files.delete(Files.createFile(installed.root.resolve("lib/new.jar")));
        assertThat(needsJava(run)).isTrue();
        Files.delete(installed.tools.resolve("go"));
    }

    @Test
    void aRecordThatIsDamagedMisplacedOrOldIsNotUsedAndOldOnesGo() throws Exception {
        String run = "joulebox run job.go";
        installed.runTwice(folder, run);
        Path record = installed.records().get(0);
        assertSeesAByte(run, record);
        String restore = "cp -p saved " + record;
        assertSees(run, "cp -p %1$s saved; : >%1$s".formatted(record), restore);
        assertSees(run, "chmod g+w " + record, restore);
        assertSees(run, "touch -d '15 days ago' " + record, restore);
        for (String damage : List.of(": >", "truncate -s 9000 ")) {
            assertSees(
                    run,
                    "cp -p %1$s program; %2$s%1$s".formatted(installed.rerun, damage),
                    "cp -p program " + installed.rerun);
        }

        Files.setLastModifiedTime(record, FileTime.from(Instant.now().minus(Duration.ofDays(15))));
        String stricter = "joulebox run --timeout 9s job.go";
        installed.run(folder, stricter);
        assertThat(installed.records()).hasSize(1).doesNotContain(record);
        Files.write(installed.records().get(0), Files.readAllBytes(folder.resolve("saved")));
        assertThat(needsJava(stricter)).isTrue();
    }

    @Test
    void theGuardsOnTheHomeAndOnOutputStillHold() throws Exception {
        Files.createSymbolicLink(folder.resolve("home"), Files.createDirectory(folder.resolve("work")));
        write("beside.go", "");
        String run = "joulebox run --home home job.go";
        installed.runTwice(folder, run);
        assertThat(installed.run(folder, run + " made").status()).isEqualTo(7);
        assertThat(installed.startedJava()).isFalse();
        assertThat(folder.resolve("work/made")).exists();

        assertThat(needsJava(run + " >out.txt")).isFalse();
        assertThat(needsJava(run + " >>job.go")).isTrue();
        assertThat(needsJava("ln beside.go work/alias; " + run + " >>work/alias"))
                .isTrue();

        for (Path trusted :
                List.of(installed.cache.resolve("rerun"), installed.root, installed.root.resolve("bin/lib"))) {
            Ran refused = installed.run(folder, "ln -sfn '" + trusted + "' home; " + run);
            assertThat(refused.err()).startsWith("joulebox: home cannot be a home");
            assertThat(refused.status()).isEqualTo(125);
        }
        // A guest could point this link at a cache of its own making.
        Files.createSymbolicLink(folder.resolve("work/cache"), installed.cache.getParent());
        assertThat(installed
                        .run(folder, "XDG_CACHE_HOME=$PWD/work/cache joulebox run --home work job.go")
                        .err())
                .startsWith("joulebox: work cannot be a home, since it contains");
    }
}
