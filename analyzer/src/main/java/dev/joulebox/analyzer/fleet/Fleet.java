package dev.joulebox.analyzer.fleet;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.gate.GateResult;
import dev.joulebox.analyzer.report.Attention;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.corpus.CveId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A report for each group of hosts that are alike. Outputs number the groups from 1. */
public record Fleet(List<Report> groups) {
    /**
     * A CVE that is exposed on some hosts.
     *
     * @param concern the most urgent of any group
     * @param groups their numbers
     */
    record Spread(Finding finding, Attention.Concern concern, boolean exploited, int hosts, List<Integer> groups) {
        Spread and(Spread other) {
            List<Integer> both = new ArrayList<>(groups);
            both.addAll(other.groups);
            Attention.Concern worst = concern.compareTo(other.concern) <= 0 ? concern : other.concern;
            return new Spread(finding, worst, exploited, hosts + other.hosts, both);
        }
    }

    /** Where only a kernel was named, that counts as one. */
    public int hosts() {
        return groups.stream()
                .mapToInt(group -> Math.max(1, names(group).size()))
                .sum();
    }

    /** Empty when no gate was run. */
    public Optional<Boolean> passed() {
        return groups.get(0).gate().map(any -> groups.stream().noneMatch(Fleet::failed));
    }

    static boolean failed(Report group) {
        return !group.gate().map(GateResult::passed).orElse(true);
    }

    static List<String> names(Report group) {
        return group.assessment().host().names();
    }

    /** The known-exploited first, then by concern, then the most widespread. */
    List<Spread> exposed() {
        Map<CveId, Spread> byId = new HashMap<>();
        for (int i = 0; i < groups.size(); i++) {
            Assessment assessment = groups.get(i).assessment();
            int hosts = assessment.host().names().size();
            for (Finding finding : assessment.open()) {
                Optional<Attention> row = Attention.of(finding, assessment.untrusted())
                        .filter(found -> found.concern() != Attention.Concern.STALE);
                if (row.isPresent()) {
                    boolean exploited = assessment.corpus().kev(finding.id()).isPresent();
                    byId.merge(
                            finding.id(),
                            new Spread(finding, row.get().concern(), exploited, hosts, List.of(i + 1)),
                            Spread::and);
                }
            }
        }
        return byId.values().stream()
                .sorted(Comparator.<Spread, Boolean>comparing(row -> !row.exploited())
                        .thenComparing(Spread::concern)
                        .thenComparing(row -> -row.hosts())
                        .thenComparing(row -> row.finding().id(), Comparator.reverseOrder()))
                .toList();
    }
}
