package dev.joulebox.analyzer.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Cases;
import dev.joulebox.analyzer.Classifier;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Policies;
import dev.joulebox.analyzer.Role;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.corpus.Corpus;
import dev.joulebox.corpus.review.Reviews;
import java.io.StringReader;
import java.io.StringWriter;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

/** Reports on one made-up CVE, which needs {@code bpf} and is fixed in 6.18.30, and their exports. */
final class Exports {
    static final String REVIEW = Cases.review("{syscall: bpf}");

    private Exports() {}

    static Subject subject(String name, String... syscalls) throws Exception {
        return Subject.of(name, Role.GUEST, Policies.confined(Policies.allowing(syscalls)));
    }

    static Report report(String review, Host host, Subject... subjects) throws Exception {
        Reviews reviews = Cases.reviews(review);
        Corpus corpus = Corpus.merge(reviews.records(), List.of(), Optional.empty());
        Assessment assessment = Classifier.assess(corpus, reviews, List.of(subjects), host, Cases.TODAY);
        return new Report(assessment, Optional.empty(), Instant.EPOCH);
    }

    static Host host(String kernel, String... names) {
        return Host.of(kernel).named(List.of(names));
    }

    static JsonNode sarifRun(Report... reports) throws Exception {
        StringWriter out = new StringWriter();
        SarifReport.write(List.of(reports), out);
        return new JsonMapper().readTree(out.toString()).at("/runs/0");
    }

    static JsonNode openVex(Vex vex, Report... reports) throws Exception {
        StringWriter out = new StringWriter();
        OpenVexReport.write(new VexDocument(List.of(reports), vex), out);
        return new JsonMapper().readTree(out.toString());
    }

    static Document xml(String text) throws Exception {
        return DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(text)));
    }
}
