package dev.joulebox.sandbox;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * The launcher's report of one run.
 *
 * @param hostUid the program's uid as the host sees it
 * @param survivors the names that its children had given themselves, of those that its end killed
 */
public record Result(Termination outcome, Duration wallTime, Duration cpuTime, long hostUid, List<String> survivors) {
    public Result {
        survivors = List.copyOf(survivors);
    }

    /** Reads what a launcher left that ended with this status, under a bundle with these limits. */
    public static Result read(byte[] json, int status, Map<String, Long> limits) throws IOException {
        return json.length > 0
                ? ResultJson.read(json, limits)
                : of(new Termination.LaunchFailed("launcher", "it ended with status " + status + " and no result"));
    }

    static Result of(Termination outcome) {
        return new Result(outcome, Duration.ZERO, Duration.ZERO, -1, List.of());
    }
}
