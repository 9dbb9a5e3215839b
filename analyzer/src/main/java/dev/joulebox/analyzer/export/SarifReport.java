package dev.joulebox.analyzer.export;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Classification;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Rationale;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Verdict;
import dev.joulebox.analyzer.Version;
import dev.joulebox.analyzer.gate.GateResult;
import dev.joulebox.analyzer.gate.GateResult.Breach;
import dev.joulebox.analyzer.gate.Rule;
import dev.joulebox.analyzer.report.JsonReport;
import dev.joulebox.analyzer.report.Preamble;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.analyzer.report.Words;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * {@code --format sarif}: SARIF 2.1.0, with a result for each thing that breaks a rule of the gate. A result's identity
 * is its rule and its subject's name, so an alert survives a change of kernel, policy or data.
 */
public final class SarifReport {
    /** GitHub's limit on a rule's descriptions. */
    private static final int MAX_DESCRIPTION = 1024;

    private final Report report;
    private final Assessment assessment;
    private final ArrayNode rules = JsonNodeFactory.instance.arrayNode();
    private final ArrayNode results = JsonNodeFactory.instance.arrayNode();
    private final Map<String, Integer> ruleIndex = new HashMap<>();

    private SarifReport(Report report) {
        this.report = report;
        this.assessment = report.assessment();
    }

    public static void write(Report report, Writer out) throws IOException {
        JsonReport.writeTree(new SarifReport(report).log(), out);
    }

    private ObjectNode log() {
        GateResult gate = report.judged();
        if (!gate.incomplete().isEmpty() && !assessment.subjects().isEmpty()) {
            rule(Rule.INCOMPLETE_DATA);
            result(
                    Rule.INCOMPLETE_DATA.toString(),
                    assessment.subjectsByName().get(0),
                    report.gate().isPresent() ? "error" : "warning",
                    "The data is incomplete. " + String.join(" ", gate.incomplete()));
        }
        for (GateResult.Widening widening : gate.widenings()) {
            rule(Rule.WIDENED);
            result(Rule.WIDENED.toString(), widening.subject(), "error", Words.widening(widening));
        }
        gate.breaches().forEach(breach -> breach(breach, gate.baseline().isPresent()));

        ObjectNode log = JsonNodeFactory.instance.objectNode();
        log.put("$schema", "https://json.schemastore.org/sarif-2.1.0.json").put("version", "2.1.0");
        ObjectNode run = log.putArray("runs").addObject();
        ArrayNode notifications = run.putArray("invocations")
                .addObject()
                .put("executionSuccessful", true)
                .putArray("toolExecutionNotifications");
        for (List<String> reasons : List.of(
                assessment.incomplete().stream()
                        .map(why -> "The data is incomplete. " + why)
                        .toList(),
                gate.nothingToJudge(),
                assessment.notes(),
                gate.idleWaivers().stream().map(Words::idle).toList())) {
            reasons.forEach(reason -> notifications
                    .addObject()
                    .put("level", "warning")
                    .putObject("message")
                    .put("text", plain(reason)));
        }
        run.putObject("properties")
                .put("kernel", assessment.host().kernel().toString())
                .put("funnel", Words.funnel(assessment))
                .put("architectures", Preamble.architectures(assessment))
                .put("dataDate", Preamble.dataDate(assessment))
                .put("dataComplete", assessment.incomplete().isEmpty());
        run.putObject("tool")
                .putObject("driver")
                .put("name", "joulebox-assess")
                .put("version", Version.current())
                .set("rules", rules);
        run.set("results", results);
        return log;
    }

