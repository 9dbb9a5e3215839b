package dev.joulebox.analyzer.advice;

import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * A change that is worth assessing. The estimate only orders the work, and is never reported.
 *
 * @param measure it is put in words only if it is assessed
 */
record Candidate(
        Measure.Kind kind, boolean disruptive, Gain estimate, Supplier<Measure> measure, UnaryOperator<Setup> change) {}
