package dev.joulebox.analyzer.report;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Evidence;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.report.Attention.Concern;
import dev.joulebox.corpus.prerequisite.Term;
import dev.joulebox.corpus.signal.Cvss;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The open findings that someone should look at, the most urgent first. */
final class AttentionTable {
    private static final int MAX_ROWS = 8;
    private static final int MAX_NAMES = 2;
    private static final int DETAIL_WIDTH = 52;

    private final Assessment assessment;
    private final Layout out;
    private final boolean all;
    private final List<Subject> untrusted;

    AttentionTable(Assessment assessment, Layout out, boolean all) {
        this.assessment = assessment;
        this.out = out;
        this.all = all;
        this.untrusted = assessment.untrusted();
    }

    void write() {
        IdentityHashMap<Attention, Integer> assumed = new IdentityHashMap<>();
        List<Attention> rows = assessment.open().stream()
                .flatMap(finding -> Attention.of(finding, untrusted).stream())
                .sorted(Comparator.comparing(Attention::concern)
                        .thenComparing(row ->
                                assessment.corpus().kev(row.finding().id()).isEmpty())
                        .thenComparing(row -> -row.subjects().size())
                        .thenComparing(row -> assumed.computeIfAbsent(row, AttentionTable::assumptions))
                        .thenComparing(row ->
                                -row.finding().record().cvss().map(Cvss::score).orElse(0.0))
                        .thenComparing(row -> row.finding().id(), Comparator.reverseOrder()))
                .toList();
        if (rows.isEmpty()) {
            out.heading("Needs attention: nothing in these records");
            return;
        }
        out.heading("Needs attention: " + counts(rows));
        List<List<String>> table = new ArrayList<>();
        table.add(List.of("CVE", "Status", "For", "Fixed in", "Flaw"));
        for (Attention row : all ? rows : rows.subList(0, Math.min(MAX_ROWS, rows.size()))) {
            Finding finding = row.finding();
            table.add(List.of(
                    finding.id().toString(),
                    row.concern().words(),
                    names(row.subjects()),
                    finding.host()
                            .fixedIn()
                            .map(Object::toString)
                            .or(finding.host()::unfixed)
                            .orElse("-"),
                    Terminal.shorten(finding.why().name().orElse(finding.title()), DETAIL_WIDTH)));
            if (row.concern() == Concern.REACHABLE) {
                evidence(row)
                        .map(AttentionTable::because)
                        .ifPresent(why -> table.add(List.of("", "", "", "", Terminal.shorten(why, DETAIL_WIDTH))));
            }
        }
        out.table(table);
        if (!all && rows.size() > MAX_ROWS) {
            out.text("... and " + Terminal.number(rows.size() - MAX_ROWS) + " more; --all lists them.");
        }
    }

    private static Optional<Evidence> evidence(Attention row) {
        return row.subjects().stream()
                .findFirst()
                .flatMap(subject -> row.finding().verdict(subject).evidence());
    }

    private static int assumptions(Attention row) {
        return evidence(row).map(found -> found.unknown().size()).orElse(0);
    }

    /** The call that gets in; or else what had to be assumed, or what no policy can forbid. */
    private static String because(Evidence evidence) {
        List<String> unknown = evidence.unknown();
        if (!evidence.witnesses().isEmpty()) {
            return "witness: " + evidence.witnesses().get(0)
                    + (unknown.isEmpty() ? "" : "; " + Terminal.count(unknown.size(), "fact") + " unknown");
        }
        return evidence.decidingLeaves().stream()
                .filter(leaf -> leaf.term() instanceof Term.Always)
                .map(leaf -> "needs no call: " + leaf.label())
                .findFirst()
                .orElse(
                        unknown.isEmpty()
                                ? "by " + evidence.decidingLeaves().get(0).label()
                                : "unknown: " + unknown.get(0));
    }

    private String names(List<Subject> subjects) {
        if (subjects.size() > 1 && subjects.size() == untrusted.size()) {
            return "all";
        }
        return subjects.size() > MAX_NAMES
                ? Terminal.count(subjects.size(), "subject")
                : subjects.stream().map(Subject::name).collect(Collectors.joining(", "));
    }

    private static String counts(List<Attention> rows) {
        List<String> parts = new ArrayList<>();
        for (Concern concern : Concern.values()) {
            long count = rows.stream().filter(row -> row.concern() == concern).count();
            if (count > 0) {
                parts.add(Terminal.number(count) + " " + concern.words());
            }
        }
        return String.join(", ", parts);
    }
}
