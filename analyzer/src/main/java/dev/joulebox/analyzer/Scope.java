package dev.joulebox.analyzer;

import dev.joulebox.policy.format.ContainerRuntime;
import dev.joulebox.policy.io.PolicySet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What an assessment leaves out, and what it had to leave open.
 *
 * @param skipped the inputs that were not judged. No gate passes over one that may be a policy
 * @param runtime the container runtime that the user named
 * @param runtimeChanges where none was named and it matters, how many verdicts naming each would change
 */
public record Scope(
        List<Unconfined> unconfined,
        List<PolicySet.Skipped> skipped,
        Optional<ContainerRuntime> runtime,
        Map<ContainerRuntime, Integer> runtimeChanges) {

    public static final Scope WHOLE = new Scope(List.of(), List.of(), Optional.empty(), Map.of());

    /** A part of the system that no policy covers, and of which the assessment therefore says nothing. */
    public record Unconfined(String name, String description) {}
}
