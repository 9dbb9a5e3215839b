package dev.joulebox.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.joulebox.policy.Arch;
import dev.joulebox.toolchain.spare.Spares;
import dev.joulebox.toolchain.spare.Stocks;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A build in spare sandboxes, with the edited linker, gives what one with Go's own tools does. */
class StandbyTest {
    private static final Map<String, String> MODULE = Map.of(
            "go.mod", "module app\ngo 1.22\n",
            "lib/lib.go", """
                package lib
                import ("encoding/json"; "slices")
                type Pair[T any] struct{ A, B T }
                func Text(words []string) []byte {
                    slices.Sort(words)
                    text, _ := json.Marshal(Pair[[]string]{words, nil})
                    return text
                }
                """,
            "main.go", """
                package main
                import ("app/lib"; "fmt"; "os"; "regexp")
                func main() {
                    done := make(chan error)
                    words := regexp.MustCompile(",").Split("b,a", -1)
                    go func() { done <- os.WriteFile("out", lib.Text(words), 0o644) }()
                    fmt.Println(<-done, lib.Pair[int]{1, 2})
                }
                """,
            "main_test.go", "package main\nimport \"testing\"\nfunc TestMain1(t *testing.T) { main() }\n");

    @TempDir
    static Path caches;

    private static GuestCompiler stock;
    private static GuestCompiler eager;
    private static Spares.Keeping keeping;

    @BeforeAll
    static void keepSpares() throws Exception {
        stock = new GuestCompiler(Guests.go(), Guests.compiler().sandbox(), caches.resolve("stock"), System.err);
        eager = new GuestCompiler(Guests.go(), Guests.compiler().sandbox(), caches.resolve("eager"), System.err);
        keeping = eager.spares().keep();
    }

    @AfterAll
    static void stop() {
        if (keeping != null) {
            keeping.close();
        }
    }

    /** Most of what was read ahead is not linked. */
    @ParameterizedTest
    @EnumSource(Arch.class)
    void aBareProgramIsTheSame(Arch arch) throws Exception {
        assertSame(Guests.source("package main; func main() { println(1) }"), arch, BuildOptions.DEFAULT);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aModuleIsTheSame(boolean tests) throws Exception {
        assertSame(Guests.source(MODULE), Guests.HOST, BuildOptions.DEFAULT.withTests(tests));
    }

    @ParameterizedTest
    @ValueSource(strings = {"import \"os/exec\"", "func main() { x := 1 }", "func other() {}"})
    void eachStepRejectsInTheSameWords(String text) throws Exception {
        GoSource source = Guests.source("package main; " + text);
        stockUp(Guests.HOST);

        assertThat(catchThrowable(() -> eager.compile(source, Guests.HOST, 1, Guests.QUICK)))
                .isInstanceOf(RejectedException.class)
                .hasMessage(catchThrowable(() -> stock.compile(source, Guests.HOST, 1, Guests.QUICK))
                        .getMessage());
    }

    @Test
    void aSpareHoldsNothingOfAnEarlierBuild() throws Exception {
        List<Path> waiting = stockUp(Guests.HOST);

        for (Path folder : waiting) {
            assertThat(folder.resolve(CompilerPolicy.SOURCE)).isEmptyDirectory();
            assertThat(folder.resolve(CompilerPolicy.SCRATCH)).isEmptyDirectory();
        }
    }

    private static void assertSame(GoSource source, Arch arch, BuildOptions options) throws Exception {
        Guest expected = stock.compile(source, arch, 1, options);
        List<Path> waiting = stockUp(arch);

        Guest built = eager.compile(source, arch, 1, options);

        assertThat(built.binary()).isNotEqualTo(expected.binary()).hasSameBinaryContentAs(expected.binary());
        assertThat(built.bundle()).isEqualTo(expected.bundle());
        assertThat(built.reasons()).isEqualTo(expected.reasons());
        Stocks.await(eager.spares());
        assertThat(waiting)
                .as("the spares that it used")
                .filteredOn(Files::notExists)
                .hasSizeGreaterThanOrEqualTo(3);
    }

    /** Gives the folders of the sandboxes that wait. */
    private static List<Path> stockUp(Arch arch) throws Exception {
        eager.compile(Guests.source("package main; func main() {} // " + UUID.randomUUID()), arch, 1, Guests.QUICK);
        int count = Stocks.await(eager.spares());
        try (Stream<Path> entries = Files.list(caches.resolve("eager"))) {
            List<Path> waiting = entries.filter(entry -> Files.exists(entry.resolve(CompilerPolicy.SCRATCH)))
                    .toList();
            assertThat(waiting).hasSize(count).hasSizeGreaterThanOrEqualTo(4);
            return waiting;
        }
    }
}
