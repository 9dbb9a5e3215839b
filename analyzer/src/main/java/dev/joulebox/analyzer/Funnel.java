package dev.joulebox.analyzer;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How many CVEs are left after each question: does this version have it, is it built, and can a subject enter it. */
public final class Funnel {
    private final Assessment assessment;
    private final List<Finding> open;
    private final Map<String, Map<Exposure, Integer>> byKey = new HashMap<>();

    public Funnel(Assessment assessment) {
        this.assessment = assessment;
        this.open = assessment.open();
    }

    public int records() {
        return assessment.findings().size();
    }

    /** Those that the kernel's version has, or may have. */
    public int affecting() {
        return (int)
                assessment.findings().stream().filter(Finding::affectsVersion).count();
    }

    /** Those of them whose code this build holds, or may hold: the open ones. */
    public int built() {
        return open.size();
    }

    /** Those of them that have a review, or that areas speak for. */
    public int accountedFor() {
        return (int) open.stream()
                .filter(finding -> finding.isReviewed() || finding.why().areasSpeak())
                .count();
    }

    /** The open CVEs by where they stand for a subject, zeros included. */
    public Map<Exposure, Integer> of(Subject subject) {
        return byKey.computeIfAbsent(subject.key(), key -> {
            Map<Exposure, Integer> counts = new EnumMap<>(Exposure.class);
            List.of(Exposure.values()).forEach(exposure -> counts.put(exposure, 0));
            open.forEach(
                    finding -> counts.merge(finding.verdict(subject).exposure().orElseThrow(), 1, Integer::sum));
            return counts;
        });
    }

    public int exposed(Subject subject) {
        return of(subject).entrySet().stream()
                .filter(count -> count.getKey().isExposed())
                .mapToInt(Map.Entry::getValue)
                .sum();
    }

    /** Those that are exposed for any guest or shell. */
    public int exposed() {
        List<Subject> untrusted = assessment.untrusted();
        return (int)
                open.stream().filter(finding -> finding.isExposed(untrusted)).count();
    }
}
