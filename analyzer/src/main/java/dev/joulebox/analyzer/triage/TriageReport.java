package dev.joulebox.analyzer.triage;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Version;
import dev.joulebox.analyzer.report.CsvReport;
import dev.joulebox.analyzer.report.JsonReport;
import dev.joulebox.analyzer.report.Layout;
import dev.joulebox.analyzer.report.Preamble;
import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.analyzer.report.Words;
import dev.joulebox.analyzer.triage.TriageQueue.Entry;
import dev.joulebox.corpus.CveRecord;
import dev.joulebox.corpus.triage.Column;
import dev.joulebox.corpus.triage.EntryWriter;
import dev.joulebox.corpus.triage.ReviewDraft;
import dev.joulebox.corpus.triage.TriageSheet;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** The head of the queue, as text, as JSON, or as the sheet that a team fills in. */
public final class TriageReport {
    private static final int WORDS_ON_SCREEN = 380;
    /** Well within the 32,767 characters that Excel holds in a cell. */
    private static final int WORDS_IN_CELL = 4_000;

    private final Assessment assessment;
    private final TriageQueue queue;
    private final List<Entry> shown;

    public TriageReport(Assessment assessment, TriageQueue queue, int limit) {
        this.assessment = assessment;
        this.queue = queue;
        this.shown = queue.entries().stream().limit(limit).toList();
    }

    public void text(Layout out) {
        out.title("Triage for " + Preamble.host(assessment.host()));
        out.field("Data date", Preamble.dataDate(assessment));
        out.field("Funnel", Words.funnel(assessment));
        out.field("Judged on", Preamble.architectures(assessment));
        Preamble.warnings(assessment, out);
        int total = queue.entries().size();
        out.heading(Terminal.count(total - queue.stale(), "unreviewed CVE") + " and "
                + Terminal.count(queue.stale(), "stale review"));
        if (total == 0) {
            out.text("Nothing in the records that were read waits for a review.");
            return;
        }
        out.text(Terminal.number(queue.entries().stream().filter(Entry::exposed).count())
                + " are exposed, and come first; then by KEV, hint, EPSS and CVSS. A hint is the area that holds the record's files."
                + (assessment.corpus().hasKev() ? "" : " No KEV catalogue was read."));
        shown.forEach(entry -> text(entry, out));
        out.heading("Next");
        if (shown.size() < total) {
            out.item(Terminal.number(total - shown.size()) + " more: --limit N or --all lists them.");
        }
        out.item("Review one with `joulebox-assess review new CVE-ID`.");
        out.item("Review many with --format csv --output sheet.csv, then `joulebox-assess review import sheet.csv`.");
    }

    private static void text(Entry entry, Layout out) {
        Finding finding = entry.finding();
        List<String> facts = new ArrayList<>(List.of(
                finding.id().toString(), entry.state(), finding.host().status().label()));
        if (entry.exposed()) {
            facts.add("exposed");
        }
        if (entry.kev()) {
            facts.add("KEV");
        }
        entry.epss().ifPresent(score -> facts.add("EPSS " + decimal(score)));
        entry.cvss().ifPresent(score -> facts.add("CVSS " + decimal(score)));
        out.heading(String.join("  ", facts));
        if (!finding.title().isBlank()) {
            out.field("Title", Terminal.shorten(finding.title(), WORDS_ON_SCREEN));
        }
        if (!entry.hints().isEmpty()) {
            out.field("Hint", Terminal.shorten(entry.subsystems() + ": " + entry.anyEntry(), WORDS_ON_SCREEN));
        }
        out.field("Reach", entry.reach());
        String words = words(finding.record());
        if (!words.isBlank()) {
            out.field("Record", Terminal.shorten(words, WORDS_ON_SCREEN));
        }
        finding.why().entry().ifPresent(trigger -> out.field("Reviewed", trigger.summary()));
        finding.why().note().ifPresent(note -> out.field("Note", note));
    }

