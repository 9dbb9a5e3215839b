package dev.joulebox.analyzer.export;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Rationale;
import dev.joulebox.analyzer.Verdict;
import dev.joulebox.analyzer.Version;
import dev.joulebox.analyzer.gate.GateResult.Breach;
import dev.joulebox.analyzer.gate.GateResult.State;
import dev.joulebox.analyzer.report.JsonReport;
import dev.joulebox.analyzer.report.Preamble;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.analyzer.report.Words;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** {@code --format sarif}: SARIF 2.1.0, with a result for each {@link Alert} that code scanning has room for. */
public final class SarifReport {
    /** GitHub's limit on a rule's descriptions. */
    private static final int MAX_DESCRIPTION = 1024;

    private static final int MAX_NOTIFICATIONS = 100;
    private static final int MAX_HOSTS_NAMED = 10;
    private static final String LEFT_OUT = "left-out";

    private final List<Judged> hosts;
    private final ArrayNode rules = JsonNodeFactory.instance.arrayNode();
    private final ArrayNode results = JsonNodeFactory.instance.arrayNode();
    private final Map<String, Integer> ruleIndex = new HashMap<>();

    private SarifReport(List<Judged> hosts) {
        this.hosts = hosts;
    }

    /** One run, from a report for each host. */
    public static void write(List<Report> reports, Writer out) throws IOException {
        List<Judged> hosts = Judged.all(reports);
        out.write(Allowance.CODE_SCANNING.fit(Alert.of(hosts), (kept, leftOut) -> {
            StringWriter text = new StringWriter();
            JsonReport.writeTree(new SarifReport(hosts).log(kept, leftOut), text);
            return text.toString();
        }));
    }

    private ObjectNode log(List<List<Alert>> kept, List<List<Alert>> leftOut) {
        List<String> notes = new ArrayList<>();
        if (!leftOut.isEmpty()) {
            notes.add(leftOut(
                    kept.size(), leftOut.stream().map(same -> same.get(0)).toList()));
        }
        kept.forEach(this::add);
        long waived = hosts.stream()
                .mapToLong(host -> host.gate().breaches(State.WAIVED).size())
                .sum();
        if (waived > 0) {
            notes.add("Waived, and so given no result: " + Terminal.count(waived, "finding")
                    + ". --format json lists each, with its waiver.");
        }
        hosts.stream().flatMap(host -> notes(host).stream()).distinct().forEach(notes::add);

        ObjectNode log = JsonNodeFactory.instance.objectNode();
        log.put("$schema", "https://json.schemastore.org/sarif-2.1.0.json").put("version", "2.1.0");
        ObjectNode run = log.putArray("runs").addObject();
        notifications(notes, run);
        run.putObject("properties")
                .put("kernel", ofEach(assessment -> assessment.host().kernel().toString()))
                .put("funnel", ofEach(Words::funnel))
                .put("architectures", ofEach(Preamble::architectures))
                .put("dataDate", ofEach(Preamble::dataDate))
                .put(
                        "dataComplete",
                        hosts.stream()
                                .allMatch(host -> host.assessment().incomplete().isEmpty()))
                .put("leftOut", leftOut.size())
                .put("waived", waived);
        run.putObject("tool")
                .putObject("driver")
                .put("name", "joulebox-assess")
                .put("version", Version.current())
                .set("rules", rules);
        run.set("results", results);
        return log;
    }

    private String ofEach(Function<Assessment, String> fact) {
        return Allowance.clip(
                hosts.stream().map(Judged::assessment).map(fact).distinct().collect(Collectors.joining("; ")));
    }

    private static List<String> notes(Judged host) {
        List<String> notes = new ArrayList<>();
        host.assessment().incomplete().forEach(why -> notes.add("The data is incomplete. " + why));
        notes.addAll(host.gate().nothingToJudge());
        notes.addAll(host.assessment().notes());
        host.gate().idleWaivers().forEach(idle -> notes.add(Words.idle(idle)));
        host.gate().longWaivers().forEach(waiver -> notes.add(Words.overAYear(waiver)));
        notes.addAll(host.gate().notes());
        return notes;
    }

    private static void notifications(List<String> notes, ObjectNode run) {
        List<String> shown = new ArrayList<>(notes.subList(0, Math.min(notes.size(), MAX_NOTIFICATIONS)));
        if (shown.size() < notes.size()) {
            shown.add("Left out: " + Terminal.count(notes.size() - shown.size(), "more note") + ".");
        }
        ArrayNode notifications = run.putArray("invocations")
                .addObject()
                .put("executionSuccessful", true)
                .putArray("toolExecutionNotifications");
        shown.forEach(note -> notifications
                .addObject()
                .put("level", "warning")
                .putObject("message")
                .put("text", plain(note)));
    }

