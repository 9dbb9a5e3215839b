package dev.joulebox.analyzer.advice;

import dev.joulebox.corpus.CveId;
import java.util.List;

/**
 * A change, with what an assessment after it shows. "Exposed" is for the change's subject, or else for any guest or shell.
 *
 * @param closes those that it clears, or leaves no longer exposed
 * @param opens those that were not open and now are, or were not exposed and now are
 */
public record Suggestion(Measure measure, Gain gain, List<CveId> closes, List<CveId> opens) {}
