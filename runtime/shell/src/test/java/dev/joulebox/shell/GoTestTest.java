package dev.joulebox.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.shell.support.JsonFields;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The expected figures, profiles and events are those of stock Go 1.26 for the same module. */
class GoTestTest extends InAShell {
    @BeforeEach
    void writeAModule() throws IOException {
        write("go.mod", "module m\ngo 1.26\n");
        write("calc/calc.go", """
                package calc

                func Abs(n int) int {
                \tif n < 0 {
                \t\treturn -n
                \t}
                \treturn n
                }
                """);
        write("calc/calc_test.go", """
                package calc
                import "testing"
                func TestAbs(t *testing.T) { Abs(1); Abs(2) }
                """);
        write("main.go", "package main\nfunc init() { panic(1) }\nfunc main() {}\n");
    }

    @Test
    void coverageHasEveryPackageAndStartsNoneWithoutTests() throws Exception {
        assertThat(sh("go test -coverprofile=c.out ./...").ok())
                .startsWith("\tm\t\tcoverage: 0.0% of statements\n")
                .containsPattern("ok  \tm/calc\t[\\d.]+s\tcoverage: 66.7% of statements\n$");
        assertThat(Files.readAllLines(home.resolve("c.out")))
                .startsWith("mode: set")
                .containsExactlyInAnyOrder(
                        "mode: set",
                        "m/main.go:2.13,2.23 1 0",
                        "m/main.go:3.14,3.15 0 0",
                        "m/calc/calc.go:3.21,4.11 1 1",
                        "m/calc/calc.go:4.11,6.3 1 0",
                        "m/calc/calc.go:7.2,7.10 1 1");
        assertThat(sh("cd calc; go tool cover -func ../c.out").ok().replaceAll("\t+", " "))
                .isEqualTo("""
                        m/calc/calc.go:3: Abs 66.7%
                        m/main.go:2: init 0.0%
                        m/main.go:3: main 0.0%
                        total: (statements) 50.0%
                        """);

        assertThat(sh("go test -covermode atomic -coverpkg=./... -coverprofile /tmp/c ./calc; cat /tmp/c")
                        .ok())
                .contains("coverage: 50.0% of statements in ./...", "mode: atomic\n", "calc.go:7.2,7.10 1 2\n");
    }

    @Test
    void badRequestsForCoverageSayWhatIsWrong() throws Exception {
        assertThat(sh("""
                go test -coverprofile=none/c ./calc; go test -covermode=all; go run -cover .
                go tool cover -func go.mod; go tool cover -html=c; go tool pprof
                """).err())
                .containsSubsequence(
                        "none/c: no such file or directory",
                        "set, count or atomic",
                        "only 'go test' takes it",
                        "go.mod:1: not a line of a coverage profile",
                        "there is no -html",
                        "go tool pprof: not available");
    }

    @Test
    void vetsChecksComeFirstAndTagsChooseTheFiles() throws Exception {
        write("slow/slow_test.go", """
                //go:build slow

                package slow
                import "testing"
                func TestA(t *testing.T) { n := 1; n = n; t.Logf("%d", "x") }
                """);
        assertThat(sh("go test ./...").ok()).doesNotContain("slow");
        Said vetted = sh("go test -tags other,slow ./...");
        assertThat(vetted.status()).isOne();
        assertThat(vetted.out()).contains("ok  \tm/calc").endsWith("FAIL\tm/slow [build failed]\n");
        assertThat(vetted.err())
                .startsWith("slow/slow_test.go:5")
                .contains("%d")
                .doesNotContain("self-assignment");
        assertThat(sh("go test -tags=slow -vet=all ./slow").err()).contains("self-assignment");
        assertThat(sh("go test -tags=slow -vet=off ./slow").ok()).contains("ok  \tm/slow");
    }

    @Test
    void jsonHasAnEventForEachStepAndTakesNoOutputForOne() throws Exception {
        write("calc/calc_test.go", """
                package calc
                import ("fmt"; "testing")
                func TestA(t *testing.T) {
                    fmt.Print("--- PASS: TestFake (0.00s)")
                    t.Run("b c", func(t *testing.T) { t.Parallel(); t.Error("é") })
                }
                """);
        write("bad/bad.go", "package bad\nvar x = y\n");
        Said said = sh("go test -json ./...");
        assertThat(said.err()).isEmpty();
        List<String> events = said.out()
                .lines()
                .map(JsonFields::parse)
                .map(event -> String.join(
                                " ",
                                event.path("Action").asText(),
                                event.path("Test").asText(event.path("Package").asText()),
                                event.path("Output")
                                        .asText(event.path("FailedBuild").asText()))
                        .strip())
                .toList();
        assertThat(events)
                .containsSubsequence(
                        "start m",
                        "skip m",
                        "build-output  bad/bad.go:2:9: undefined: y",
                        "build-fail",
                        "fail m/bad m/bad [m/bad.test]",
                        "start m/calc",
                        "run TestA",
                        "output TestA --- PASS: TestFake (0.00s)",
                        "run TestA/b_c",
                        "pause TestA/b_c",
                        "cont TestA/b_c",
                        "output TestA/b_c     calc_test.go:5: é",
                        "fail TestA/b_c",
                        "fail TestA",
                        "output m/calc FAIL")
                .endsWith("fail m/calc")
                .noneMatch(event -> event.startsWith("pass"));
    }

    @Test
    void aReaderThatLeavesEndsTheTests() throws Exception {
        write("calc/calc_test.go", """
                package calc
                import "testing"
                func TestLoud(t *testing.T) { for { println("more") } }
                """);
        assertThat(sh("go test -json ./calc | head -9 | wc -l").ok()).isEqualTo("9\n");
    }

    @Test
    void buildSaysThatItWroteNothing() throws Exception {
        Said said = sh("go build && ls");
        assertThat(said.ok()).isEqualTo("calc\ngo.mod\nmain.go\n");
        assertThat(said.err()).contains("wrote nothing", "go run");
        assertThat(said.notes()).singleElement().asString().contains("go run");
        assertThat(sh("go build -o /dev/null").err()).isEmpty();
    }
}
