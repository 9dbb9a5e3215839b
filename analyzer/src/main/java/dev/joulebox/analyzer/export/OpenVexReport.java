package dev.joulebox.analyzer.export;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.joulebox.analyzer.Version;
import dev.joulebox.analyzer.report.JsonReport;
import dev.joulebox.analyzer.report.Words;
import java.io.IOException;
import java.io.Writer;

/** {@code --format openvex}: OpenVEX 0.2.0. A product other than the kernel has the kernel as its subcomponent. */
public final class OpenVexReport {
    private OpenVexReport() {}

    public static void write(VexDocument document, Writer out) throws IOException {
        try (JsonGenerator json = JsonReport.generator(out)) {
            json.writeStartObject();
            json.writeStringField("@context", "https://openvex.dev/ns/v0.2.0");
            json.writeStringField("@id", document.id());
            json.writeStringField("author", document.vex.author());
            json.writeStringField("timestamp", document.time.toString());
            json.writeNumberField("version", 1);
            json.writeStringField("tooling", "joulebox-assess " + Version.current() + ". " + document.basis());
            json.writeArrayFieldStart("statements");
            for (VexDocument.Statement statement : document.statements) {
                statement(statement, json);
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        out.write('\n');
    }

    private static void statement(VexDocument.Statement statement, JsonGenerator json) throws IOException {
        VexClaim claim = statement.claim();
        json.writeStartObject();
        json.writeObjectFieldStart("vulnerability");
        json.writeStringField("@id", Words.link(statement.finding()));
        json.writeStringField("name", statement.finding().id().toString());
        json.writeEndObject();
        json.writeArrayFieldStart("products");
        for (VexTarget product : statement.products()) {
            product(product, json);
        }
        json.writeEndArray();
        json.writeStringField(
                "status",
                switch (claim.status()) {
                    case FIXED -> "fixed";
                    case CODE_NOT_PRESENT, MITIGATED -> "not_affected";
                    case AFFECTED -> "affected";
                    case UNDER_INVESTIGATION -> "under_investigation";
                });
        switch (claim.status()) {
            case CODE_NOT_PRESENT -> json.writeStringField("justification", "vulnerable_code_not_present");
            case MITIGATED -> json.writeStringField("justification", "inline_mitigations_already_exist");
            case AFFECTED -> json.writeStringField("action_statement", claim.action());
            case FIXED, UNDER_INVESTIGATION -> {}
        }
        json.writeStringField("status_notes", claim.notes());
        json.writeEndObject();
    }

    private static void product(VexTarget product, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("@id", product.purl());
        if (!product.kernels().isEmpty()) {
            json.writeArrayFieldStart("subcomponents");
            for (String kernel : product.kernels()) {
                json.writeStartObject();
                json.writeStringField("@id", kernel);
                json.writeEndObject();
            }
            json.writeEndArray();
        }
        json.writeEndObject();
    }
}
