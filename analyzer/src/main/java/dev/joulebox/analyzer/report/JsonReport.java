package dev.joulebox.analyzer.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Evidence;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Funnel;
import dev.joulebox.analyzer.Rationale;
import dev.joulebox.analyzer.Scope;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Verdict;
import dev.joulebox.analyzer.Version;
import dev.joulebox.analyzer.gate.GateResult;
import dev.joulebox.corpus.HostStatus;
import dev.joulebox.corpus.distro.Identity;
import dev.joulebox.plumbing.Inert;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.policy.io.PolicySet;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** {@code --format json}: sorted, and the same bytes for the same inputs. It is streamed, since a feed is large. */
public final class JsonReport {

    private static final JsonMapper MAPPER = new JsonMapper();

    private final Assessment assessment;
    private final List<Subject> subjects;
    private final JsonGenerator json;

    private JsonReport(Assessment assessment, JsonGenerator json) {
        this.assessment = assessment;
        this.subjects = assessment.subjectsByName();
        this.json = json;
    }

    public static void write(Report report, Writer out) throws IOException {
        try (JsonGenerator json = generator(out)) {
            new JsonReport(report.assessment(), json).report(report.gate());
        }
        out.write('\n');
    }

    /** Any other document, in the same style. */
    public static void writeTree(JsonNode tree, Writer out) throws IOException {
        try (JsonGenerator json = generator(out)) {
            json.writeTree(tree);
        }
        out.write('\n');
    }

