package dev.joulebox.bench;

import java.io.IOException;
import java.util.Locale;

/** The benchmarks, each with the most that its ratio may be. */
enum Row {
    FOLDER(1.5),
    STORE(0.5),
    RECORDS(10),
    PROGRAMS(3),
    FLEET(12),
    CPU(1.1),
    GC(1.1),
    CHANNELS(1.1),
    LAUNCH(1.25),
    COLD(1.25),
    RUN(3),
    COMPUTE(0.5),
    GO(0.8),
    PYTHON(1.5),
    FORWARD(3),
    CSV(1),
    JSON(1);

    final double target;

    Row(double target) {
        this.target = target;
    }

    Comparison.Pair prepare(Workbench bench) throws IOException {
        return switch (this) {
            case FOLDER -> new Assessments(bench).folder();
            case STORE -> new Assessments(bench).store();
            case RECORDS -> new Assessments(bench).records();
            case PROGRAMS -> new Assessments(bench).programs();
            case FLEET -> new Assessments(bench).fleet();
            case CPU, GC, CHANNELS -> new GuestBenchmarks(bench).work(toString());
            case LAUNCH, COLD -> new GuestBenchmarks(bench).launch(this == COLD);
            case RUN -> new Reruns(bench).hello();
            case COMPUTE -> new Reruns(bench).compute();
            case CSV, JSON -> new GuestBenchmarks(bench).rows(toString());
            case FORWARD -> ForwardedRequests.pair(bench);
            case GO -> bench.playd().go();
            case PYTHON -> bench.playd().python();
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
