package dev.joulebox.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.python.Guests.Output;
import dev.joulebox.testing.Repository;
import dev.joulebox.toolchain.Guest;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Prints the time of a confined guest as a ratio of CPython's, from start to exit. The two alternate, and each counts
 * with its best run. Only their results are asserted.
 */
@Tag("opt-in")
class SpeedBenchmarkTest {
    private static final Path PROGRAM = Repository.root().resolve("runtime/python/src/test/programs/benchmarks.py");
    private static final List<String> NAMES = List.of(
            "sieve", "mandelbrot", "words", "edit_distance", "grid_search", "objects", "trees", "fibonacci", "queens");
    private static final int RUNS = 3;

    @Test
    void againstCPython() throws Exception {
        Guest guest = Guests.compile(PythonSource.of(PROGRAM, Optional.empty(), Map.of()));
        double sumOfLogarithms = 0;
        for (String name : NAMES) {
            long ours = Long.MAX_VALUE;
            long theirs = Long.MAX_VALUE;
            for (int run = 0; run < RUNS; run++) {
                long start = System.nanoTime();
                Output expected = Guests.cpython(PROGRAM, "", name);
                long middle = System.nanoTime();
                Output actual = Guests.run(guest, "", name);
                ours = Math.min(ours, System.nanoTime() - middle);
                theirs = Math.min(theirs, middle - start);
                assertThat(actual).isEqualTo(new Output(0, expected.out(), ""));
            }
            double ratio = (double) ours / theirs;
            sumOfLogarithms += Math.log(ratio);
            System.out.printf(Locale.ROOT, "%-14s %6.0f ms %6.0f ms  %.2f%n", name, ours / 1e6, theirs / 1e6, ratio);
        }
        System.out.printf(Locale.ROOT, "geometric mean %.2f%n", Math.exp(sumOfLogarithms / NAMES.size()));
    }

    @Test
    void buildingAHello() throws Exception {
        long translating = Long.MAX_VALUE;
        long inAll = Long.MAX_VALUE;
        for (int run = 0; run < 2 * RUNS; run++) {
            String text = "hello " + System.nanoTime();
            PythonSource source = Guests.source("print('" + text + "')");
            long start = System.nanoTime();
            Guests.PYTHON.translate(source);
            long middle = System.nanoTime();
            assertThat(Guests.run(Guests.compile(source), "").out()).isEqualTo(text + "\n");
            inAll = Math.min(inAll, System.nanoTime() - middle);
            translating = Math.min(translating, middle - start);
        }
        System.out.printf(
                Locale.ROOT,
                "a new hello to its output %.0f ms, of which translating %.0f ms%n",
                inAll / 1e6,
                translating / 1e6);
    }
}
