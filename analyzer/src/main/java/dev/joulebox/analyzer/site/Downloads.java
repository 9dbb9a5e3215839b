package dev.joulebox.analyzer.site;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.analyzer.export.OpenVexReport;
import dev.joulebox.analyzer.export.Vex;
import dev.joulebox.analyzer.export.VexDocument;
import dev.joulebox.analyzer.report.CsvReport;
import dev.joulebox.analyzer.report.JsonReport;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.plumbing.Inert;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;

/** The matrix of the listed cases, in the formats that tools read. */
final class Downloads {
    private Downloads() {}

    static Map<String, String> of(Report listed, String publisher) throws IOException, CorpusException {
        StringWriter csv = new StringWriter();
        CsvReport.write(List.of(listed), false, csv);
        StringWriter vex = new StringWriter();
        OpenVexReport.write(new VexDocument(List.of(listed), Vex.by(publisher)), vex);
        return Map.of(
                "data/matrix.json", json(listed),
                "data/matrix.csv", Inert.TEXT.apply(csv.toString()),
                "data/matrix.openvex.json", vex.toString());
    }

    /** A problem names a file of this machine, and often a CVE that is not listed: only their number is public. */
    private static String json(Report listed) throws IOException {
        StringWriter whole = new StringWriter();
        JsonReport.write(listed, whole);
        ObjectNode report = new JsonMapper().readValue(whole.toString(), ObjectNode.class);
        int problems = report.path("problems").size();
        if (problems > 0) {
            report.putArray("problems").add("Records that could not be read: " + problems + ".");
        }
        StringWriter published = new StringWriter();
        JsonReport.writeTree(report, published);
        return published.toString();
    }
}
