package dev.joulebox.cli;

import static dev.joulebox.cli.Ran.joulebox;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.golang.GoToolchain;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {
    private static final String GREEDY = """
            package main

            import ("os"; "time")

            var kept [][]byte

            func main() {
                for block := make([]byte, 1<<20); ; {
                    switch os.Args[1] {
                    case "sleep": time.Sleep(time.Hour)
                    case "print": os.Stdout.Write(block)
                    case "write": os.WriteFile("big", block, 0o600)
                    case "hoard": kept = append(kept, make([]byte, 1<<20))
                    }
                }
            }
            """;

    @TempDir
    Path folder;

    private Path program(String text) throws IOException {
        return Files.writeString(folder.resolve("job.go"), text);
    }

    @Test
    void carriesArgumentsVariablesInputAndStatus() throws IOException {
        Path job = program("""
                package main
                import ("fmt"; "io"; "os")
                func main() {
                    fmt.Println(os.Args, os.Getenv("A"), os.Getenv("PATH") != "", len(os.Environ()))
                    io.Copy(os.Stderr, os.Stdin)
                    os.Exit(7)
                }
                """);

        Ran ran = Ran.withInput("typed\n", "run", "-e", "A=b=c", "--env", "PATH", job, "--help", "@file", "--", "-e");

        assertThat(ran).isEqualTo(new Ran(7, "[job --help @file -- -e] b=c true 3\n", "typed\n"));
    }

    @Test
    void theHomeIsFreshUnlessOneIsNamed() {
        Path files = Repository.fixture("files.go");

        assertThat(joulebox("run", files)).isEqualTo(new Ran(0, "note.txt: kept in the home (entries: 1)\n", ""));
        assertThat(joulebox("run", "--home", folder, files).status()).isZero();
        assertThat(folder.resolve("note.txt")).hasContent("kept in the home");
    }

    @Test
    void aGuestThatMayWriteGetsNoHomeThatJouleboxTrusts() throws IOException {
        GoToolchain go = GoToolchain.provision(System.getenv(), System.err);
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), go.cache());
        Path writer =
                program("package main\nimport \"os\"\nfunc main() { if len(os.Args) > 1 { os.Create(\"x\") } }\n");

        for (Path home :
                List.of(temporary, go.cache().resolve(".."), link, go.root().resolve("src"))) {
            Ran ran = joulebox("run", "--home", home, writer);
            assertThat(ran.status()).isEqualTo(125);
            assertThat(ran.err()).startsWith("joulebox: " + home + " cannot be a home");
        }
        Path reader = program("package main\nimport \"os\"\nfunc main() { os.Stat(\".\") }\n");
        assertThat(joulebox("run", "--home", temporary, reader)).isEqualTo(new Ran(0, "", ""));
    }

    @Test
    void aFreshHomeIsRemovedWhateverTheGuestMadeOfIt() throws IOException {
        Path outside = Files.writeString(folder.resolve("precious"), "");
        Path job = program("""
                package main
                import "os"
                func main() {
                    os.Symlink(os.Args[1], "link")
                    for range 3000 {
                        if os.Mkdir("deep", 0o700) != nil || os.Chdir("deep") != nil { os.Exit(1) }
                    }
                    os.WriteFile("\\xff", nil, 0)
                    os.Chmod("..", 0)
                    os.Chmod(os.Getenv("HOME"), 0)
                }
                """);
        Path home;
        try (TemporaryHome fresh = new TemporaryHome()) {
            home = fresh.folder();

            assertThat(joulebox("run", "--home", home, job, folder)).isEqualTo(new Ran(0, "", ""));
        }

        assertThat(home.getParent()).doesNotExist();
        assertThat(outside).exists();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    --timeout       | 200ms | sleep | 124 | time limit: the program ran for more than 0.2 s
                    --cpu-time      | 1     | spin  | 124 | CPU time limit: the program computed for more than 1 s
                    --max-output    | 4k    | print | 153 | output limit: the program printed more than 4 KiB
                    --max-file-size | 64KiB | write | 153 | file size limit: the program grew a file past 64 KiB
                    --memory        | 32MB  | hoard | 137 | memory limit: the program needed more than 32 MiB
                    """)
    void eachLimitHasAFlagAndItsOwnMessage(String flag, String value, String vice, int status, String message)
            throws IOException {
        Ran ran = joulebox("run", flag, value, program(GREEDY), vice);

        assertThat(ran.err()).endsWith("joulebox: " + message + "; raise it with " + flag + "\n");
        assertThat(ran.status()).isEqualTo(status);
    }

    @Test
    void aRejectedProgramExitsWith126AndNeverRuns() throws IOException {
        Path job = program("package main\nimport _ \"net\"\nfunc main() { println(\"ran\") }\n");

        assertThat(joulebox("run", job)).satisfies(ran -> {
            assertThat(ran.status()).isEqualTo(126);
            assertThat(ran.err())
                    .startsWith(job + ":2:10: import \"net\" is not allowed: ")
                    .hasLineCount(1);
        });
        assertThat(joulebox("run", "--deny", "Files, clock", Repository.fixture("clock.go")))
                .isEqualTo(
                        new Ran(
                                126,
                                "",
                                Repository.fixture("clock.go")
                                        + ": the program needs clock, which is denied: main.main -> time.Now -> time.runtimeNow\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    --memory=512      | between 16 MiB and 64 GiB
                    --memory=lots     | 'lots' is not a size
                    --timeout=1m30    | '1m30' is not a time
                    --timeout=0       | above zero
                    --deny=network    | 'network' is not one of [stdin, files,
                    --home=/no/folder | /no/folder is not a folder
                    --no-filter       | Unknown option
                    """)
    void badUsageExitsWith125AndSaysWhy(String flag, String complaint) {
        Ran ran = joulebox("run", flag, Repository.fixture("hello.go"));

        assertThat(ran.status()).isEqualTo(125);
        assertThat(ran.out()).isEmpty();
        assertThat(ran.err()).contains(complaint).doesNotContain("Exception");
    }
}
