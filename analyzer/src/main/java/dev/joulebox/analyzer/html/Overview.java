package dev.joulebox.analyzer.html;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Direct;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Funnel;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.gate.SyscallCut;
import dev.joulebox.analyzer.report.Attention;
import dev.joulebox.analyzer.report.Words;
import dev.joulebox.policy.engine.EffectivePolicy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The report's sums: the funnel, each subject's counts, and the calls that the reachable CVEs depend on. */
final class Overview {
    /** The steps of the funnel, each a subset of the one before. */
    enum Step {
        ALL,
        VERSION,
        BUILT,
        EXPOSED
    }

    record Bar(int step, int count, double percent) {}

    record Count(String name, long count) {}

    record SubjectRow(
            String name,
            String role,
            String architectures,
            String revision,
            List<String> syscalls,
            int exposed,
            List<Count> counts) {}

    /** {@code syscalls} is the smallest set to give up; it is empty when giving up calls would not close these. */
    record Dependency(List<String> syscalls, List<String> subjects, List<String> cves) {}

    private final Assessment assessment;
    private final List<Subject> untrusted;
    private final List<Finding> open;
    private final Funnel funnel;

    Overview(Assessment assessment) {
        this.assessment = assessment;
        this.untrusted = assessment.untrusted();
        this.funnel = new Funnel(assessment);
        this.open = assessment.open();
    }

    Optional<Attention.Concern> concern(Finding finding) {
        return Attention.of(finding, untrusted).map(Attention::concern);
    }

    /** The last step that holds this finding, counted from 0. */
    int depth(Finding finding) {
        return List.of(Step.values()).indexOf(lastStep(finding));
    }

    private Step lastStep(Finding finding) {
        if (finding.isOpen()) {
            return finding.isExposed(untrusted) ? Step.EXPOSED : Step.BUILT;
        }
        return finding.affectsVersion() ? Step.VERSION : Step.ALL;
    }

    List<Bar> funnel() {
        int[] counts = new int[Step.values().length];
        for (Finding finding : assessment.findings()) {
            for (int step = depth(finding); step >= 0; step--) {
                counts[step]++;
            }
        }
        List<Bar> bars = new ArrayList<>();
        for (int step = 0; step < counts.length; step++) {
            bars.add(new Bar(step, counts[step], 100.0 * counts[step] / Math.max(1, counts[0])));
        }
        return bars;
    }

    List<Count> concerns() {
        List<Attention.Concern> found =
                open.stream().flatMap(finding -> concern(finding).stream()).toList();
        return Stream.of(Attention.Concern.values())
                .map(concern -> new Count(
                        concern.words(), found.stream().filter(concern::equals).count()))
                .toList();
    }

    List<SubjectRow> subjects() {
        return assessment.subjects().stream().map(this::subject).toList();
    }

    private SubjectRow subject(Subject subject) {
        return new SubjectRow(
                subject.name(),
                subject.role().toString(),
                Words.architectures(assessment, subject),
                subject.policyRevision(),
                subject.builds().stream()
                        .flatMap(build -> EffectivePolicy.of(
                                assessment.host().enforced(build),
                                assessment.host().arch(),
                                assessment.host().landlockAbi())
                                .syscalls()
                                .stream())
                        .distinct()
                        .sorted()
                        .toList(),
                funnel.exposed(subject),
                funnel.of(subject).entrySet().stream()
                        .map(count -> new Count(count.getKey().toString(), count.getValue()))
                        .toList());
    }

    /** Subjects share a row where the same calls close the same CVEs. The calls that close the most come first. */
    List<Dependency> dependencies() {
        Map<Map.Entry<List<String>, List<String>>, List<String>> sharing = new LinkedHashMap<>();
        for (Subject subject : assessment.subjects()) {
            reachableByCalls(subject)
                    .forEach((calls, cves) -> sharing.computeIfAbsent(Map.entry(calls, cves), key -> new ArrayList<>())
                            .add(subject.name()));
        }
        return sharing.entrySet().stream()
                .map(row -> new Dependency(
                        row.getKey().getKey(), row.getValue(), row.getKey().getValue()))
                .sorted(Comparator.comparing((Dependency row) -> row.syscalls().isEmpty())
                        .thenComparing(row -> -row.cves().size()))
                .toList();
    }

    private Map<List<String>, List<String>> reachableByCalls(Subject subject) {
        Map<List<String>, List<String>> cves = new LinkedHashMap<>();
        for (Finding finding : open) {
            if (finding.verdict(subject).direct() == Direct.REACHABLE) {
                List<String> calls = SyscallCut.smallest(
                                finding.verdict(subject).evidence().stream().toList())
                        .map(List::copyOf)
                        .orElse(List.of());
                cves.computeIfAbsent(calls, key -> new ArrayList<>())
                        .add(finding.id().toString());
            }
        }
        return cves;
    }
}
