package dev.joulebox.assess;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.analyzer.history.History;
import dev.joulebox.analyzer.history.HistoryDiff;
import dev.joulebox.analyzer.history.HistoryText;
import dev.joulebox.analyzer.output.Format;
import dev.joulebox.analyzer.report.JsonReport;
import dev.joulebox.analyzer.report.Layout;
import dev.joulebox.analyzer.report.MarkdownLayout;
import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.OutputOptions;
import dev.joulebox.assess.options.StoreOptions;
import dev.joulebox.assess.options.UsageException;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.plumbing.Inert;
import dev.joulebox.plumbing.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "history",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        customSynopsis = {
            "joulebox-assess history [OPTIONS]",
            "       joulebox-assess history show [ID]         how it was made (default: the last)",
            "       joulebox-assess history report [ID]       its JSON report, which can serve as a baseline",
            "       joulebox-assess history diff [FROM [TO]]  what changed and why (default: the last two)"
        },
        description = "List, show and compare the assessments that --record has stored.")
final class HistoryCommand implements Callable<Integer> {
    private static final Map<String, Integer> MOST_IDS = Map.of("list", 0, "show", 1, "report", 1, "diff", 2);
    private static final int FORMAT_VERSION = 1;

    private final Invocation invocation;

    @Parameters(hidden = true)
    private List<String> words = new ArrayList<>();

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), json or markdown.")
    private Format format = Format.TABLE;

    @Option(names = "--all", description = "In a diff, list every change.")
    private boolean all;

    @Mixin
    private StoreOptions store;

    @Mixin
    private OutputOptions output;

    HistoryCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws CorpusException, IOException {
        String action = words.isEmpty() ? "list" : words.get(0);
        List<String> ids = words.stream().skip(1).toList();
        if (ids.size() > MOST_IDS.getOrDefault(action, -1)) {
            throw new UsageException("history takes nothing, show [ID], report [ID] or diff [FROM [TO]], not "
                    + Text.quote(String.join(" ", words)));
        }
        History history = new History(store.file(invocation));
        List<History.Entry> entries = history.entries();
        switch (action) {
            case "show" -> {
                History.Entry entry = entry(entries, ids, 0, 1);
                write("assessment", json(entry), out -> HistoryText.show(entry, out));
            }
            case "report" -> {
                String report = history.report(entry(entries, ids, 0, 1));
                output.write(invocation, (out, colour) -> out.print(Inert.JSON.apply(report)));
            }
            case "diff" -> {
                History.Entry from = entry(entries, ids, 0, 2);
                History.Entry to = entry(entries, ids, 1, 1);
                HistoryDiff changes =
                        history.compare(ids.isEmpty() ? before(to, entries).orElse(from) : from, to);
                write("changes", changes, out -> HistoryText.diff(changes, out, all));
            }
            default -> {
                List<JsonNode> listed = new ArrayList<>();
                for (History.Entry entry : entries) {
                    listed.add(json(entry));
                }
                write("assessments", listed, out -> HistoryText.list(entries, out));
            }
        }
        return ExitStatus.DONE;
    }

    boolean printsReport() {
        return words.indexOf("report") == 0;
    }

    /** The entry that an argument names, or else the one that stands so far from the end. */
    private History.Entry entry(List<History.Entry> entries, List<String> ids, int argument, int fromEnd) {
        if (argument < ids.size()) {
            return entries.stream()
                    .filter(entry -> String.valueOf(entry.id()).equals(ids.get(argument)))
                    .findFirst()
                    .orElseThrow(() -> new UsageException(store.file(invocation) + " has no assessment "
                            + Text.quote(ids.get(argument)) + "; `joulebox-assess history` lists them"));
        }
        if (entries.size() < fromEnd) {
            throw new UsageException(store.file(invocation) + " holds " + Terminal.count(entries.size(), "assessment")
                    + ", and this needs " + fromEnd + "; add --record to an assessment or a gate");
        }
        return entries.get(entries.size() - fromEnd);
    }

    /** The last earlier entry of one of the same hosts. In a fleet, the one just before is of another group. */
    private static Optional<History.Entry> before(History.Entry last, List<History.Entry> entries) {
        return entries.stream()
                .filter(entry -> entry.id() < last.id())
                .filter(entry -> !Collections.disjoint(
                        entry.provenance().hosts(), last.provenance().hosts()))
                .reduce((earlier, later) -> later);
    }

    private static JsonNode json(History.Entry entry) throws IOException {
        JsonMapper mapper = new JsonMapper();
        ObjectNode node = mapper.createObjectNode().put("id", entry.id()).put("recordedAt", entry.recordedAt());
        node.setAll(mapper.<ObjectNode>valueToTree(entry.provenance()));
        var probes = node.putArray("probes");
        for (History.Probe probe : entry.probes()) {
            probes.add(mapper.<ObjectNode>valueToTree(probe).set("result", mapper.readTree(probe.result())));
        }
        return node;
    }

    private void write(String key, Object value, Consumer<Layout> text) throws IOException {
        output.write(invocation, (out, colour) -> {
            switch (format) {
                case TABLE -> text.accept(new Terminal(out, colour));
                case MARKDOWN -> text.accept(new MarkdownLayout(out));
                case JSON -> {
                    JsonMapper mapper = new JsonMapper();
                    ObjectNode root = mapper.createObjectNode().put("schemaVersion", FORMAT_VERSION);
                    JsonReport.writeTree(root.set(key, mapper.valueToTree(value)), out);
                }
                default -> throw new UsageException("history writes table, json or markdown, not " + format);
            }
        });
    }
}
