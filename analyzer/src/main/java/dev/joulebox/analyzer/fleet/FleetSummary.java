package dev.joulebox.analyzer.fleet;

import static dev.joulebox.analyzer.report.Terminal.count;
import static dev.joulebox.analyzer.report.Terminal.number;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Funnel;
import dev.joulebox.analyzer.Scope;
import dev.joulebox.analyzer.advice.Advisor;
import dev.joulebox.analyzer.report.AdviceWords;
import dev.joulebox.analyzer.report.GateSummary;
import dev.joulebox.analyzer.report.Layout;
import dev.joulebox.analyzer.report.Preamble;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.analyzer.report.Words;
import dev.joulebox.corpus.HostStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** A fleet, for people: its groups, and the CVEs that most hosts are exposed to or why the gate failed. */
public final class FleetSummary {
    private static final int MAX_GROUPS = 20;
    private static final int MAX_CVES = 12;
    private static final int MAX_SENTENCES = 5;
    private static final int MAX_NUMBERS = 6;
    private static final int MAX_GATES = 2;
    private static final int MAX_ADVISED = 3;
    private static final int TITLE_WIDTH = 52;

    private final Fleet fleet;
    private final List<Report> groups;
    private final boolean all;

    public FleetSummary(Fleet fleet, boolean all) {
        this.fleet = fleet;
        this.groups = fleet.groups();
        this.all = all;
    }

    public void write(Layout out) {
        out.title(headline());
        warnings(out);
        groups(out);
        if (all) {
            members(out);
        }
        if (fleet.passed().isEmpty()) {
            cves(out);
            advice(out);
            notes(out);
        } else {
            gates(out);
        }
    }

    String headline() {
        String whole = count(fleet.hosts(), "host") + " in " + count(groups.size(), "group");
        int failing = groups.stream()
                .filter(Fleet::failed)
                .mapToInt(group -> Fleet.names(group).size())
                .sum();
        return fleet.passed()
                .map(passed ->
                        passed ? "Gate passed for " + whole : "Gate FAILED for " + number(failing) + " of " + whole)
                .orElse("Joulebox assessment of " + whole);
    }

    void warnings(Layout out) {
        if (groups.stream().anyMatch(group -> !group.assessment().incomplete().isEmpty())) {
            out.warning("The data is incomplete");
            sentences(Assessment::incomplete, out);
        }
    }

