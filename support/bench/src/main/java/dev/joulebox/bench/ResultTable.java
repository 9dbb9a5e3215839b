package dev.joulebox.bench;

import dev.joulebox.bench.Comparison.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The results, as the Markdown that docs/benchmarks.md holds. */
final class ResultTable {
    static final String HEADER = """
            | Name | Joulebox | Baseline | Ratio | Range | Target | Result | CPU time | CPU ratio | Load |
            |---|--:|--:|--:|--:|--:|---|--:|--:|--:|""";

    private ResultTable() {}

    static String line(Row row, Comparison result) {
        List<Double> ratios = result.ratios();
        double ratio = Comparison.median(ratios);
        double cpu = meanCpu(result.ours());
        return String.format(
                Locale.ROOT,
                "| %s | %s | %s | %.2f | %.2f-%.2f | %.2f | %s | %s | %.2f | %.1f |",
                row,
                time(medianWall(result.ours())),
                time(medianWall(result.baseline())),
                ratio,
                ratios.get(0),
                ratios.get(ratios.size() - 1),
                row.target,
                ratio <= row.target ? "met" : "MISSED",
                time(cpu),
                cpu / meanCpu(result.baseline()),
                result.load());
    }

    static String unmeasured(Row row, String why) {
        return String.format(Locale.ROOT, "| %s | | | | | %.2f | %s | | | |", row, row.target, why);
    }

    static String machine() throws IOException {
        Matcher model = Pattern.compile("model name\\s*: (.*)").matcher(Files.readString(Path.of("/proc/cpuinfo")));
        return "Machine: %s cores of %s, Linux %s, Java %s."
                .formatted(
                        Runtime.getRuntime().availableProcessors(),
                        model.find() ? model.group(1) : System.getProperty("os.arch"),
                        System.getProperty("os.version"),
                        System.getProperty("java.version"));
    }

    /** Replaces the page's line for each row that was measured, and leaves the others. */
    static String update(String page, List<String> lines, String machine) {
        String updated = page.replaceFirst("(?m)^Machine: .*$", Matcher.quoteReplacement(machine));
        for (String line : lines) {
            String name = line.substring(0, line.indexOf('|', 1) + 1);
            updated = updated.replaceFirst("(?m)^" + Pattern.quote(name) + ".*$", Matcher.quoteReplacement(line));
        }
        return updated;
    }

    private static double medianWall(List<Sample> samples) {
        return Comparison.median(samples.stream().map(Sample::wall).toList());
    }

    /** The mean evens out the coarse clock. */
    private static double meanCpu(List<Sample> samples) {
        return samples.stream().mapToDouble(Sample::cpu).average().orElseThrow();
    }

    private static String time(double seconds) {
        return seconds < 1
                ? String.format(Locale.ROOT, "%.1f ms", seconds * 1000)
                : String.format(Locale.ROOT, "%.2f s", seconds);
    }
}