    private void breach(Breach breach, boolean hasBaseline) {
        Finding finding = breach.finding();
        Verdict verdict = finding.verdict(breach.subject());
        rule(finding);
        boolean error = report.gate().isPresent()
                ? breach.state() == GateResult.State.FAILS
                : verdict.classification() == Classification.DIRECT_REACHABLE;
        ObjectNode result =
                result(finding.id().toString(), breach.subject(), error ? "error" : "warning", Words.breach(breach));
        if (hasBaseline && breach.state() != GateResult.State.WAIVED) {
            result.put("baselineState", breach.state() == GateResult.State.KNOWN ? "unchanged" : "new");
        }
        breach.waiver()
                .ifPresent(waiver -> result.putArray("suppressions")
                        .addObject()
                        .put("kind", "external")
                        .put("status", "accepted")
                        .put("justification", Words.waiver(waiver)));
        result.putObject("properties")
                .put("host", finding.host().status().label())
                .put("classification", verdict.classification().toString())
                .put("direct", verdict.direct().toString())
                .put("indirect", verdict.indirect().toString())
                .put("area", verdict.area().map(Object::toString).orElse(null))
                .put("exposed", verdict.isExposed())
                .put("architectures", Words.architectures(assessment, breach.subject()))
                .put("policyRevision", breach.subject().policyRevision());
    }

    private void rule(Rule rule) {
        if (!ruleIndex.containsKey(rule.toString())) {
            rule(rule.toString(), rule.description(), rule.description(), rule.description());
        }
    }

    private void rule(Finding finding) {
        String id = finding.id().toString();
        if (ruleIndex.containsKey(id)) {
            return;
        }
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

    private ObjectNode rule(String id, String brief, String full, String help) {
        ruleIndex.put(id, rules.size());
        ObjectNode rule = rules.addObject().put("id", id);
        rule.putObject("shortDescription").put("text", Terminal.shorten(brief, MAX_DESCRIPTION));
        rule.putObject("fullDescription").put("text", Terminal.shorten(full, MAX_DESCRIPTION));
        rule.putObject("help").put("text", help);
        rule.putObject("properties").putArray("tags").add("security");
        return rule;
    }

    private ObjectNode result(String rule, Subject subject, String level, String message) {
        ObjectNode result = results.addObject()
                .put("ruleId", rule)
                .put("ruleIndex", ruleIndex.get(rule))
                .put("level", level);
        result.putObject("message").put("text", plain(message));
        ObjectNode location = result.putArray("locations").addObject();
        ObjectNode physical = location.putObject("physicalLocation");
        physical.putObject("artifactLocation").put("uri", uri(subject));
        physical.putObject("region").put("startLine", 1);
        location.putArray("logicalLocations").addObject().put("name", subject.name());
        // GitHub matches alerts by this key alone, and would otherwise hash the line, which all of a file's share.
        result.putObject("partialFingerprints")
                .put("primaryLocationLineHash", Identifiers.of(rule + "\n" + subject.name()) + ":1");
        return result;
    }

    /** Relative to the working folder, which in CI is the checkout. A subject with no file gets a name of its own. */
    private static String uri(Subject subject) {
        Path here = Path.of("").toAbsolutePath();
        Path file = here.resolve(subject.source().orElse(Path.of("joulebox", Identifiers.encode(subject.name()))));
        URI uri = here.toUri().relativize(firstFile(file.normalize()).toUri());
        // In a relative reference, a colon before any slash would read as the end of a scheme.
        return uri.isAbsolute() ? uri.toASCIIString() : uri.toASCIIString().replace(":", "%3A");
    }

    /** An alert must stand in a file, and a module or a stack of filters is a folder. */
    private static Path firstFile(Path path) {
        if (!Files.isDirectory(path)) {
            return path;
        }
        try (Stream<Path> files = Files.list(path)) {
            return files.filter(file -> file.toString().matches("(?s).*[.](go|py|bpf)"))
                    .min(Comparator.naturalOrder())
                    .orElse(path);
        } catch (IOException e) {
            return path;
        }
    }

    /** In a message, square brackets make a link. */
    private static String plain(String text) {
        return text.replaceAll("[\\\\\\[\\]]", "\\\\$0");
    }
}
