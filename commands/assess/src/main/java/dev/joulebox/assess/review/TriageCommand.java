package dev.joulebox.assess.review;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.analyzer.triage.TriageQueue;
import dev.joulebox.analyzer.triage.TriageReport;
import dev.joulebox.assess.options.AssessOptions;
import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.OutputOptions;
import dev.joulebox.assess.options.UsageException;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.triage.TriageSheet;
import dev.joulebox.policy.PolicyException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code triage} command. */
@Command(
        name = "triage",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        customSynopsis = "joulebox-assess triage --kernel RELEASE [OPTIONS]",
        description = "List the CVEs that want a review, most urgent first, or write them as a sheet to fill in.")
public final class TriageCommand implements Callable<Integer> {
    private static final int TABLE_ROWS = 15;

    private enum Form {
        TABLE,
        JSON,
        CSV
    }

    private final Invocation invocation;

    @Spec
    private CommandSpec spec;

    @Mixin
    private AssessOptions options;

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), json, or csv: the sheet.")
    private Form form = Form.TABLE;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "Only the N most urgent (default: " + TABLE_ROWS + " in a table, and otherwise all).")
    private @Nullable Integer limit;

    @Option(names = "--all", description = "In a table, list every CVE.")
    private boolean all;

    @Mixin
    private OutputOptions output;

    public TriageCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws CorpusException, PolicyException, IOException {
        if (limit != null && (limit < 1 || all)) {
            throw new UsageException(all ? "give --limit or --all, not both" : "--limit: give 1 or more");
        }
        Assessment assessment = options.assess(invocation);
        TriageQueue queue = TriageQueue.of(assessment);
        protectWork(queue);
        int rows = limit != null ? limit : form == Form.TABLE && !all ? TABLE_ROWS : Integer.MAX_VALUE;
        TriageReport report = new TriageReport(assessment, queue, rows);
        if (form == Form.CSV && !assessment.incomplete().isEmpty()) {
            // A sheet has no room for these, and a short queue must not pass for a whole one.
            invocation.warn("the data is incomplete. " + String.join(" ", assessment.incomplete()));
        }
        output.write(invocation, (out, colour) -> {
            switch (form) {
                case TABLE -> report.text(new Terminal(out, colour));
                case JSON -> report.json(out);
                case CSV -> report.sheet(out);
            }
        });
        return ExitStatus.DONE;
    }

    /** Running last week's command again must not wipe out the rows that people have filled in since. */
    private void protectWork(TriageQueue queue) throws CorpusException {
        Path file = spec.findOption("--output").getValue();
        if (file == null || !TriageSheet.isSheet(file)) {
            return;
        }
        TriageSheet sheet = TriageSheet.read(file, ReviewCommand.prerequisites());
        if (!sheet.problems().isEmpty()
                || queue.entries().stream()
                        .anyMatch(
                                entry -> sheet.worked().contains(entry.finding().id()))) {
            throw new UsageException("--output " + file + ": this sheet has filled-in rows that are not in force."
                    + " Import it with `review import`, or write to another file");
        }
    }
}
