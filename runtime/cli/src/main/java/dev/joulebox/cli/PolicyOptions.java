package dev.joulebox.cli;

import dev.joulebox.playd.api.Quantities;
import dev.joulebox.sandbox.Limit;
import dev.joulebox.toolchain.BuildOptions;
import dev.joulebox.toolchain.Feature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** The flags that shape a guest's bundle. */
final class PolicyOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(
            names = "--deny",
            paramLabel = "FEATURE",
            split = "\\s*,\\s*",
            splitSynopsisLabel = ",",
            converter = FeatureName.class,
            description = "Reject a program that needs any of these: stdin, files, file-writes, clock, random,"
                    + " goroutines, memory-release.")
    private List<Feature> denied = new ArrayList<>();

    private BuildOptions chosen = BuildOptions.DEFAULT;

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            converter = Quantities.Size.class,
            description = "Heap and stacks (default: 512MiB).")
    void memory(long bytes) {
        try {
            chosen = chosen.withMemoryBytes(bytes);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), "--memory: " + e.getMessage(), e);
        }
    }

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            converter = Quantities.Time.class,
            description = "Time on the clock (default: 60s).")
    void wallTime(long millis) {
        limit(Limit.WALL_TIME, millis);
    }

    @Option(
            names = "--cpu-time",
            paramLabel = "TIME",
            converter = Quantities.Time.class,
            description = "Time on the processor (default: 30s).")
    void cpuTime(long millis) {
        limit(Limit.CPU_TIME, millis);
    }

    @Option(
            names = "--max-output",
            paramLabel = "SIZE",
            converter = Quantities.Size.class,
            description = "Standard output and standard error together (default: 64MiB).")
    void outputSize(long bytes) {
        limit(Limit.OUTPUT_SIZE, bytes);
    }

    @Option(
            names = "--max-file-size",
            paramLabel = "SIZE",
            converter = Quantities.Size.class,
            description = "Any one file (default: 256MiB).")
    void fileSize(long bytes) {
        limit(Limit.FILE_SIZE, bytes);
    }

    private void limit(Limit limit, long value) {
        chosen = chosen.withLimits(chosen.limits().with(limit, value));
    }

    BuildOptions options() {
        return chosen.withDenied(Set.copyOf(denied)).withExplained(false);
    }

    static final class FeatureName implements ITypeConverter<Feature> {
        @Override
        public Feature convert(String name) {
            return Feature.named(name.strip())
                    .orElseThrow(() -> new TypeConversionException(
                            "'" + name + "' is not one of " + Arrays.toString(Feature.values())));
        }
    }
}
