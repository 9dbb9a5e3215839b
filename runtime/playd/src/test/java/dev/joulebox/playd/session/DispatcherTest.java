package dev.joulebox.playd.session;

import static dev.joulebox.playd.session.Bench.sh;
import static dev.joulebox.playd.session.Bench.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.playd.run.Language;
import dev.joulebox.playd.run.RunHandle;
import dev.joulebox.playd.run.RunRequest;
import dev.joulebox.shell.job.Ending;
import dev.joulebox.shell.job.GuestRecord;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DispatcherTest extends InOneSession {
    static final String ECHO = """
            package main

            import (
            \t"bufio"
            \t"fmt"
            \t"os"
            \t"strings"
            )

            func main() {
            \tfmt.Fprintln(os.Stderr, "ready")
            \tfor lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
            \t\tfmt.Println(strings.ToUpper(lines.Text()) + os.Getenv("END"))
            \t}
            \tos.Exit(len(os.Args) - 1)
            }
            """;
    private static final String SPIN = "package main\nfunc main() { println(\"spinning\"); for {} }\n";

    @Test
    void carriesStreamsAndStatusThroughPipelines() throws Exception {
        write(session, "echo.go", ECHO);
        Bench.Ran ran = sh(session, """
                printf 'b\\na\\n' | END=! go run echo.go x y | go run echo.go 2> log | sort; echo ${PIPESTATUS[@]}
                go run echo.go <<< file > out 2>&1; cat log out
                yes | go run echo.go 2> /dev/null | head -1; echo ${PIPESTATUS[1]}
                """);
        assertThat(ran.ok()).isEqualTo("A!\nB!\n0 2 0 0\nready\nready\nFILE\nY\n141\n");
        assertThat(ran.err()).isEqualTo("ready\n");
        assertThat(ran.record().guests()).hasSize(4).allSatisfy(guest -> {
            String revision = guest.policyRevision().orElseThrow();
            assertThat(revision).isNotEqualTo(ran.record().policyRevision().orElseThrow());
            assertThat(session.bundle(revision)).isPresent();
        });
    }

    @Test
    void readsNothingAheadAndStartsInTheWorkingDirectory() throws Exception {
        write(session, "files.go", Files.readString(Repository.fixture("files.go")));
        assertThat(sh(session, """
                mkdir sub; cd sub; seq 2 > ../lines
                seq 2 | while read -r n; do go run ../files.go > /dev/null; echo $n; done
                while read -r n; do go run ../files.go > /dev/null; echo $n; done < ../lines; ls
                """).ok()).isEqualTo("1\n2\n1\n2\nnote.txt\n");
    }

    @Test
    void guestsShareTheShellsTmpAndCanStartInIt() throws Exception {
        write(session, "files.go", Files.readString(Repository.fixture("files.go")));
        write(session, "show.go", """
                package main
                import "os"
                func main() { text, _ := os.ReadFile(os.Args[1]); os.Stdout.Write(text) }
                """);
        assertThat(sh(session, """
                echo old > /tmp/r.txt; go run show.go /tmp/r.txt
                mkdir /tmp/work; cd /tmp/work; go run ~/files.go > /dev/null; ls; go run ~/show.go ../r.txt
                """).ok()).isEqualTo("old\nnote.txt\nold\n");
        String where = "package main\nimport \"os\"\nfunc main() { here, _ := os.Getwd(); print(here) }";
        assertThat(Bench.run(session, RunRequest.source(Language.GO, where), "").err())
                .isEqualTo("/tmp/work");
    }

    @Test
    void aKilledClientEndsItsGuest() throws Exception {
        write(session, "spin.go", SPIN);
        // The reader sees the end of the FIFO only when the guest's launcher has let go of it.
        Bench.Ran ran =
                sh(session, "mkfifo f; go run spin.go 2> f & { read -r said; kill -9 $!; cat; } < f; echo $said");
        assertThat(ran.ok()).isEqualTo("spinning\n");
        assertThat(ran.record().guests())
                .singleElement()
                .extracting(GuestRecord::ending)
                .isEqualTo(Ending.CANCELLED);
    }

    @Test
    void cancellingARunEndsItsGuests() throws Exception {
        write(session, "spin.go", SPIN);
        RunHandle handle = Bench.started(session, "go run spin.go");
        List<ProcessHandle> processes = ProcessHandle.current().descendants().toList();
        handle.cancel();
        assertThat(handle.await().ending()).isEqualTo(Ending.CANCELLED);
        assertThat(processes).hasSizeGreaterThan(4).noneMatch(ProcessHandle::isAlive);
    }

    @Test
    void testsVetsAndFormatsAModule() throws Exception {
        sh(session, "mkdir m; cd m; go mod init example.com/m").ok();
        write(session, "m/sum/sum.go", "package sum\nfunc Of(a,b int) int { return a-b }\n");
        write(session, "m/sum/sum_test.go", """
                package sum
                import "testing"
                func TestOf(t *testing.T) { if Of(1, 2) != 3 { t.Errorf("got %s", Of(1, 2)) } }
                """);
        write(
                session,
                "m/main.go",
                "package main\n\nimport \"example.com/m/sum\"\n\nfunc main() { println(sum.Of(5, 2)) }\n");

        Bench.Ran failed = sh(session, "go test -vet=off ./...");
        assertThat(failed.record().exitStatus()).isEqualTo(1);
        assertThat(failed.out())
                .contains("?   \texample.com/m\t[no test files]", "--- FAIL: TestOf", "FAIL\texample.com/m/sum");
        Bench.Ran vetted = sh(session, "go vet ./sum");
        assertThat(vetted.record().exitStatus()).isEqualTo(1);
        assertThat(vetted.err()).contains("sum/sum_test.go:3", "%s");

        assertThat(sh(session, "gofmt -l .; go fmt ./... > /dev/null; gofmt -l .; ls sum; gofmt <<< 'package  p'")
                        .ok())
                .isEqualTo("sum/sum.go\nsum/sum_test.go\nsum.go\nsum_test.go\npackage p\n");
        assertThat(sh(session, "sed -i 's/a - b/a + b/; s/%s/%d/' sum/*.go; go test -v -run Of ./sum && go run . 2>&1")
                        .ok())
                .contains("--- PASS: TestOf", "ok  \texample.com/m/sum")
                .endsWith("7\n");
    }

    @Test
    void givesTestsTheirOwnFlagsAndAnswersQuestionsAboutTheModule() throws Exception {
        write(session, "m/go.mod", "module example.com/m\ngo 1.26\n");
        write(session, "m/m_test.go", """
                package m
                import ("flag"; "testing")
                var update, name = flag.Bool("update", false, ""), flag.String("name", "", "")
                func TestFlags(t *testing.T) { t.Log(*update, *name) }
                """);
        assertThat(sh(session, "go -C m test -p 1 ./... -update -name golden -v")
                        .ok())
                .contains("m_test.go:4: true golden");
        assertThat(sh(session, """
                set -e; cd m
                go mod download; go clean -testcache; go build -o /dev/null ./...
                go list -m; go env GOOS GOMOD; go env | grep CGO
                """).ok()).isEqualTo("example.com/m\nlinux\n/home/guest/m/go.mod\nCGO_ENABLED='0'\n");
        assertThat(sh(session, "go test -race; go build -o m; go get example.org/x; go mod edit; go test -run")
                        .err())
                .containsSubsequence(
                        "-race is not supported here: a guest has one thread",
                        "use 'go run'",
                        "vendor folder",
                        "go mod edit: not available",
                        "-run needs a value");
    }

    @Test
    void testsHaveGosDeadlineAndAPackageWithoutThemMustStillCompile() throws Exception {
        write(session, "go.mod", "module m\ngo 1.26\n");
        write(session, "a/a_test.go", """
                package a
                import "testing"
                func TestDeadline(t *testing.T) { if _, ok := t.Deadline(); !ok { t.Fail() } }
                """);
        write(session, "b/b.go", "package b\nvar N int = `x`\n");
        Bench.Ran ran = sh(session, "go test -h; go test ./...");
        assertThat(ran.out()).containsSubsequence("go test [-v]", "ok  \tm/a", "FAIL\tm/b [build failed]");
        assertThat(ran.err()).startsWith("b/b.go:2");
        assertThat(ran.ending()).isEqualTo(Ending.REJECTED);
    }

    @Test
    void findsAndRunsPythonsUnitTests() throws Exception {
        write(session, "calc.py", "def add(a, b):\n    return a + b\n");
        write(session, "tests/test_calc.py", """
                import unittest
                from calc import add
                class Sums(unittest.TestCase):
                    def test_right(self): self.assertEqual(add(1, 2), 3)
                    def test_wrong(self): self.assertEqual(add(1, 2), 4)
                """);
        Bench.Ran ran = sh(session, """
                try() { python3 -m unittest "$@" 2>&1 | grep -oE '^Ran [0-9]+|no test.*py|no module'; echo $PIPESTATUS; }
                try; try discover -s tests -v; try tests/test_calc.py -k right; try absent
                touch tests/__init__.py; try; try tests.test_calc.Sums.test_right
                """);
        assertThat(ran.ok().lines())
                .containsExactly(
                        "no test*.py", "2", "Ran 2", "1", "Ran 1", "0", "no module", "2", "Ran 2", "1", "Ran 1", "0");
    }

    @Test
    void aRejectedProgramIsTheRunsEndingOnlyIfItsStatusIs() throws Exception {
        write(session, "bad.go", "package main\nimport \"os/exec\"\nfunc main() { exec.Command(\"x\") }\n");
        Bench.Ran ran = sh(session, "go run bad.go");
        assertThat(ran.ending()).isEqualTo(Ending.REJECTED);
        assertThat(ran.err()).startsWith("bad.go:2").contains("os/exec");
        assertThat(sh(session, "go run bad.go || echo handled").ok()).isEqualTo("handled\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dispatch ./mine", "dispatch /home/guest/mine", "go run ./mine", "go run -exec ./mine x.go",
                        "go test -toolexec=./mine",
                "go build -o x .", "go generate", "cp mine mine.go; go run mine.go", "go run /etc/../../x.go",
                        "mkfifo f.go; go run f.go"
            })
    void launchesNothingButWhatItBuilds(String command) throws Exception {
        Bench.Ran ran = sh(session, "cp /usr/bin/true mine; " + command);
        assertThat(ran.ending()).as(ran.err()).isEqualTo(Ending.REJECTED);
        assertThat(ran.record().guests())
                .singleElement()
                .extracting(GuestRecord::policyRevision)
                .isEqualTo(Optional.empty());
    }

    @Test
    void followsNoLinkOutOfTheHome(@TempDir Path outside) throws Exception {
        String secret = "package  main\nfunc main() { println(\"secret\") }\n";
        Path file = Files.writeString(outside.resolve("main.go"), secret);
        Bench.Ran ran = sh(
                session,
                "ln -s " + outside + " d; ln -s " + file
                        + " f.go; go run f.go; go run ./d; go run d/main.go; gofmt -w f.go; cat f.go");
        assertThat(ran.out() + ran.err()).doesNotContain("secret");
        assertThat(ran.record().guests()).hasSize(4).noneMatch(guest -> guest.exitStatus() == 0);
        assertThat(file).hasContent(secret);
    }

    @Test
    void shrugsOffNonsenseOnItsChannel() throws Exception {
        assertThat(sh(session, """
                { head -c 200000 /dev/urandom; printf '\\n1 0 1\\n-5 1 1\\n0 0 0\\n99999999999999999999 1 1\\nhalf'; } > /run/joulebox/bell
                dispatch keep a b; go version
                """).ok()).startsWith("go version go1.26");
    }

    @Test
    void runsPythonFromAFileAnArgumentOrItsInput() throws Exception {
        write(session, "app/lib/__init__.py", "");
        write(session, "app/lib/twice.py", "def of(text):\n    return text * 2\n");
        write(
                session,
                "app/job.py",
                "import sys\nfrom lib import twice\nprint(twice.of('ab'), sys.argv)\nsys.exit(3)\n");
        Bench.Ran ran = sh(session, """
                python3 -u app/job.py x; echo $?
                python3 -c 'import sys; print(sys.argv)' y
                python3 <<< 'print(6 * 7)'
                python3 none.py || echo $?
                python3 -c 'print(' || echo $?
                """);
        assertThat(ran.ok()).isEqualTo("abab ['app/job.py', 'x']\n3\n['-c', 'y']\n42\n2\n126\n");
        assertThat(ran.err()).contains("can't open file 'none.py'");
        assertThat(Bench.run(session, RunRequest.source(Language.PYTHON, "print(6 * 7)"), "")
                        .ok())
                .isEqualTo("42\n");
    }

    @Test
    void pythonImportsFromTheHomeAsCPythonDoes() throws Exception {
        write(session, "extra/helper.py", "V = 'extra'\n");
        write(session, "helper.py", "V = 'beside'\n");
        write(session, "tool/__main__.py", "from . import part\nprint(__name__, part.__name__)\n");
        write(session, "tool/part.py", "");
        Bench.Ran ran = sh(session, """
            python3 -c 'import sys; sys.path.insert(0, "extra"); import helper; print(helper.V)'
            cp extra/helper.py /tmp/only.py; PYTHONPATH=/tmp python3 -c 'import only; print(only.V)'
            python3 -Bm tool
            python3 -m absent 2>&1; echo $?
            python3 -uc 'import posix; print("step 1"); posix._exit(0)'
            """);
        assertThat(ran.ok().lines())
                .containsExactly(
                        "extra", "extra", "__main__ tool.part", "python3: No module named absent", "1", "step 1");
        assertThat(Bench.run(session, RunRequest.source(Language.PYTHON, "import helper; print(helper.V)"), "")
                        .ok())
                .isEqualTo("beside\n");
    }

    @Test
    void runsSourceWithNoShell() throws Exception {
        sh(session, "export END=?");
        Bench.Ran ran = Bench.run(session, RunRequest.source(Language.GO, ECHO).withArguments(List.of("a")), "x\n");
        assertThat(List.of(ran.out(), ran.ending(), ran.record().exitStatus()))
                .containsExactly("X?\n", Ending.EXITED, 1);
        assertThat(session.findRun(ran.record().id())).contains(ran.record());

        Bench.Ran wrong = Bench.run(session, RunRequest.source(Language.GO, "package main\nfunc main() { x }"), "");
        assertThat(wrong.ending()).isEqualTo(Ending.REJECTED);
        assertThat(wrong.err()).startsWith("main.go:2");
        assertThat(wrong.record().policyRevision()).isEmpty();
        assertThatThrownBy(() -> RunRequest.source(Language.GO, Map.of("../x.go", "")))
                .hasMessageContaining("cannot name a file");
    }
}