    /** A generator in the house style, which leaves the writer open. */
    public static JsonGenerator generator(Writer out) throws IOException {
        DefaultPrettyPrinter printer = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                        .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                        .withObjectEmptySeparator("")
                        .withArrayEmptySeparator(""))
                .withObjectIndenter(new DefaultIndenter("  ", "\n"));
        return MAPPER.createGenerator(Inert.JSON.writer(out))
                .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                .setPrettyPrinter(printer);
    }

    private void report(Optional<GateResult> gate) throws IOException {
        json.writeStartObject();
        json.writeNumberField("schemaVersion", Version.JSON_SCHEMA);
        json.writeStringField("toolVersion", Version.current());
        json.writeStringField("kernel", assessment.host().kernel().toString());
        Optional<Identity> identity = assessment.host().kernel().identity();
        optional("distro", identity.flatMap(Identity::distro));
        optional("package", identity.map(Identity::label));
        optional("upstream", assessment.host().kernel().statedUpstream());
        optional("arch", assessment.host().arch());
        if (!assessment.host().names().isEmpty()) {
            strings("hosts", assessment.host().names());
        }
        json.writeStringField("dataDate", Words.dataDay(assessment).orElse(null));
        json.writeBooleanField("dataComplete", assessment.incomplete().isEmpty());
        strings("incomplete", assessment.incomplete());
        json.writeStringField("reviewsRevision", assessment.reviewsRevision());
        strings("problems", assessment.corpus().problems());
        scope();
        summary();
        if (gate.isPresent()) {
            json.writeFieldName("gate");
            json.writeTree(GateJson.of(gate.get()));
        }
        json.writeArrayFieldStart("subjects");
        for (Subject subject : subjects) {
            subject(subject);
        }
        json.writeEndArray();
        json.writeArrayFieldStart("unconfined");
        for (Scope.Unconfined part : assessment.scope().unconfined()) {
            json.writeStartObject();
            json.writeStringField("name", part.name());
            json.writeStringField("description", part.description());
            json.writeEndObject();
        }
        json.writeEndArray();
        findings();
        json.writeEndObject();
    }

    private void scope() throws IOException {
        Scope scope = assessment.scope();
        strings("notes", assessment.notes());
        optional("runtime", scope.runtime());
        if (!scope.runtimeChanges().isEmpty()) {
            json.writeObjectFieldStart("runtimeChanges");
            for (var change : scope.runtimeChanges().entrySet()) {
                json.writeNumberField(change.getKey().toString(), change.getValue());
            }
            json.writeEndObject();
        }
        if (scope.only().isPresent()) {
            json.writeArrayFieldStart("only");
            for (Scope.Listed listed : scope.only().get()) {
                json.writeStartObject();
                json.writeStringField("id", listed.id());
                json.writeStringField("answer", listed.answer().toString());
                strings("packages", listed.packages());
                json.writeEndObject();
            }
            json.writeEndArray();
        }
        json.writeArrayFieldStart("skipped");
        for (PolicySet.Skipped skipped : scope.skipped()) {
            json.writeStartObject();
            json.writeStringField("file", skipped.file().toString());
            json.writeStringField("reason", skipped.reason());
            json.writeBooleanField("mayBePolicy", skipped.mayBePolicy());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    /** A finding a line: a third of the bytes, and a committed baseline then differs by CVE. */
    private void findings() throws IOException {
        json.writeFieldName("findings");
        json.writeRawValue("[");
        StringWriter line = new StringWriter();
        try (JsonGenerator compact = MAPPER.createGenerator(line).setRootValueSeparator(null)) {
            JsonReport writer = new JsonReport(assessment, compact);
            String separator = "";
            for (Finding finding : assessment.findings()) {
                writer.finding(finding);
                compact.flush();
                json.writeRaw(separator + "\n    " + line);
                line.getBuffer().setLength(0);
                separator = ",";
            }
        }
        json.writeRaw("\n  ]");
    }

    private void summary() throws IOException {
        json.writeObjectFieldStart("summary");
        json.writeNumberField("records", assessment.findings().size());
        json.writeNumberField("rejected", assessment.corpus().rejected().size());
        json.writeNumberField("reviewed", assessment.reviewed());
        funnel();
        json.writeObjectFieldStart("host");
        for (HostStatus status : HostStatus.values()) {
            json.writeNumberField(status.label(), assessment.count(status));
        }
        json.writeEndObject();
        json.writeObjectFieldStart("subjects");
        for (Subject subject : subjects) {
            json.writeObjectFieldStart(subject.name());
            for (var count : Assessment.tally(assessment.findings(), subject).entrySet()) {
                json.writeNumberField(count.getKey().toString(), count.getValue());
            }
            json.writeEndObject();
        }
        json.writeEndObject();
        json.writeEndObject();
    }

    private void funnel() throws IOException {
        Funnel funnel = new Funnel(assessment);
        json.writeObjectFieldStart("funnel");
        json.writeNumberField("records", funnel.records());
        json.writeNumberField("affecting", funnel.affecting());
        json.writeNumberField("built", funnel.built());
        json.writeNumberField("withReviewOrArea", funnel.accountedFor());
        json.writeObjectFieldStart("subjects");
        for (Subject subject : subjects) {
            json.writeObjectFieldStart(subject.name());
            json.writeNumberField("exposed", funnel.exposed(subject));
            for (var count : funnel.of(subject).entrySet()) {
                json.writeNumberField(count.getKey().toString().replace(' ', '-'), count.getValue());
            }
            json.writeEndObject();
        }
        json.writeEndObject();
        json.writeEndObject();
    }

    private void subject(Subject subject) throws IOException {
        json.writeStartObject();
        json.writeStringField("name", subject.name());
        json.writeStringField("role", subject.role().toString());
        json.writeStringField("policyRevision", subject.policyRevision());
        json.writeStringField("stage", subject.bundle().lastStage().name());
        strings("architectures", assessment.architectures(subject));
        strings("syscalls", assessment.policy(subject).syscalls());
        strings("unfilterable", assessment.policy(subject).unfilterable());
        json.writeFieldName("bundle");
        json.writeTree(BundleJson.toTree(subject.bundle()));
        readings("byRuntime", new TreeMap<>(subject.byRuntime()));
        readings("byVersion", subject.narrowingVersions());
        if (subject.builds().size() > 1) {
            json.writeArrayFieldStart("otherBuilds");
            for (Bundle build : subject.builds().subList(1, subject.builds().size())) {
                json.writeTree(BundleJson.toTree(build));
            }
            json.writeEndArray();
        }
        json.writeEndObject();
    }

    private void finding(Finding finding) throws IOException {
        json.writeStartObject();
        json.writeStringField("cve", finding.id().toString());
        json.writeStringField("host", finding.host().status().label());
        json.writeStringField("title", finding.title());
        optional("fixedIn", finding.host().fixedIn());
        optional("unfixed", finding.host().unfixed());
        strings("hostReasons", finding.host().reasons());
        if (assessment.corpus().kev(finding.id()).isPresent()) {
            json.writeBooleanField("kev", true);
        }
        if (!finding.why().areas().isEmpty()) {
            strings(
                    "areas",
                    finding.why().areas().stream().map(Rationale.AreaNote::name).toList());
        }
        if (finding.isReviewed()) {
            review(finding.why(), finding.why().entry().orElseThrow());
        }
        json.writeObjectFieldStart("subjects");
        for (Subject subject : subjects) {
            json.writeObjectFieldStart(subject.name());
            verdict(finding.verdict(subject));
            json.writeEndObject();
        }
        json.writeEndObject();
        json.writeEndObject();
    }

    private void review(Rationale review, Rationale.Entry trigger) throws IOException {
        json.writeObjectFieldStart("review");
        optional("name", review.name());
        json.writeStringField("prerequisite", trigger.summary());
        json.writeStringField("routes", trigger.everyRoute() ? "every" : "one-known");
        optional("by", review.attribution().map(Rationale.Attribution::by));
        optional("date", review.attribution().map(Rationale.Attribution::date));
        optional("confirmedBy", review.attribution().flatMap(Rationale.Attribution::confirmedBy));
        json.writeBooleanField("confirmed", !review.isUnconfirmed());
        json.writeBooleanField("stale", review.stale());
        json.writeStringField("revision", review.revision());
        strings(
                "sources",
                review.sources().stream().map(Rationale.Citation::url).toList());
        json.writeEndObject();
    }

    private void verdict(Verdict verdict) throws IOException {
        json.writeStringField("classification", verdict.classification().toString());
        json.writeStringField("direct", verdict.direct().toString());
        json.writeStringField("indirect", verdict.indirect().toString());
        optional("area", verdict.area());
        if (verdict.evidence().isEmpty()) {
            return;
        }
        Evidence evidence = verdict.evidence().get();
        json.writeObjectFieldStart("evidence");
        if (evidence.isExcluded()) {
            json.writeArrayFieldStart("excluded");
            for (Evidence term : evidence.excludedTerms()) {
                json.writeStartObject();
                json.writeStringField("term", term.label());
                strings("layers", term.layers());
                json.writeEndObject();
            }
            json.writeEndArray();
        } else {
            strings("witnesses", evidence.witnesses());
            strings("unknown", evidence.unknown());
        }
        List<String> open = verdict.openRoutes();
        if (!open.isEmpty()) {
            strings("openRoutes", open);
        }
        optional("indirectExcluded", verdict.exclusion());
        json.writeEndObject();
    }

    private void optional(String key, Optional<?> value) throws IOException {
        if (value.isPresent()) {
            json.writeStringField(key, value.get().toString());
        }
    }

    private void strings(String key, Collection<?> values) throws IOException {
        json.writeArrayFieldStart(key);
        for (Object value : values) {
            json.writeString(value.toString());
        }
        json.writeEndArray();
    }

    private void readings(String key, Map<?, Bundle> bundles) throws IOException {
        if (!bundles.isEmpty()) {
            json.writeObjectFieldStart(key);
            for (Map.Entry<?, Bundle> reading : bundles.entrySet()) {
                json.writeFieldName(reading.getKey().toString());
                json.writeTree(BundleJson.toTree(reading.getValue()));
            }
            json.writeEndObject();
        }
    }
}
