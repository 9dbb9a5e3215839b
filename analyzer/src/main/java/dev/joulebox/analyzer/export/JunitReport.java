package dev.joulebox.analyzer.export;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.gate.GateResult;
import dev.joulebox.analyzer.gate.GateResult.Breach;
import dev.joulebox.analyzer.gate.GateResult.State;
import dev.joulebox.analyzer.report.Preamble;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.analyzer.report.Words;
import dev.joulebox.corpus.CveId;
import dev.joulebox.plumbing.Inert;
import dev.joulebox.plumbing.Text;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * {@code --format junit}: a suite for the data, and one for each subject, with a case for its policy and for each CVE
 * that is open on the kernel. What fails the gate fails; what is waived, or known from the baseline, is skipped.
 */
public final class JunitReport {
    private static final String FAILURE = "failure";
    private static final String SKIPPED = "skipped";
    private static final String PASSED = "system-out";
    private static final String ROOT = "joulebox";

    /** {@code outcome} is the name of the element that holds the text, which is made only for a case that is kept. */
    private record Case(String suite, String name, String outcome, String message, Supplier<String> text) {}

    private record Ranked(Case test, int rank, Urgency urgency) {}

    private final XMLStreamWriter xml;

    private JunitReport(XMLStreamWriter xml) {
        this.xml = xml;
    }

    /** One document, from a report for each host. */
    public static void write(List<Report> reports, Writer out) throws IOException {
        List<Judged> hosts = Judged.all(reports);
        String title = hosts.size() == 1
                ? Preamble.host(hosts.get(0).assessment().host())
                : Terminal.count(hosts.size(), "host");
        out.write(Allowance.TEST_REPORT.fit(cases(hosts), (kept, leftOut) -> {
            List<Case> cases = new ArrayList<>(kept);
            if (!leftOut.isEmpty()) {
                cases.add(0, leftOut(kept.size(), leftOut));
            }
            StringWriter text = new StringWriter();
            try {
                new JunitReport(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(Inert.MARKUP.writer(text)))
                        .document(title, cases);
            } catch (XMLStreamException e) {
                throw new IOException(e.getMessage(), e);
            }
            return text.toString();
        }));
    }

    /** The data and the policies, of which there are few, and then the CVEs, the most urgent first. */
    private static List<Case> cases(List<Judged> hosts) {
        List<Case> cases = new ArrayList<>();
        List<Ranked> findings = new ArrayList<>();
        for (Judged host : hosts) {
            String root = hosts.size() == 1 ? ROOT : ROOT + "." + host.name();
            cases.add(data(root, host.assessment(), host.gate()));
            Map<String, Map<CveId, Breach>> breaches = new HashMap<>();
            for (Breach breach : host.gate().breaches()) {
                breaches.computeIfAbsent(breach.subject().name(), any -> new HashMap<>())
                        .put(breach.finding().id(), breach);
            }
            List<Finding> open = host.assessment().open();
            for (Subject subject : host.assessment().subjectsByName()) {
                String suite = root + "." + subject.name();
                cases.add(policy(suite, host.gate(), subject));
                Map<CveId, Breach> own = breaches.getOrDefault(subject.name(), Map.of());
                for (Finding finding : open) {
                    Breach breach = own.get(finding.id());
                    findings.add(new Ranked(
                            breach == null ? passed(suite, finding, subject) : breach(suite, breach),
                            breach == null ? Integer.MAX_VALUE : Urgency.rank(breach.state()),
                            Urgency.of(host.assessment(), finding, subject)));
                }
            }
        }
        findings.sort(Comparator.comparingInt(Ranked::rank).thenComparing(Ranked::urgency));
        findings.forEach(ranked -> cases.add(ranked.test()));
        cases.sort(Comparator.comparing(test -> !test.outcome().equals(FAILURE)));
        return cases;
    }

