package dev.joulebox.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.bench.Comparison.Sample;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchTest {
    private static final Comparison SLOW = new Comparison(
            List.of(new Sample(2, 1), new Sample(8, 1), new Sample(3, 1)),
            List.of(new Sample(1, 0.5), new Sample(4, 0.5), new Sample(0.5, 0.5)),
            0.25);

    @Test
    void theSidesTakeTurnsAfterOneWarmUpEach() throws IOException {
        StringBuilder order = new StringBuilder();
        Comparison result =
                Comparison.measure(new Comparison.Pair(() -> order.append('a'), () -> order.append('b'), 3, 1));
        assertThat(order).hasToString("ab" + "ab" + "ba" + "ab");
        assertThat(result.ratios()).hasSize(3);
    }

    @Test
    void theRatioIsTheMedianOfTheRoundsRatios() {
        assertThat(ResultTable.line(Row.FOLDER, SLOW))
                .isEqualTo("| folder | 3.00 s | 1.00 s | 2.00 | 2.00-6.00 | 1.50 | MISSED | 1.00 s | 2.00 | 0.3 |");
        assertThat(ResultTable.line(Row.PROGRAMS, SLOW)).contains("| met |");
    }

    @Test
    void aCommandThatFailsOrPrintsSomethingElseIsNotTimed() {
        assertThatThrownBy(() -> Workbench.run(new ProcessBuilder("false"), "")).hasMessageContaining("status 1");
        assertThatThrownBy(() -> Workbench.run(new ProcessBuilder("echo", "no"), "yes"))
                .hasMessageContaining("should print 'yes'");
    }

    @Test
    void aRowSaysWhatItLacks(@TempDir Path empty) {
        StringWriter out = new StringWriter();
        assertThat(Bench.command(empty).setOut(new PrintWriter(out)).execute("folder", "go", "--feed", empty + "/none"))
                .isZero();
        assertThat(out.toString()).contains("not run: needs the kernel's records (--feed)", "not run: needs bin/playd");
    }

    @Test
    void anUpdateReplacesExactlyOneLineOfTheManualForEachRow() throws IOException {
        String page = Files.readString(Repository.root().resolve("docs/benchmarks.md"));
        assertThat(page).contains(ResultTable.HEADER);
        for (Row row : Row.values()) {
            String line = ResultTable.line(row, SLOW);
            List<String> before = page.lines().toList();
            assertThat(ResultTable.update(page, List.of(line), "Machine: $1")
                            .lines()
                            .filter(each -> !before.contains(each)))
                    .containsExactly(line, "Machine: $1");
        }
    }
}
