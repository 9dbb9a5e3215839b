package dev.joulebox.analyzer.export;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.gate.GateResult;
import dev.joulebox.analyzer.gate.GateResult.Breach;
import dev.joulebox.analyzer.report.Preamble;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.analyzer.report.Words;
import dev.joulebox.corpus.CveId;
import dev.joulebox.plumbing.Inert;
import dev.joulebox.plumbing.Text;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * {@code --format junit}: a suite for the data, then one for each subject, with a case for its policy and for each CVE
 * that is open on the kernel. What fails the gate fails; what is waived, or known from the baseline, is skipped.
 */
public final class JunitReport {
    private static final String FAILURE = "failure";
    private static final String SKIPPED = "skipped";
    private static final String PASSED = "system-out";

    /** {@code outcome} is the name of the element that holds the text. */
    private record Case(String name, String outcome, String message, String text) {}

    private final XMLStreamWriter xml;

    private JunitReport(XMLStreamWriter xml) {
        this.xml = xml;
    }

    public static void write(Report report, Writer out) throws IOException {
        Assessment assessment = report.assessment();
        GateResult gate = report.judged();
        Map<String, List<Case>> suites = new LinkedHashMap<>();
        suites.put("joulebox", List.of(data(assessment, gate)));
        for (Subject subject : assessment.subjectsByName()) {
            suites.put("joulebox." + subject.name(), cases(assessment, gate, subject));
        }
        try {
            new JunitReport(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(Inert.MARKUP.writer(out)))
                    .document(Preamble.host(assessment.host()), suites);
        } catch (XMLStreamException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static Case data(Assessment assessment, GateResult gate) {
        List<String> reasons = new ArrayList<>(gate.nothingToJudge());
        reasons.addAll(assessment.incomplete());
        boolean fails = !gate.nothingToJudge().isEmpty() || !gate.incomplete().isEmpty();
        return new Case(
                "CVE data",
                fails ? FAILURE : reasons.isEmpty() ? PASSED : SKIPPED,
                gate.nothingToJudge().isEmpty() ? "The data is incomplete" : "Nothing to judge",
                (String.join(" ", reasons) + " Data date: " + Preamble.dataDate(assessment) + ". "
                                + Words.funnel(assessment) + ". Judged on "
                                + Preamble.architectures(assessment) + ". " + String.join(" ", assessment.notes()))
                        .strip());
    }

    private static List<Case> cases(Assessment assessment, GateResult gate, Subject subject) {
        List<Case> cases = new ArrayList<>();
        cases.add(gate.widenings().stream()
                .filter(widening -> widening.subject().name().equals(subject.name()))
                .findFirst()
                .map(widening -> new Case("policy", FAILURE, "widened", Words.widening(widening)))
                .orElse(new Case("policy", PASSED, "", subject.policyRevision())));
        Map<CveId, Breach> breaches = gate.breaches().stream()
                .filter(breach -> breach.subject().name().equals(subject.name()))
                .collect(Collectors.toMap(breach -> breach.finding().id(), breach -> breach));
        for (Finding finding : assessment.open()) {
            cases.add(Optional.ofNullable(breaches.get(finding.id()))
                    .map(JunitReport::breach)
                    .orElseGet(() -> new Case(
                            Words.name(finding),
                            PASSED,
                            "",
                            finding.verdict(subject).classification() + ". "
                                    + Words.evidence(finding.verdict(subject)))));
        }
        return cases;
    }

    private static Case breach(Breach breach) {
        String message = switch (breach.state()) {
            case FAILS -> Words.join(breach.rules());
            case WAIVED -> Words.waiver(breach.waiver().orElseThrow());
            case KNOWN -> "The baseline has it already.";
        };
        return new Case(
                Words.name(breach.finding()),
                breach.state() == GateResult.State.FAILS ? FAILURE : SKIPPED,
                message,
                Words.breach(breach));
    }

    private void document(String host, Map<String, List<Case>> suites) throws XMLStreamException {
        xml.writeStartDocument("UTF-8", "1.0");
        open(0, "testsuites", "Joulebox: " + host);
        counts(suites.values().stream().flatMap(List::stream).toList());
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
                xml.writeCharacters(legal(test.text()));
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
        xml.writeAttribute("failures", count(cases, FAILURE));
        xml.writeAttribute("errors", "0");
        xml.writeAttribute("skipped", count(cases, SKIPPED));
    }

    private static String count(List<Case> cases, String outcome) {
        return String.valueOf(
                cases.stream().filter(test -> test.outcome().equals(outcome)).count());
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
        return Text.printable(text);
    }
}
