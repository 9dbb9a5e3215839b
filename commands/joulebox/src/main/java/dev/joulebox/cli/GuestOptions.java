package dev.joulebox.cli;

import dev.joulebox.plumbing.Quantities;
import dev.joulebox.sandbox.Limit;
import dev.joulebox.sandbox.Limits;
import dev.joulebox.toolchain.BuildOptions;
import dev.joulebox.toolchain.Feature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** The flags that shape a guest's bundle. */
final class GuestOptions {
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

    // Fields, since reflection lists methods in no fixed order, and help and completions would follow it.
    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            converter = Quantities.Size.class,
            description = "Heap and stacks (default: 512MiB).")
    private long memory = BuildOptions.DEFAULT.memoryBytes();

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            converter = Quantities.Time.class,
            description = "Time on the clock (default: 60s).")
    private @Nullable Long wallTime;

    @Option(
            names = "--cpu-time",
            paramLabel = "TIME",
            converter = Quantities.Time.class,
            description = "Time on the processor (default: 30s).")
    private @Nullable Long cpuTime;

    @Option(
            names = "--max-output",
            paramLabel = "SIZE",
            converter = Quantities.Size.class,
            description = "Standard output and standard error together (default: 64MiB).")
    private @Nullable Long outputSize;

    @Option(
            names = "--max-file-size",
            paramLabel = "SIZE",
            converter = Quantities.Size.class,
            description = "Any one file (default: 256MiB).")
    private @Nullable Long fileSize;

    BuildOptions options() {
        Limits limits = with(BuildOptions.DEFAULT.limits(), Limit.WALL_TIME, wallTime);
        limits = with(limits, Limit.CPU_TIME, cpuTime);
        limits = with(limits, Limit.OUTPUT_SIZE, outputSize);
        limits = with(limits, Limit.FILE_SIZE, fileSize);
        BuildOptions chosen = BuildOptions.DEFAULT
                .withLimits(limits)
                .withDenied(Set.copyOf(denied))
                .withExplained(false);
        try {
            return chosen.withMemoryBytes(memory);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), "--memory: " + e.getMessage(), e);
        }
    }

    private static Limits with(Limits limits, Limit limit, @Nullable Long value) {
        return value == null ? limits : limits.with(limit, value);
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
