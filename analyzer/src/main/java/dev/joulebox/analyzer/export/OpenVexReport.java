package dev.joulebox.analyzer.export;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Version;
import dev.joulebox.analyzer.report.JsonReport;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.analyzer.report.Words;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** {@code --format openvex}: OpenVEX 0.2.0. Each subject is a product, with the kernel as its subcomponent. */
public final class OpenVexReport {
    private OpenVexReport() {}

    public static void write(Report report, Vex vex, Writer out) throws IOException {
        List<Vex.Statement> statements = vex.statements(report);
        String kernel = Identifiers.kernelPurl(report.assessment());
        try (JsonGenerator json = JsonReport.generator(out)) {
            json.writeStartObject();
            json.writeStringField("@context", "https://openvex.dev/ns/v0.2.0");
            json.writeStringField("@id", vex.identify(report, statements));
            json.writeStringField("author", vex.author());
            json.writeStringField("timestamp", report.time().toString());
            json.writeNumberField("version", 1);
            json.writeStringField("tooling", "joulebox-assess " + Version.current() + ". " + Vex.basis(report));
            json.writeArrayFieldStart("statements");
            for (Vex.Statement statement : statements) {
                statement(statement, kernel, json);
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        out.write('\n');
    }

    private static void statement(Vex.Statement statement, String kernel, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeObjectFieldStart("vulnerability");
        json.writeStringField("@id", Words.link(statement.finding()));
        json.writeStringField("name", statement.finding().id().toString());
        json.writeEndObject();
        json.writeArrayFieldStart("products");
        for (Subject subject : statement.subjects()) {
            json.writeStartObject();
            json.writeStringField("@id", Identifiers.purl(subject));
            json.writeArrayFieldStart("subcomponents");
            json.writeStartObject();
            json.writeStringField("@id", kernel);
            json.writeEndObject();
            json.writeEndArray();
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeStringField(
                "status",
                switch (statement.status()) {
                    case FIXED -> "fixed";
                    case CODE_NOT_PRESENT, MITIGATED -> "not_affected";
                    case AFFECTED -> "affected";
                    case UNDER_INVESTIGATION -> "under_investigation";
                });
        switch (statement.status()) {
            case CODE_NOT_PRESENT -> json.writeStringField("justification", "vulnerable_code_not_present");
            case MITIGATED -> json.writeStringField("justification", "inline_mitigations_already_exist");
            case AFFECTED -> json.writeStringField("action_statement", statement.action());
            case FIXED, UNDER_INVESTIGATION -> {}
        }
        json.writeStringField("status_notes", statement.notes());
        json.writeEndObject();
    }
}
