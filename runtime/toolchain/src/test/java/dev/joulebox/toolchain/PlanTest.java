package dev.joulebox.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The API check reads hostile input, so nothing that it prints may become a path or a flag unchecked. */
class PlanTest {
    private static final String GOOD = """
            {"packages": [
              {"path": "app/lib", "folder": "lib", "language": "go1.26", "files": ["lib/a.go"], "imports": ["fmt"],
               "embeds": {"*.txt": ["a.txt"]}},
              {"path": "main", "folder": ".", "language": "go1.26", "files": ["main.go"], "imports": ["app/lib"]}],
             "files": {"lib/a.go": "", "lib/a.txt": "QQ==", "main.go": ""}, "godebug": "panicnil=1"}
            """;

    @Test
    void readsWhatTheApiCheckPrints() throws IOException {
        Plan plan = Plan.parse(GOOD.getBytes(UTF_8));

        assertThat(plan.libraryImports()).containsExactly("fmt");
        assertThat(plan.files().get("lib/a.txt")).containsExactly('A');
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    "path": "app/lib" | "path": "../lib"
                    "path": "app/lib" | "path": "/lib"
                    "path": "main"    | "path": "other"
                    ["fmt"]           | ["-toolexec=x"]
                    ["fmt"]           | ["main"]
                    ["fmt"]           | ["fmt\\npackagefile x=y"]
                    go1.26            | go1.26 -std
                    ["main.go"]       | ["absent.go"]
                    ["a.txt"]         | ["../../absent"]
                    panicnil=1        | a=1 -X b
                    """)
    void refusesAValueThatTheApiCheckNeverPrints(String good, String bad) {
        byte[] json = GOOD.replace(good, bad).getBytes(UTF_8);

        assertThatThrownBy(() -> Plan.parse(json)).hasMessage("the API check's plan is malformed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"all", "cmd/go", "net/x..."})
    void theLibraryBuildsOnlyPackagesThatItKnows(String name) throws IOException {
        GuestLibrary library = new GuestLibrary(Guests.go(), System.err);

        assertThatThrownBy(() -> library.ensure(Guests.HOST, List.of(name), Optional.empty()))
                .hasMessageEndingWith("which is not in the library");
    }
}