    private static Case data(String suite, Assessment assessment, GateResult gate) {
        List<String> reasons = new ArrayList<>(gate.nothingToJudge());
        reasons.addAll(assessment.incomplete());
        boolean fails = !gate.nothingToJudge().isEmpty() || !gate.incomplete().isEmpty();
        return new Case(
                suite,
                "CVE data",
                fails ? FAILURE : reasons.isEmpty() ? PASSED : SKIPPED,
                gate.nothingToJudge().isEmpty() ? "The data is incomplete" : "Nothing to judge",
                () -> (String.join(" ", reasons) + " Data date: " + Preamble.dataDate(assessment) + ". "
                                + Words.funnel(assessment) + ". Judged on "
                                + Preamble.architectures(assessment) + ". " + String.join(" ", assessment.notes()))
                        .strip());
    }

    private static Case policy(String suite, GateResult gate, Subject subject) {
        return gate.widenings().stream()
                .filter(widening -> widening.subject().name().equals(subject.name()))
                .findFirst()
                .map(widening -> new Case(suite, "policy", FAILURE, "widened", () -> Words.widening(widening)))
                .orElse(new Case(suite, "policy", PASSED, "", subject::policyRevision));
    }

    private static Case passed(String suite, Finding finding, Subject subject) {
        return new Case(
                suite,
                Words.name(finding),
                PASSED,
                "",
                () -> finding.verdict(subject).classification() + ". " + Words.evidence(finding.verdict(subject)));
    }

    private static Case breach(String suite, Breach breach) {
        String message = switch (breach.state()) {
            case FAILS -> Words.join(breach.rules());
            case WAIVED -> Words.waiver(breach.waiver().orElseThrow());
            case KNOWN -> "The baseline has it already.";
        };
        return new Case(
                suite,
                Words.name(breach.finding()),
                breach.state() == State.FAILS ? FAILURE : SKIPPED,
                message,
                () -> Words.breach(breach));
    }

    /** It fails if any of them does. */
    private static Case leftOut(int kept, List<Case> cases) {
        long failing = count(cases, FAILURE);
        String message = "Left out: " + Terminal.count(cases.size(), "case") + " (" + Terminal.number(failing)
                + " failing, " + Terminal.number(count(cases, SKIPPED)) + " skipped, "
                + Terminal.number(count(cases, PASSED)) + " passing)";
        return new Case(
                ROOT,
                "Cases left out",
                failing > 0 ? FAILURE : SKIPPED,
                message,
                () -> "This file holds the " + Terminal.number(kept) + " most urgent of "
                        + Terminal.count(kept + cases.size(), "case") + ", which is what a test report takes. "
                        + message + ". --format json has every finding.");
    }

    private void document(String title, List<Case> cases) throws XMLStreamException {
        Map<String, List<Case>> suites =
                cases.stream().collect(Collectors.groupingBy(Case::suite, LinkedHashMap::new, Collectors.toList()));
        xml.writeStartDocument("UTF-8", "1.0");
        open(0, "testsuites", "Joulebox: " + title);
        counts(cases);
        for (Map.Entry<String, List<Case>> suite : suites.entrySet()) {
            open(1, "testsuite", suite.getKey());
            counts(suite.getValue());
            for (Case test : suite.getValue()) {
                open(2, "testcase", test.name());
                xml.writeAttribute("classname", legal(suite.getKey()));
                xml.writeStartElement(test.outcome());
                if (!test.outcome().equals(PASSED)) {
                    xml.writeAttribute("message", legal(test.message()));
                }
                xml.writeCharacters(legal(test.text().get()));
                xml.writeEndElement();
                xml.writeEndElement();
            }
            close(1);
        }
        close(0);
        xml.writeCharacters("\n");
        xml.flush();
    }

    private void counts(List<Case> cases) throws XMLStreamException {
        xml.writeAttribute("tests", String.valueOf(cases.size()));
        xml.writeAttribute("failures", String.valueOf(count(cases, FAILURE)));
        xml.writeAttribute("errors", "0");
        xml.writeAttribute("skipped", String.valueOf(count(cases, SKIPPED)));
    }

    private static long count(List<Case> cases, String outcome) {
        return cases.stream().filter(test -> test.outcome().equals(outcome)).count();
    }

    private void open(int depth, String element, String name) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
        xml.writeStartElement(element);
        xml.writeAttribute("name", legal(name));
    }

    private void close(int depth) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
        xml.writeEndElement();
    }

    /** XML 1.0 has no way to write control characters, lone surrogates, U+FFFE or U+FFFF. */
    private static String legal(String text) {
        return Text.printable(Allowance.clip(text));
    }
}
