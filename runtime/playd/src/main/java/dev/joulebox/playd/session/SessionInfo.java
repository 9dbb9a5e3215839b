package dev.joulebox.playd.session;

import java.time.Instant;
import java.util.Map;

/**
 * A session at one moment.
 *
 * @param directory where its next command starts
 * @param environment the variables of its next command
 * @param diskBytes as last measured
 */
public record SessionInfo(
        String id,
        Instant created,
        Instant expires,
        String directory,
        Map<String, String> environment,
        Map<String, String> labels,
        int activeRuns,
        long diskBytes) {}
