package dev.joulebox.analyzer;

import dev.joulebox.plumbing.Text;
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
 * @param only where the user gave a list of ids, each of them. The findings are then of those alone
 * @param versions those that the user named of what starts the subjects, each with its option
 */
public record Scope(
        List<Unconfined> unconfined,
        List<PolicySet.Skipped> skipped,
        Optional<ContainerRuntime> runtime,
        Map<ContainerRuntime, Integer> runtimeChanges,
        Optional<List<Listed>> only,
        List<String> versions) {

    public static final Scope WHOLE = new Scope(List.of(), List.of(), Optional.empty(), Map.of());

    /** Of every CVE. */
    public Scope(
            List<Unconfined> unconfined,
            List<PolicySet.Skipped> skipped,
            Optional<ContainerRuntime> runtime,
            Map<ContainerRuntime, Integer> runtimeChanges) {
        this(unconfined, skipped, runtime, runtimeChanges, Optional.empty(), List.of());
    }

    public Scope forVersions(List<String> named) {
        return new Scope(unconfined, skipped, runtime, runtimeChanges, only, List.copyOf(named));
    }

    /** What the runtimes would change was counted over every CVE, so it is dropped. */
    public Scope limitedTo(List<Listed> ids) {
        return new Scope(unconfined, skipped, runtime, Map.of(), Optional.of(List.copyOf(ids)), versions);
    }

    /**
     * An id of the user's list.
     *
     * @param packages those that the scanner found it in
     */
    public record Listed(String id, Answer answer, List<String> packages) {}

    /** What became of a listed id. It prints as its word in reports. */
    public enum Answer {
        ASSESSED("Assessed"),
        NO_RECORD("In no kernel record that was read, which clears nothing"),
        REJECTED("Rejected by the CNA"),
        NOT_KERNEL("Not the kernel's, since only other packages have them and no kernel record does");

        private static final int MAX_NAMED = 10;

        private final String meaning;

        Answer(String meaning) {
            this.meaning = meaning;
        }

        public String meaning() {
            return meaning;
        }

        /** Names the ids that have this answer, if any has. */
        public Optional<String> sentence(List<Listed> listed) {
            List<String> ids = listed.stream()
                    .filter(each -> each.answer() == this)
                    .map(Listed::id)
                    .toList();
            String more = ids.size() > MAX_NAMED ? " and " + (ids.size() - MAX_NAMED) + " more" : "";
            return ids.isEmpty()
                    ? Optional.empty()
                    : Optional.of(meaning + ": " + String.join(", ", ids.subList(0, Math.min(MAX_NAMED, ids.size())))
                            + more + ".");
        }

        @Override
        public String toString() {
            return Text.word(this);
        }
    }

    /** A part of the system that no policy covers, and of which the assessment therefore says nothing. */
    public record Unconfined(String name, String description) {}
}
