package dev.joulebox.cli;

import static dev.joulebox.cli.Ran.joulebox;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestCommandTest {
    @TempDir
    Path module;

    private void write(String name, String text) throws IOException {
        Files.createDirectories(module.resolve(name).getParent());
        Files.writeString(module.resolve(name), text);
    }

    @BeforeEach
    void writeModule() throws IOException {
        write("go.mod", "module app\ngo 1.26\n");
        write("main.go", "package main\nfunc main() {}\nfunc answer() int { return 41 }\n");
        write("main_test.go", """
                package main
                import "testing"
                func TestAnswer(t *testing.T) { t.Errorf("got %d", answer()) }
                func TestOther(t *testing.T) {}
                """);
        write("store/testdata/input", "data");
        write("store/testdata/ignored_test.go", "not Go");
        write("store/store_test.go", """
                package store
                import ("os"; "testing")
                func TestData(t *testing.T) {
                    if err := os.Remove("testdata/input"); err != nil { t.Fatal(err) }
                }
                """);
    }

    @Test
    void runsEachPackageOnACopyOfItsTestData() {
        Ran ran = joulebox("test", module.resolve("..."));

        assertThat(ran.out())
                .containsSubsequence(
                        "--- FAIL: TestAnswer",
                        "main_test.go:3: got 41",
                        "FAIL\t" + module + "\n",
                        "PASS\nok  \t" + module.resolve("store") + "\n");
        assertThat(ran.status()).isEqualTo(1);
        assertThat(module.resolve("store/testdata/input")).exists();
    }

    @Test
    void passesOnTheFlagsOfGoTest() {
        Ran ran = joulebox("test", "-v", module, "-run", "Other", "-count=2", "-parallel", "2", "-fullpath");

        assertThat(ran.out()).containsSubsequence("=== RUN   TestOther", "=== RUN   TestOther", "PASS\n");
        assertThat(ran.status()).isZero();
    }
}
