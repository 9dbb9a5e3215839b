package dev.joulebox.analyzer;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What an assessment leaves out, and what it had to leave open.
 *
 * @param runtime the container runtime that the user named
 * @param runtimeChanges where none was named and it matters, how many verdicts naming each would change
 */
public record Scope(
        List<Unconfined> unconfined,
        List<Skipped> skipped,
        Optional<String> runtime,
        Map<String, Integer> runtimeChanges) {

    public static final Scope WHOLE = new Scope(List.of(), List.of(), Optional.empty(), Map.of());

    /** A part of the system that no policy covers, and of which the assessment therefore says nothing. */
    public record Unconfined(String name, String description) {}

    /** An input that was not judged. No gate passes over one that may be a policy. */
    public record Skipped(Path file, String reason, boolean mayBePolicy) {
        @Override
        public String toString() {
            return file + " was skipped: " + reason + ".";
        }
    }
}
