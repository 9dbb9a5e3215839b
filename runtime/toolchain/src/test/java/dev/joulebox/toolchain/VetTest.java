package dev.joulebox.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VetTest {
    private static String vet(Map<String, String> files) throws Exception {
        return Guests.compiler().vet(Guests.source(files), List.of(), Guests.HOST, Guests.QUICK);
    }

    @Test
    void reportsOnThePackageAndItsTestsWithWhatItsImportsTeach() throws Exception {
        String findings = vet(Map.of(
                "go.mod", "module app\ngo 1.26\n",
                "say/say.go", """
                package say
                import "fmt"
                func Printf(format string, a ...any) { fmt.Printf(format, a...) }
                func NotAskedAbout() { fmt.Printf("%d") }
                """,
                "main.go", """
                package main
                import "app/say"
                func main() { say.Printf("%d", "text") }
                """,
                "main_test.go", """
                package main
                func ExampleMissing() {}
                """));

        assertThat(findings.lines())
                .containsExactlyInAnyOrder(
                        "main.go:3:27: app/say.Printf format %d has arg \"text\" of wrong type string",
                        "main_test.go:2:1: ExampleMissing refers to unknown identifier: Missing");
    }

    @Test
    void isSilentOnCleanCodeAndRejectsWhatDoesNotCompile() throws Exception {
        assertThat(vet(Map.of("clean.go", "package clean\n"))).isEmpty();
        assertThatThrownBy(() -> vet(Map.of("bad.go", "package bad\nvar x = y\n")))
                .isInstanceOf(RejectedException.class)
                .hasMessage("bad.go:2:9: undefined: y");
    }
}