    public void json(Writer out) throws IOException {
        ObjectNode root = JsonNodeFactory.instance.objectNode();
        root.put("schemaVersion", Version.JSON_SCHEMA);
        root.put("toolVersion", Version.current());
        root.put("kernel", assessment.host().kernel().toString());
        root.put("dataDate", Words.dataDay(assessment).orElse(null));
        root.put("dataComplete", assessment.incomplete().isEmpty());
        assessment.incomplete().forEach(root.putArray("incomplete")::add);
        root.put("unreviewed", queue.entries().size() - queue.stale());
        root.put("stale", queue.stale());
        ArrayNode entries = root.putArray("queue");
        shown.forEach(entry -> json(entry, entries.addObject()));
        JsonReport.writeTree(root, out);
    }

    private static void json(Entry entry, ObjectNode node) {
        CveRecord record = entry.finding().record();
        node.put("cve", record.id().toString());
        node.put("title", entry.finding().title());
        node.put("state", entry.state());
        node.put("host", entry.finding().host().status().label());
        node.put("exposed", entry.exposed());
        node.put("kev", entry.kev());
        node.put("epss", entry.epss().orElse(null));
        node.put("cvss", entry.cvss().orElse(null));
        ArrayNode hints = node.putArray("hints");
        entry.hints()
                .forEach(hint ->
                        hints.addObject().put("subsystem", hint.title()).put("entry", EntryWriter.anyOf(hint.terms())));
        node.put("hintReach", entry.outlook().toString());
        entry.reachableFor().forEach(node.putArray("hintReachableFor")::add);
        record.files().forEach(node.putArray("files")::add);
        node.put("recordWords", words(record));
        node.put("recordDigest", record.digest().orElse(null));
    }

    public void sheet(Writer out) throws IOException {
        CSVPrinter csv = new CSVPrinter(out, CSVFormat.RFC4180);
        csv.printRecord(List.of(Column.values()));
        for (Entry entry : shown) {
            csv.printRecord(Stream.of(Column.values())
                    .map(column -> CsvReport.inert(Terminal.shorten(cell(entry, column), WORDS_IN_CELL)))
                    .toList());
        }
        csv.flush();
    }

    /** The cells that make a review are left empty, for a stale one too: renewing it is someone's decision. */
    private static String cell(Entry entry, Column column) {
        CveRecord record = entry.finding().record();
        return switch (column) {
            case CVE -> record.id().toString();
            case TITLE -> entry.finding().title();
            case STATE -> entry.state();
            case HOST -> entry.finding().host().status().label();
            case KEV -> entry.kev() ? "yes" : "";
            case EPSS_PROBABILITY -> decimal(entry.epss());
            case CVSS -> decimal(entry.cvss());
            case HINT_SUBSYSTEM -> entry.subsystems();
            case HINT_ENTRY -> entry.anyEntry();
            case HINT_REACH -> entry.reach();
            case RECORD_WORDS -> words(record);
            case ENTRY, ROUTES, REASONING, REVIEWER, DATE, OTHER_ROUTES, CONFIG -> "";
            case SOURCES -> ReviewDraft.recordAddress(record.id());
            case RECORD_DIGEST -> record.digest().orElse("");
            case SHEET_VERSION -> String.valueOf(TriageSheet.VERSION);
        };
    }

    /** The record's words on the entry point, or else its description without the opening that all share. */
    private static String words(CveRecord record) {
        String words = record.entryPointWords();
        if (words.isBlank()) {
            words = record.description()
                    .replaceFirst("^In the Linux kernel, the following vulnerability has been resolved:\\s*", "");
            if (words.startsWith(record.title() + "\n")) {
                words = words.substring(record.title().length());
            }
        }
        return words.replaceAll("\\s+", " ").strip();
    }

    private static String decimal(Optional<Double> number) {
        return number.map(value -> decimal(value.doubleValue())).orElse("");
    }

    private static String decimal(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
