package dev.joulebox.analyzer.gate;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.corpus.KernelVersion;
import dev.joulebox.policy.Arch;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One section of a baseline: the policies and findings that were accepted on some alike hosts.
 *
 * @param hosts their names; none where the command line described the host
 * @param arch absent where both were judged
 * @param syscalls by subject, for whoever reviews the file. Nothing is judged by them, and they are not read back
 * @param standings by CVE, then by subject
 */
record Acceptance(
        List<String> hosts,
        KernelRelease kernel,
        Optional<Arch> arch,
        List<Subject> subjects,
        Map<String, List<String>> syscalls,
        Map<CveId, Map<String, Standing>> standings) {

    KernelVersion version() {
        return kernel.effective().numbers();
    }

    Acceptance withoutFindings() {
        return new Acceptance(hosts, kernel, arch, subjects, syscalls, Map.of());
    }

    /** @param earlier one of {@link #subjects} */
    Optional<Standing> standing(CveId id, Subject earlier) {
        return Optional.ofNullable(standings.getOrDefault(id, Map.of()).get(earlier.name()));
    }

    /** Why it is no guide to this assessment's host, for the user. */
    Optional<String> whyNotFor(Assessment assessment) {
        KernelRelease now = assessment.host().kernel();
        return Upgrade.whyUnrelated(kernel.effective(), now)
                .map(why -> "this is a baseline of Linux " + kernel + ", and the kernel is " + now + ", " + why
                        + ". Make a baseline of that kernel")
                .or(() -> arch.flatMap(only -> assessment.subjects().stream()
                        .filter(subject -> !List.of(only).containsAll(assessment.architectures(subject)))
                        .findFirst()
                        .map(subject -> "this is a baseline of " + only + " alone, and " + subject.name()
                                + " is judged on " + assessment.architectures(subject)
                                + ". Give the same --arch, or make a new baseline")));
    }
}