    /** It is a result too, since few readers of code scanning see a notification. */
    private String leftOut(int kept, List<Alert> alerts) {
        long errors = alerts.stream().filter(Alert::isError).count();
        long exposed = alerts.stream()
                .filter(alert -> alert instanceof Alert.OfFinding finding
                        && finding.urgency().exposure().isExposed())
                .count();
        String message = "This file holds the " + Terminal.number(kept) + " most urgent of "
                + Terminal.count(kept + alerts.size(), "result") + ", which is what code scanning takes. Left out: "
                + Terminal.number(alerts.size()) + " (" + Terminal.count(errors, "error") + ", "
                + Terminal.number(exposed) + " exposed). --format json has every finding.";
        String about = "There are more results than code scanning takes, and the least urgent were left out.";
        rule(LEFT_OUT, about, about, about);
        Alert anywhere = alerts.get(0);
        SarifLocation.of(anywhere.host().assessment().subjectsByName().get(0))
                .addTo(
                        result(LEFT_OUT, errors > 0, message),
                        "joulebox",
                        Identifiers.of(LEFT_OUT).toString());
        return message;
    }

    private void add(List<Alert> onEachHost) {
        Alert alert = onEachHost.get(0);
        String where = hosts.size() == 1 ? "" : where(onEachHost);
        SarifLocation location = SarifLocation.of(alert.subject());
        ObjectNode result;
        if (alert instanceof Alert.OfFinding finding) {
            result = finding(finding, where);
        } else if (alert instanceof Alert.OfTrap found) {
            String about =
                    "A setting confines less than it seems to: " + found.trap().kind() + ".";
            rule(alert.ruleId(), about, about, "Each result says what the setting does, and gives the lines to paste.");
            result = result(
                    alert.ruleId(),
                    false,
                    (alert.subject().name() + ": " + found.trap().problem() + "\n"
                                    + found.trap().mend())
                            .strip());
            location = SarifLocation.of(found.trap().place());
        } else {
            Alert.OfRule broken = (Alert.OfRule) alert;
            String about = broken.rule().description();
            rule(alert.ruleId(), about, about, about);
            result = result(alert.ruleId(), alert.isError(), where + broken.message());
        }
        location.addTo(
                result, alert.subject().name(), Identifiers.of(alert.identity()).toString());
    }

    /** "On web-1 (it also breaks a rule on web-2, db-1): ". What follows is true of the first. */
    private static String where(List<Alert> onEachHost) {
        List<String> names = onEachHost.stream()
                .flatMap(alert -> alert.host().names().stream())
                .toList();
        int named = Math.min(names.size(), MAX_HOSTS_NAMED);
        String others = Words.join(names.subList(1, named))
                + (named < names.size() ? " and " + (names.size() - named) + " more" : "");
        return "On " + names.get(0) + (named > 1 ? " (it also breaks a rule on " + others + ")" : "") + ": ";
    }

    private ObjectNode finding(Alert.OfFinding alert, String where) {
        Assessment assessment = alert.host().assessment();
        Breach breach = alert.breach();
        Finding finding = breach.finding();
        Verdict verdict = finding.verdict(breach.subject());
        rule(finding, assessment);
        ObjectNode result = result(alert.ruleId(), alert.isError(), where + Words.breach(breach));
        if (alert.host().gate().baseline().isPresent()) {
            result.put("baselineState", breach.state() == State.KNOWN ? "unchanged" : "new");
        }
        result.putObject("properties")
                .put("host", finding.host().status().label())
                .put("classification", verdict.classification().toString())
                .put("direct", verdict.direct().toString())
                .put("indirect", verdict.indirect().toString())
                .put("area", verdict.area().map(Object::toString).orElse(null))
                .put("exposed", verdict.isExposed())
                .put("kev", alert.urgency().kev())
                .put("architectures", Words.architectures(assessment, breach.subject()))
                .put("policyRevision", breach.subject().policyRevision());
        return result;
    }

    private void rule(Finding finding, Assessment assessment) {
        String id = finding.id().toString();
        String title = Words.headline(finding);
        ObjectNode rule = rule(
                id,
                title,
                finding.why().entry().map(Rationale.Entry::reasoning).orElse(title),
                "For the evidence, run: joulebox-assess explain " + id + " --kernel "
                        + assessment.host().kernel());
        rule.put("helpUri", Words.link(finding));
        finding.record()
                .cvss()
                .ifPresent(cvss ->
                        rule.withObjectProperty("properties").put("security-severity", String.valueOf(cvss.score())));
    }

    /** Adds the rule, unless it is there. */
    private ObjectNode rule(String id, String brief, String full, String help) {
        Integer known = ruleIndex.putIfAbsent(id, rules.size());
        if (known != null) {
            return (ObjectNode) rules.get(known);
        }
        ObjectNode rule = rules.addObject().put("id", id);
        rule.putObject("shortDescription").put("text", Terminal.shorten(brief, MAX_DESCRIPTION));
        rule.putObject("fullDescription").put("text", Terminal.shorten(full, MAX_DESCRIPTION));
        rule.putObject("help").put("text", help);
        rule.putObject("properties").putArray("tags").add("security");
        return rule;
    }

    private ObjectNode result(String rule, boolean error, String message) {
        ObjectNode result = results.addObject()
                .put("ruleId", rule)
                .put("ruleIndex", ruleIndex.get(rule))
                .put("level", error ? "error" : "warning");
        result.putObject("message").put("text", plain(message));
        return result;
    }

    /** In a message, square brackets make a link. */
    private static String plain(String text) {
        return Allowance.clip(text).replaceAll("[\\\\\\[\\]]", "\\\\$0");
    }
}
