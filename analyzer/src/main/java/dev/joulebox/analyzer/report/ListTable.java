package dev.joulebox.analyzer.report;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Exposure;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Scope;
import dev.joulebox.analyzer.Subject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A row for every id of {@code --only}, the most urgent first. */
final class ListTable {
    private static final int MAX_NAMES = 3;

    /** @param worst absent where nothing is open */
    private record Row(Optional<Exposure> worst, List<String> cells) {}

    private ListTable() {}

    static void write(Assessment assessment, List<Scope.Listed> listed, Layout out) {
        out.heading("The list: " + Terminal.count(listed.size(), "id"));
        List<Row> rows = new ArrayList<>();
        assessment.findings().forEach(finding -> rows.add(row(assessment, finding)));
        for (Scope.Listed each : listed) {
            if (each.answer() != Scope.Answer.ASSESSED) {
                // An id that nobody could judge may be anything, so it comes before those that are settled.
                Optional<Exposure> urgency =
                        Optional.of(Exposure.UNREVIEWED).filter(any -> each.answer() == Scope.Answer.NO_RECORD);
                String found = each.packages().isEmpty() ? "" : "in " + some(each.packages());
                rows.add(new Row(urgency, List.of(each.id(), each.answer().toString(), found, "")));
            }
        }
        if (!rows.isEmpty()) {
            List<List<String>> table = new ArrayList<>(List.of(List.of("Id", "Host", "At worst", "Fixed in")));
            rows.stream()
                    .sorted(Comparator.comparing(
                            row -> row.worst().orElse(null), Comparator.nullsLast(Comparator.naturalOrder())))
                    .forEach(row -> table.add(row.cells()));
            out.table(table);
        }
    }

    private static Row row(Assessment assessment, Finding finding) {
        Optional<Exposure> worst = assessment.untrusted().stream()
                .flatMap(subject -> finding.verdict(subject).exposure().stream())
                .min(Comparator.naturalOrder());
        List<String> names = assessment.untrusted().stream()
                .filter(subject -> finding.verdict(subject).exposure().equals(worst))
                .map(Subject::name)
                .toList();
        String who = names.size() == assessment.untrusted().size() ? "all" : some(names);
        boolean exploited = assessment.corpus().kev(finding.id()).isPresent();
        return new Row(
                worst,
                List.of(
                        finding.id() + (exploited ? " (KEV)" : ""),
                        finding.host().status().label(),
                        worst.map(exposure -> exposure + " for " + who).orElse(""),
                        finding.host().fixedIn().map(Object::toString).orElse("")));
    }

    private static String some(List<String> names) {
        return names.size() <= MAX_NAMES ? Words.join(names) : names.get(0) + " and " + (names.size() - 1) + " more";
    }
}
