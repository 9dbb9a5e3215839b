package dev.joulebox.bench;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Two pieces of work, timed in turns, so that a change in the machine's load falls on both. */
record Comparison(List<Sample> ours, List<Sample> baseline, double load) {
    /** Linux reports CPU time in hundredths of a second, whatever its own tick. */
    private static final double TICKS_PER_SECOND = 100;

    /** Throws unless it gave the right result, so that a failure cannot pass as speed. */
    interface Work {
        void run() throws IOException;

        /** Waits for what it goes on doing after its answer. That counts as its CPU time, and slows no other run. */
        default void settle() throws IOException {}
    }

    /** One run of either side does its job {@code batch} times. */
    record Pair(Work ours, Work baseline, int rounds, int batch) {}

    /** In seconds, for one job. */
    record Sample(double wall, double cpu) {}

    static Comparison measure(Pair pair) throws IOException {
        pair.ours().run();
        pair.ours().settle();
        pair.baseline().run();
        List<Sample> ours = new ArrayList<>();
        List<Sample> baseline = new ArrayList<>();
        for (int round = 0; round < pair.rounds(); round++) {
            if (round % 2 == 0) {
                ours.add(sample(pair.ours(), pair.batch()));
            }
            baseline.add(sample(pair.baseline(), pair.batch()));
            if (round % 2 == 1) {
                ours.add(sample(pair.ours(), pair.batch()));
            }
        }
        return new Comparison(
                ours, baseline, ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
    }

    /** Each round's ratio of wall times, lowest first. */
    List<Double> ratios() {
        return IntStream.range(0, ours.size())
                .mapToObj(i -> ours.get(i).wall() / baseline.get(i).wall())
                .sorted()
                .toList();
    }

    static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    private static Sample sample(Work work, int batch) throws IOException {
        long ticks = ticks();
        long start = System.nanoTime();
        work.run();
        double wall = (System.nanoTime() - start) / 1e9;
        work.settle();
        return new Sample(wall / batch, (ticks() - ticks) / TICKS_PER_SECOND / batch);
    }

    /** Of our children that have ended, and of a server that is still running, with its own ended children. */
    private static long ticks() throws IOException {
        List<Long> own = times(ProcessHandle.current());
        long ticks = own.get(2) + own.get(3);
        for (ProcessHandle child : ProcessHandle.current().children().toList()) {
            ticks += times(child).stream().mapToLong(Long::longValue).sum();
        }
        return ticks;
    }

    /** The fields utime, stime, cutime and cstime of proc_pid_stat(5). */
    static List<Long> times(ProcessHandle process) throws IOException {
        String stat = Files.readString(Path.of("/proc/" + process.pid() + "/stat"));
        List<String> fields = List.of(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1));
        return fields.subList(11, 15).stream().map(Long::valueOf).toList();
    }
}
