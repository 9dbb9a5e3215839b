package dev.joulebox.analyzer.history;

import dev.joulebox.analyzer.report.Layout;
import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.analyzer.report.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The history, for people. */
public final class HistoryText {
    private static final int MAX_ROWS = 20;
    private static final int MAX_NAMES = 3;

    private HistoryText() {}

    public static void list(List<History.Entry> entries, Layout out) {
        if (entries.isEmpty()) {
            out.text("No assessment is recorded in this store. Add --record to an assessment or a gate.");
            return;
        }
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Id", "Recorded", "Kernel", "Data date", "Records", "Open", "Gate", "Subjects"));
        for (History.Entry entry : entries) {
            Provenance made = entry.provenance();
            rows.add(List.of(
                    String.valueOf(entry.id()),
                    entry.recordedAt(),
                    (made.hosts().isEmpty() ? "" : names(made.hosts(), "host") + ": ") + made.host(),
                    dataDate(made),
                    Terminal.number(made.records()),
                    Terminal.number(made.open()),
                    given(made.gate()),
                    names(made.subjects().stream().map(Provenance.Policy::name).toList())));
        }
        out.table(rows);
    }

    public static void show(History.Entry entry, Layout out) {
        Provenance made = entry.provenance();
        out.title("Assessment " + entry.id() + ", recorded " + entry.recordedAt());
        if (!made.hosts().isEmpty()) {
            out.field("Hosts", Words.join(made.hosts()));
        }
        out.field("Kernel", made.host());
        out.field("Build", given(made.kernelBuild()));
        out.field("Joulebox", made.runtime());
        out.field("Data date", dataDate(made));
        out.field("Records", Terminal.number(made.records()) + ", " + Terminal.number(made.open()) + " open");
        out.field("Data", made.dataRevision());
        out.field("Reviews", made.reviewsRevision());
        out.field("Gate", given(made.gate()));
        out.heading("Subjects");
        List<List<String>> rows = new ArrayList<>(List.of(List.of("Subject", "Role", "Compiler", "Policy revision")));
        made.subjects()
                .forEach(subject -> rows.add(
                        List.of(subject.name(), subject.role(), given(subject.compiler()), subject.policyRevision())));
        out.table(rows);
        out.heading("Sources");
        made.sources().forEach(out::item);
        out.heading("Probes");
        entry.probes()
                .forEach(probe -> out.item(
                        Words.brief(probe.policyRevision()) + ", " + probe.recordedAt() + ": " + probe.summary()));
        if (entry.probes().isEmpty()) {
            out.text("None. `joulebox-assess policy probe` adds one to the assessments recorded after it.");
        }
    }

    public static void diff(HistoryDiff changes, Layout out, boolean all) {
        out.title("From assessment " + changes.from() + " to " + changes.to());
        if (changes.inputs().isEmpty()) {
            out.heading("The inputs are the same");
        } else {
            out.heading("Inputs that changed");
            changes.inputs()
                    .forEach(input ->
                            out.item(input.what() + ": " + given(input.before()) + " -> " + given(input.after())));
        }
        List<HistoryDiff.Change> findings = changes.findings();
        if (findings.isEmpty()) {
            out.heading("No status changed");
            return;
        }
        long cves = findings.stream().map(HistoryDiff.Change::cve).distinct().count();
        out.heading(Terminal.count(cves, "CVE") + " changed, because of: " + causes(findings));
        List<List<String>> rows = new ArrayList<>(List.of(List.of("CVE", "For", "Before", "After", "Why")));
        findings.stream()
                .sorted(Comparator.comparingInt(HistoryText::urgency))
                .limit(all ? findings.size() : MAX_ROWS)
                .forEach(change -> rows.add(List.of(
                        change.cve(),
                        change.subjects().isEmpty() ? "the host" : names(change.subjects()),
                        change.before(),
                        change.after(),
                        String.join(", ", change.why()))));
        out.table(rows);
        if (rows.size() - 1 < findings.size()) {
            out.text("... and " + Terminal.number(findings.size() - MAX_ROWS) + " more; --all lists them.");
        }
    }

    /** What became reachable, then what concerns a reviewed CVE or an open one, then the rest. */
    private static int urgency(HistoryDiff.Change change) {
        if (change.after().startsWith("direct-reachable")) {
            return 0;
        }
        if (!change.subjects().isEmpty() && !(change.before() + change.after()).contains("unreviewed")) {
            return 1;
        }
        return change.after().equals("affected") || change.after().equals("unknown") ? 2 : 3;
    }

    private static String causes(List<HistoryDiff.Change> findings) {
        Map<String, Long> counts = findings.stream()
                .flatMap(change -> change.why().stream().map(why -> List.of(why, change.cve())))
                .distinct()
                .collect(Collectors.groupingBy(pair -> pair.get(0), TreeMap::new, Collectors.counting()));
        return counts.entrySet().stream()
                .map(count -> count.getKey() + " (" + Terminal.number(count.getValue()) + ")")
                .collect(Collectors.joining(", "));
    }

    private static String names(List<String> subjects) {
        return names(subjects, "subject");
    }

    private static String names(List<String> names, String noun) {
        return names.size() > MAX_NAMES ? Terminal.count(names.size(), noun) : String.join(", ", names);
    }

    private static String dataDate(Provenance made) {
        return (made.dataDate().isEmpty() ? "unknown" : made.dataDate()) + (made.dataComplete() ? "" : ", incomplete");
    }

    private static String given(String text) {
        return text.isEmpty() ? "-" : text;
    }
}
