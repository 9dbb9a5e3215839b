package dev.joulebox.playd.limits;

import dev.joulebox.shell.job.Ending;
import java.time.Duration;
import java.util.Map;

/**
 * A supervisor's present load, and its totals since it was opened.
 *
 * @param runs how many have ended, with an entry for every ending
 * @param cgroups whether the kernel holds each session to its memory
 */
public record Statistics(
        int sessions,
        int activeRuns,
        Map<Ending, Long> runs,
        long overloads,
        long expired,
        Duration runTime,
        boolean cgroups) {}
