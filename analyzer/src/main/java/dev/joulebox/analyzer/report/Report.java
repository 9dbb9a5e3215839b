package dev.joulebox.analyzer.report;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.gate.Gate;
import dev.joulebox.analyzer.gate.GateResult;
import java.time.Instant;
import java.util.Optional;

/**
 * What a format renders.
 *
 * @param gate present when the gate was run
 * @param time for the formats that must carry one
 */
public record Report(Assessment assessment, Optional<GateResult> gate, Instant time) {
    /** For formats that are lists of problems: with no gate, those that the default one would find. */
    public GateResult judged() {
        return gate.orElseGet(() -> Gate.DEFAULT.judge(assessment));
    }
}
