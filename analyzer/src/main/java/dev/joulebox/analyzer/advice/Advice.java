package dev.joulebox.analyzer.advice;

import dev.joulebox.analyzer.Assessment;
import java.util.List;

/**
 * What to change.
 *
 * @param changes each counted alone, the best first
 * @param untried how many more might close something, and promised too little to be assessed
 */
public record Advice(Assessment assessment, List<Suggestion> changes, int untried, List<Step> plan) {
    /** A change that counts only what the steps before it left, and what is left after it for any guest or shell. */
    public record Step(Suggestion change, int open, int exposed) {}
}
