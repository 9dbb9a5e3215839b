package dev.joulebox.analyzer.fleet;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.joulebox.analyzer.Version;
import dev.joulebox.analyzer.report.JsonReport;
import dev.joulebox.analyzer.report.Report;
import java.io.IOException;
import java.io.Writer;

/** {@code --format json} for several hosts: docs/schemas/fleet.schema.json. Each group is a whole report of one host. */
public final class FleetJson {
    private FleetJson() {}

    public static void write(Fleet fleet, Writer out) throws IOException {
        try (JsonGenerator json = JsonReport.generator(out)) {
            json.writeStartObject();
            json.writeNumberField("schemaVersion", Version.JSON_SCHEMA);
            json.writeStringField("toolVersion", Version.current());
            json.writeNumberField("hostCount", fleet.hosts());
            if (fleet.passed().isPresent()) {
                json.writeObjectFieldStart("gate");
                json.writeBooleanField("passed", fleet.passed().get());
                json.writeEndObject();
            }
            json.writeArrayFieldStart("groups");
            for (Report group : fleet.groups()) {
                // An empty value leaves the separator, and the report streams itself.
                json.writeRawValue("");
                json.flush();
                JsonReport.write(group, out);
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        out.write('\n');
    }
}