    void groups(Layout out) {
        out.heading("Hosts, grouped by kernel and facts");
        out.field("Data date", Preamble.dataDate(groups.get(0).assessment()));
        boolean gated = fleet.passed().isPresent();
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(
                "Group", "Hosts", "Kernel", "Affecting", "Open", "Unknown", "Exposed", gated ? "Gate" : "Exploited"));
        // Failures must not be among the rows that are cut.
        List<Integer> order = new ArrayList<>(numbers(true));
        order.addAll(numbers(false));
        for (int group : order.stream().limit(limit(MAX_GROUPS)).sorted().toList()) {
            Report report = groups.get(group - 1);
            Assessment assessment = report.assessment();
            Funnel funnel = new Funnel(assessment);
            rows.add(List.of(
                    String.valueOf(group),
                    assessment.host().label(),
                    assessment.host().kernel().toString(),
                    number(funnel.affecting()),
                    number(funnel.built()),
                    number(assessment.count(HostStatus.UNKNOWN)),
                    number(funnel.exposed()),
                    !gated ? exploited(assessment) : Fleet.failed(report) ? "FAILED" : "passed"));
        }
        out.table(rows);
        more(groups.size() - rows.size() + 1, out);
    }

    private static String exploited(Assessment assessment) {
        return assessment.corpus().hasKev()
                ? number(assessment.open().stream()
                        .filter(finding -> assessment.corpus().kev(finding.id()).isPresent())
                        .filter(finding -> finding.isExposed(assessment.untrusted()))
                        .count())
                : "-";
    }

    private void members(Layout out) {
        out.heading("The hosts of each group");
        for (int i = 0; i < groups.size(); i++) {
            out.item("Group " + (i + 1) + ": " + Words.join(Fleet.names(groups.get(i))));
        }
    }

    void cves(Layout out) {
        groups.get(0).assessment().scope().only().ifPresentOrElse(ids -> listed(ids, out), () -> exposed(out));
    }

    /** A row for every id of {@code --only}. */
    private void listed(List<Scope.Listed> ids, Layout out) {
        Map<String, Integer> open = new HashMap<>();
        for (Report group : groups) {
            group.assessment()
                    .open()
                    .forEach(finding -> open.merge(
                            finding.id().toString(), Fleet.names(group).size(), Integer::sum));
        }
        Map<String, List<String>> rows = new LinkedHashMap<>();
        rows.put("", List.of("Id", "Status", "Hosts open", "Hosts exposed", "Groups exposed"));
        for (Fleet.Spread row : fleet.exposed()) {
            String id = row.finding().id().toString();
            rows.put(
                    id,
                    List.of(
                            id,
                            status(row),
                            number(open.getOrDefault(id, 0)),
                            number(row.hosts()),
                            which(row.groups())));
        }
        for (Scope.Listed each : ids) {
            int hosts = open.getOrDefault(each.id(), 0);
            rows.putIfAbsent(
                    each.id(),
                    each.answer() == Scope.Answer.ASSESSED
                            ? List.of(each.id(), hosts == 0 ? "cleared" : "not exposed", number(hosts), "0", "")
                            : List.of(each.id(), each.answer().toString(), "-", "-", ""));
        }
        out.heading("The list: " + count(ids.size(), "id"));
        out.table(List.copyOf(rows.values()));
    }

    private static String status(Fleet.Spread row) {
        return row.concern().words() + (row.exploited() ? ", exploited" : "");
    }

    private void exposed(Layout out) {
        List<Fleet.Spread> exposed = fleet.exposed();
        if (exposed.isEmpty()) {
            out.heading("None of these CVEs is exposed on any host");
            return;
        }
        out.heading("Exposed on some host: " + count(exposed.size(), "CVE"));
        List<List<String>> rows = new ArrayList<>(List.of(List.of("CVE", "Status", "Hosts", "Groups", "Flaw")));
        exposed.stream()
                .limit(limit(MAX_CVES))
                .forEach(row -> rows.add(List.of(
                        row.finding().id().toString(),
                        status(row),
                        number(row.hosts()),
                        which(row.groups()),
                        Terminal.shorten(
                                row.finding().why().name().orElse(row.finding().title()),
                                all ? Integer.MAX_VALUE : TITLE_WIDTH))));
        out.table(rows);
        more(exposed.size() - rows.size() + 1, out);
    }

    /** The best change for each of the largest groups. Each takes several assessments. */
    private void advice(Layout out) {
        List<Integer> open = numbers(false).stream()
                .filter(group -> !groups.get(group - 1).assessment().open().isEmpty())
                .toList();
        if (!open.isEmpty()) {
            out.heading("What to change; `joulebox-assess advise` says how, and gives each group a plan");
        }
        for (int group : open.stream().limit(MAX_ADVISED).toList()) {
            Assessment assessment = groups.get(group - 1).assessment();
            out.item("Group " + group + ": "
                    + Advisor.best(assessment).stream()
                            .findFirst()
                            .map(AdviceWords::headline)
                            .orElseGet(() -> AdviceWords.noneMild(assessment)));
        }
    }

    private void gates(Layout out) {
        List<Integer> failed = numbers(true);
        List<Integer> shown = new ArrayList<>(failed);
        shown.addAll(all ? numbers(false) : List.of());
        for (int group : shown.subList(0, Math.min(shown.size(), limit(MAX_GATES)))) {
            Report report = groups.get(group - 1);
            out.heading("Group " + group + ": " + report.assessment().host().label());
            new GateSummary(report.assessment(), report.judged(), all).write(out);
        }
        if (failed.isEmpty() && !all) {
            List<String> remarks = groups.stream()
                    .map(Report::judged)
                    .flatMap(gate -> Stream.of(
                                    gate.idleWaivers().stream().map(Words::idle),
                                    gate.longWaivers().stream().map(Words::overAYear),
                                    gate.notes().stream())
                            .flatMap(lines -> lines))
                    .distinct()
                    .toList();
            if (!remarks.isEmpty()) {
                out.heading("Notes");
                remarks.forEach(out::item);
            }
            out.text("--all shows what was waived or known in each group.");
        } else if (failed.size() > limit(MAX_GATES)) {
            out.text("... and " + count(failed.size() - MAX_GATES, "more group") + " failed; --all says why.");
        }
    }

    void notes(Layout out) {
        out.heading("Reading this");
        out.item("Open: the version has the flaw or may, and the host holds the code or can load it. Exposed: for some"
                + " guest or shell it is reachable, has an open route, or is unreviewed; no claim of exploitability.");
        sentences(Preamble::notes, out);
        out.item("For one host's report or evidence, give --host that host alone.");
    }

    /** Each once, with the groups that it is said of. */
    private void sentences(Function<Assessment, List<String>> said, Layout out) {
        Map<String, List<Integer>> where = new LinkedHashMap<>();
        for (int i = 0; i < groups.size(); i++) {
            for (String sentence : said.apply(groups.get(i).assessment())) {
                where.computeIfAbsent(sentence, any -> new ArrayList<>()).add(i + 1);
            }
        }
        where.entrySet().stream().limit(limit(MAX_SENTENCES)).forEach(each -> {
            List<Integer> some = each.getValue();
            out.item(
                    (some.size() == groups.size() ? "" : (some.size() == 1 ? "Group " : "Groups ") + which(some) + ": ")
                            + each.getKey());
        });
        more(where.size() - limit(MAX_SENTENCES), out);
    }

    private List<Integer> numbers(boolean failed) {
        List<Integer> numbers = new ArrayList<>();
        for (int i = 0; i < groups.size(); i++) {
            if (Fleet.failed(groups.get(i)) == failed) {
                numbers.add(i + 1);
            }
        }
        return numbers;
    }

    private String which(List<Integer> numbers) {
        if (numbers.size() == groups.size()) {
            return "all";
        }
        return numbers.size() <= limit(MAX_NUMBERS)
                ? Words.join(numbers)
                : Words.join(numbers.subList(0, MAX_NUMBERS - 2)) + " and " + (numbers.size() - MAX_NUMBERS + 2)
                        + " more";
    }

    private int limit(int most) {
        return all ? Integer.MAX_VALUE : most;
    }

    private static void more(int left, Layout out) {
        if (left > 0) {
            out.text("... and " + number(left) + " more; --all lists them.");
        }
    }
}
