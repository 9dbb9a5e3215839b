package dev.joulebox.assess.review;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.joulebox.analyzer.Policies;
import dev.joulebox.assess.Run;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;

/** A team's folder: a store, a policy that allows bpf, and a feed of invented records that affect 6.18.20. */
final class Team {
    static final String KERNEL = "6.18.20";

    final Path folder;
    final Path db;
    final Path feed;
    final Path policy;

    Team(Path folder) throws Exception {
        this.folder = folder;
        db = folder.resolve("store.db");
        feed = Files.createDirectories(folder.resolve("feed"));
        policy = Policies.save(folder, "app", "bpf");
        area("ring", "io_uring/", "{interface: io-uring}");
        area("verifier", "kernel/bpf/verifier.c", "{syscall: bpf}");
        area("packets", "net/sctp/input.c", "{outside: packets}");
    }

    /** For {@link #queue}, which so does not depend on what the bundled areas say. */
    private void area(String name, String path, String term) throws IOException {
        write("areas/" + name + ".yaml", """
                areaVersion: 1
                area: %s
                paths: [%s]
                entries: [{entry: its one way in, requires: %s}]
                reasoning: It is made up.
                review: {by: Us, date: 2026-08-21}
                sources: [https://example.org/]
                """.formatted(name, path, term));
    }

    static String cve(int number) {
        return "CVE-2026-" + (910_000 + number);
    }

    void record(int number, String file, double cvss, String text) throws IOException {
        String quoted = new JsonMapper().writeValueAsString(text).replace("\ud800", "\\ud800");
        Files.writeString(feed.resolve(cve(number) + ".json"), """
                {"dataType": "CVE_RECORD", "dataVersion": "5.1",
                 "cveMetadata": {"assignerOrgId": "f4215fc3-5b6b-47ff-a258-f7189bd81038", "cveId": "%s", "state": "PUBLISHED"},
                 "containers": {"cna": {"title": %s, "descriptions": [{"lang": "en", "value": %s}],
                  "affected": [{"product": "Linux", "vendor": "Linux", "defaultStatus": "affected", "programFiles": ["%s"],
                   "versions": [{"version": "6.1", "status": "affected"},
                    {"version": "0", "lessThan": "6.1", "status": "unaffected", "versionType": "semver"},
                    {"version": "6.19", "lessThanOrEqual": "*", "status": "unaffected", "versionType": "original_commit_for_fix"}]}],
                  "metrics": [{"cvssV3_1": {"version": "3.1", "vectorString": "CVSS:3.1/AV:L", "baseScore": %s}}]}}}
                """.formatted(cve(number), quoted, quoted, file, cvss));
    }

    Run run(Object... args) {
        return Run.of(Stream.concat(Stream.of(args), Stream.of("--db", db)).toArray());
    }

    /** Runs a command that takes the assess options. */
    Run assessing(Object... args) {
        return run(Stream.concat(Stream.of(args), Stream.of("--kernel", KERNEL, "--policy", policy, "--feed", feed))
                .toArray());
    }

    /** The classification of an invented CVE. */
    String status(int number, Object... args) {
        return assessing(Stream.concat(Stream.of("--format", "json"), Stream.of(args))
                        .toArray())
                .exits(0)
                .finding(cve(number))
                .at("/subjects/app/classification")
                .asText();
    }

    /** The invented CVEs in the queue, in order. */
    List<JsonNode> queue() {
        return assessing("triage", "--format", "json", "--reviews", folder.resolve("areas"))
                .exits(0)
                .json()
                .path("queue")
                .valueStream()
                .filter(entry -> entry.path("cve").asText().startsWith("CVE-2026-9100"))
                .toList();
    }

    /** Writes the sheet, and fills in one row as a person would. */
    Path sheet(int number, Map<String, String> cells) throws IOException {
        List<CSVRecord> rows = CSVParser.parse(
                        assessing("triage", "--format", "csv").exits(0).out(), CSVFormat.RFC4180)
                .getRecords();
        StringWriter text = new StringWriter();
        CSVPrinter out = new CSVPrinter(text, CSVFormat.RFC4180);
        for (CSVRecord row : rows) {
            List<String> values = new ArrayList<>(row.toList());
            if (row.get(0).equals(cve(number))) {
                cells.forEach((column, value) -> values.set(rows.get(0).toList().indexOf(column), value));
            }
            out.printRecord(values);
        }
        return write("sheet.csv", text.toString());
    }

    Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    static Map<String, String> filled(String entry) {
        return Map.of(
                "entry", entry, "routes", "every", "reasoning", "It says so.", "reviewer", "Us", "date", "2026-08-24");
    }
}
