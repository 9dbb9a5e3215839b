package dev.joulebox.analyzer.history;

import dev.joulebox.analyzer.report.Words;
import dev.joulebox.corpus.CveId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What differs between two recorded assessments, and why. Classification is a pure function, so a status can change
 * only with an input that it depends on; where several of those changed, each is named.
 *
 * @param inputs the inputs that differ
 * @param findings the statuses that differ, for the subjects that both assessments have
 */
public record HistoryDiff(long from, long to, List<Input> inputs, List<Change> findings) {
    private static final String ABSENT = "absent";

    public record Input(String what, String before, String after) {}

    /**
     * One status of one CVE.
     *
     * @param subjects empty when it is the host status
     * @param why of {@code kernel}, {@code policy}, {@code review} and {@code record}; {@code joulebox} when only the
     *     analyzer is another
     */
    public record Change(String cve, List<String> subjects, String before, String after, List<String> why) {}

    private record Shared(String before, String after, List<String> why) {}

    static HistoryDiff between(History.Entry before, Statuses then, History.Entry after, Statuses now) {
        Provenance a = before.provenance();
        Provenance b = after.provenance();
        SortedSet<String> cves = new TreeSet<>(Comparator.comparing(CveId::parse));
        cves.addAll(then.byCve().keySet());
        cves.addAll(now.byCve().keySet());
        boolean hostChanged = !a.host().equals(b.host()) || !a.kernelBuild().equals(b.kernelBuild());
        Map<String, String> oldPolicies = policies(a);
        Map<String, String> newPolicies = policies(b);
        List<Change> changes = new ArrayList<>();
        for (String cve : cves) {
            Statuses.Row old = then.byCve().get(cve);
            Statuses.Row row = now.byCve().get(cve);
            if (old == null || row == null) {
                changes.add(new Change(cve, List.of(), host(old), host(row), List.of("record")));
            } else {
                changes.addAll(compare(cve, old, row, hostChanged, oldPolicies, newPolicies));
            }
        }
        return new HistoryDiff(before.id(), after.id(), inputs(a, b), List.copyOf(changes));
    }

    private static List<Change> compare(
            String cve,
            Statuses.Row old,
            Statuses.Row row,
            boolean hostChanged,
            Map<String, String> oldPolicies,
            Map<String, String> newPolicies) {
        List<Change> changes = new ArrayList<>();
        boolean reviewChanged = !old.review().equals(row.review());
        boolean recordChanged = !old.record().equals(row.record());
        boolean hostStatusChanged = !old.host().equals(row.host());
        if (hostStatusChanged) {
            changes.add(new Change(
                    cve, List.of(), old.host(), row.host(), why(hostChanged, false, reviewChanged, recordChanged)));
        }
        Map<Shared, List<String>> groups = new LinkedHashMap<>();
        newPolicies.forEach((subject, revision) -> {
            String oldRevision = oldPolicies.get(subject);
            if (oldRevision == null || old.verdict(oldRevision).equals(row.verdict(revision))) {
                return;
            }
            String was = old.verdict(oldRevision);
            String is = row.verdict(revision);
            boolean entryChanged = !entry(was).equals(entry(is));
            boolean policy = entryChanged && !oldRevision.equals(revision);
            // With the host status as it was, the kernel can matter only through its Landlock ABI.
            boolean kernel = hostChanged && (hostStatusChanged || !(policy || reviewChanged || recordChanged));
            boolean record = recordChanged && (hostStatusChanged || !(policy || reviewChanged));
            groups.computeIfAbsent(
                            new Shared(was, is, why(kernel, policy, reviewChanged, record)), key -> new ArrayList<>())
                    .add(subject);
        });
        groups.forEach((shared, subjects) ->
                changes.add(new Change(cve, List.copyOf(subjects), shared.before(), shared.after(), shared.why())));
        return changes;
    }

    /** The direct and indirect statuses, which are all that a policy decides. */
    private static String entry(String verdict) {
        return verdict.substring(verdict.indexOf(' ') + 1);
    }

    private static List<String> why(boolean kernel, boolean policy, boolean review, boolean record) {
        List<String> causes = new ArrayList<>();
        List<String> names = List.of("kernel", "policy", "review", "record");
        List<Boolean> changed = List.of(kernel, policy, review, record);
        for (int i = 0; i < names.size(); i++) {
            if (changed.get(i)) {
                causes.add(names.get(i));
            }
        }
        return causes.isEmpty() ? List.of("joulebox") : List.copyOf(causes);
    }

    private static List<Input> inputs(Provenance a, Provenance b) {
        Map<String, Function<Provenance, String>> facts = new LinkedHashMap<>();
        facts.put("kernel", Provenance::host);
        facts.put("kernel build", Provenance::kernelBuild);
        facts.put("data date", Provenance::dataDate);
        facts.put("records", p -> Words.brief(p.dataRevision()));
        facts.put("reviews", p -> Words.brief(p.reviewsRevision()));
        facts.put("joulebox", Provenance::runtime);
        SortedSet<String> subjects = new TreeSet<>(policies(a).keySet());
        subjects.addAll(policies(b).keySet());
        for (String name : subjects) {
            facts.put(
                    "policy of " + name,
                    p -> subject(p, name)
                            .map(subject -> Words.brief(subject.policyRevision()))
                            .orElse(ABSENT));
            facts.put(
                    "compiler of " + name,
                    p -> subject(p, name).map(Provenance.Policy::compiler).orElse(""));
        }
        return facts.entrySet().stream()
                .map(fact -> new Input(
                        fact.getKey(), fact.getValue().apply(a), fact.getValue().apply(b)))
                .filter(input -> !input.before().equals(input.after()))
                .toList();
    }

    private static Optional<Provenance.Policy> subject(Provenance provenance, String name) {
        return provenance.subjects().stream()
                .filter(subject -> subject.name().equals(name))
                .findFirst();
    }

    private static Map<String, String> policies(Provenance provenance) {
        return provenance.subjects().stream()
                .collect(Collectors.toMap(
                        Provenance.Policy::name, Provenance.Policy::policyRevision, (x, y) -> x, LinkedHashMap::new));
    }

    private static String host(Statuses.@Nullable Row row) {
        return row == null ? ABSENT : row.host();
    }
}
