package dev.joulebox.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files in memory are compiled beside their API check, and those of a folder only after it. */
class HeadStartTest {
    @TempDir
    Path folder;

    /** Before Go 1.22 a loop has one variable, and a file for another system is left out. */
    @ParameterizedTest
    @CsvSource({"1.26,more.go,!01", "1.21,more.go,!22", "1.26,more_windows.go,01"})
    void theProgramIsThePlansWhetherOrNotTheGuessWasRight(String language, String more, String output)
            throws Exception {
        Map<String, String> files = Map.of(
                "go.mod",
                "module app\ngo " + language + "\n",
                more,
                "package main\nimport \"fmt\"\nfunc init() { fmt.Print(\"!\") }\n// " + UUID.randomUUID(),
                "main.go",
                """
                    package main
                    import "fmt"
                    func main() {
                        var all []func()
                        for i := 0; i < 2; i++ { all = append(all, func() { fmt.Print(i) }) }
                        for _, each := range all { each() }
                    }
                    """);
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }

        Guest built = Guests.build(Guests.source(files), Guests.QUICK);

        assertThat(Guests.run(built, folder).out()).isEqualTo(output);
        assertThat(built.bundle())
                .isEqualTo(Guests.build(GoSource.of(folder), Guests.QUICK).bundle());
    }

    @Test
    void whatCompilesIsStillRefusedByTheCheck() {
        assertThatThrownBy(() -> Guests.build("package main\nimport \"syscall\"\nfunc main() { syscall.Getpid() }\n"))
                .isInstanceOf(RejectedException.class)
                .hasMessageContaining("import \"syscall\" is not allowed");
    }
}
