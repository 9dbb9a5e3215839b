package dev.joulebox.toolchain;

import dev.joulebox.policy.Bundle;
import dev.joulebox.sandbox.Launch;
import dev.joulebox.sandbox.Streams;
import dev.joulebox.sandbox.Termination;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A compiled program, and the bundle to run it under.
 *
 * <pre>{@code
 * sandbox.run(guest.bundle(), guest.launch(argv, Map.of(), home), guest.streams(Streams.inherit()));
 * }</pre>
 *
 * @param binary in the cache, where it stays for at least ten minutes
 * @param reasons for each syscall of the final filter, in a fixed order
 */
public record Guest(Path binary, Bundle bundle, List<Reason> reasons, BuildOptions options) {
    /** Where a guest that uses files sees its home. */
    public static final String HOME = "/home/guest";

    public static final String TMP = "/tmp";

    /** The host's side of {@link #TMP}, under {@link BuildOptions#sharedTmp}. */
    public static final String TMP_CONTENT = "tmp";

    static final String HOME_CONTENT = "home";
    /** The guest's runtime exits with this when its heap is full. */
    private static final int OUT_OF_MEMORY = 137;

    public Guest {
        reasons = List.copyOf(reasons);
    }

    public boolean uses(Feature feature) {
        return reasons.stream().anyMatch(reason -> reason.feature().equals(Optional.of(feature)));
    }

    /** Whether the bundle mounts the home. If not, the working directory is an empty root. */
    public boolean usesHome() {
        return uses(Feature.FILES) || uses(Feature.FILE_WRITES);
    }

    /**
     * A launch that starts in the home.
     *
     * @param argv the arguments, the program's name first
     * @param environment added to {@code HOME}
     * @param home the host's folder, which is not touched unless the guest {@link #usesHome}
     */
    public Launch launch(List<String> argv, Map<String, String> environment, Path home) {
        Map<String, String> variables = new HashMap<>(Map.of("HOME", HOME));
        variables.putAll(environment);
        Launch launch = Launch.sealed(binary)
                .withCheckpoints(Path.of(binary + ".checkpoints"))
                .withArgv(argv)
                .withEnvironment(variables);
        return usesHome() ? launch.withContent(HOME_CONTENT, home).withDirectory(HOME) : launch;
    }

    /** Whether the guest can read its input, and may. */
    public boolean readsInput() {
        return reasons.stream().anyMatch(reason -> reason.syscall().equals("read"))
                && !options.denied().contains(Feature.STDIN);
    }

    /** Leaves the caller's input alone unless the guest {@link #readsInput}. */
    public Streams streams(Streams offered) {
        return readsInput() ? offered : offered.withoutInput();
    }

    /** This is the guest's own word: a program that exits with 137 looks the same. */
    public static boolean ranOutOfMemory(Termination outcome) {
        return outcome instanceof Termination.Exited exited && exited.status() == OUT_OF_MEMORY;
    }

    /** What to tell the user about the end of a run: the outcome's message, or that of the memory limit. */
    public Optional<String> message(Termination outcome) {
        if (ranOutOfMemory(outcome)) {
            long limit = options.memoryBytes() / MemoryLayout.MIB;
            return Optional.of("memory limit: the program needed more than " + limit + " MiB");
        }
        return outcome.message();
    }
}
