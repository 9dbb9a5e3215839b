package dev.joulebox.analyzer;

import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.CveRecord;
import dev.joulebox.corpus.HostVerdict;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * One CVE on the assessed host. It has a verdict for every subject, reviewed or not.
 *
 * @param affectsVersion the kernel's version has the flaw or may, whether or not this build holds the code
 * @param absentFromBuild the host's own architecture or config leaves the code out, so that no machine that installs
 *     this build has it. One machine's settings, such as a blocked module, never make it so
 * @param verdicts by the subjects' keys
 */
public record Finding(
        CveRecord record,
        HostVerdict host,
        boolean affectsVersion,
        boolean absentFromBuild,
        Rationale why,
        Map<String, Verdict> verdicts) {
    public CveId id() {
        return record.id();
    }

    /** The files of the fix that a kernel is made from, where the kernel's own record names them. */
    public List<String> files() {
        return FlawPlace.files(record);
    }

    /** Whether the kernel has the flaw, or may have. */
    public boolean isOpen() {
        return !host.status().isCleared();
    }

    /** Whether its own entry point is established. */
    public boolean isReviewed() {
        return why.entry().isPresent();
    }

    /** The review's title, or else the record's. */
    public String title() {
        return why.title().isEmpty() ? record.title() : why.title();
    }

    /** The verdict for one of the assessment's subjects. */
    public Verdict verdict(Subject subject) {
        return Objects.requireNonNull(verdicts.get(subject.key()), "the subject was not assessed");
    }

    public boolean isExposed(Collection<Subject> subjects) {
        return isOpen()
                && subjects.stream().anyMatch(subject -> verdict(subject).isExposed());
    }

    /** The worst classification for any of these subjects, of which there must be one. */
    public Classification worst(Collection<Subject> subjects) {
        return subjects.stream()
                .map(subject -> verdict(subject).classification())
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }
}
