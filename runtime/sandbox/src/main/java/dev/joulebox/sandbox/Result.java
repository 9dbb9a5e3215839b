package dev.joulebox.sandbox;

import dev.joulebox.policy.BpfProgram;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The launcher's report of one run.
 *
 * @param hostUid the program's uid as the host sees it
 * @param filters after {@link Launch#readingFilters}, the stack that was in force when the program ended, oldest first
 * @param filtersError why the kernel would not show the filters: it shows them only to the host's root, when that is
 *     under no filter itself
 * @param survivors the names that its children had given themselves, of those that its end killed
 */
public record Result(
        Termination outcome,
        Duration wallTime,
        Duration cpuTime,
        long hostUid,
        List<BpfProgram> filters,
        Optional<String> filtersError,
        List<String> survivors) {
    public Result {
        filters = List.copyOf(filters);
        survivors = List.copyOf(survivors);
    }

    /** Reads what a launcher left that ended with this status, under a bundle with these limits. */
    public static Result read(byte[] json, int status, Map<String, Long> limits) throws IOException {
        return json.length > 0
                ? ResultJson.read(json, limits)
                : of(new Termination.LaunchFailed("launcher", "it ended with status " + status + " and no result"));
    }

    static Result of(Termination outcome) {
        return new Result(outcome, Duration.ZERO, Duration.ZERO, -1, List.of(), Optional.empty(), List.of());
    }
}
