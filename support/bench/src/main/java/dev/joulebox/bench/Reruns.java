package dev.joulebox.bench;

import dev.joulebox.bench.Comparison.Pair;
import dev.joulebox.bench.Comparison.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The rows that time the whole of {@code joulebox run}, for a Python program that has run before. */
record Reruns(Workbench bench) {
    private static final List<String> COMPUTATIONS = List.of(
            "sieve", "mandelbrot", "words", "edit_distance", "grid_search", "objects", "trees", "fibonacci", "queens");
    private static final int HELLOS = 10;

    Pair hello() throws IOException {
        Path script = Files.writeString(bench.scratch.resolve("hello.py"), "print('hello')\n");
        return new Pair(
                bench.repeated(HELLOS, joulebox(), "run", script),
                bench.repeated(HELLOS, bench.python(), script),
                21,
                HELLOS);
    }

    Pair compute() throws IOException {
        Path joulebox = joulebox();
        Path script = bench.checkout.resolve("support/bench/compute.py");
        List<Work> ours = new ArrayList<>();
        List<Work> baseline = new ArrayList<>();
        for (String name : COMPUTATIONS) {
            ProcessBuilder cpython = bench.command(bench.python(), script, name);
            String result = Workbench.run(cpython, "");
            ours.add(() -> Workbench.run(bench.command(joulebox, "run", script, name), result));
            baseline.add(() -> Workbench.run(cpython, result));
        }
        return new Pair(inTurn(ours), inTurn(baseline), 5, COMPUTATIONS.size());
    }

    private Path joulebox() throws IOException {
        Path command = bench.checkout.resolve("bin/joulebox");
        if (!Files.isExecutable(command)) {
            throw new Workbench.Missing("bin/joulebox");
        }
        return command;
    }

    private static Work inTurn(List<Work> all) {
        return () -> {
            for (Work work : all) {
                work.run();
            }
        };
    }
}
