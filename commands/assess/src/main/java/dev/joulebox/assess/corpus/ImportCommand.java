package dev.joulebox.assess.corpus;

import dev.joulebox.assess.options.DataDateOption;
import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.ProgressDisplay;
import dev.joulebox.assess.options.StoreOptions;
import dev.joulebox.assess.options.UsageException;
import dev.joulebox.assess.review.ReviewImport;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.date.DataDate;
import dev.joulebox.corpus.feed.FeedReader;
import dev.joulebox.corpus.feed.Reading;
import dev.joulebox.corpus.store.Changes;
import dev.joulebox.corpus.store.CorpusStore;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The {@code import} command. */
@Command(
        name = "import",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = "Keep CVE records, KEV and EPSS from files, folders or archives in the store.",
        footer = {
            "",
            "Formats are told by content: the kernel CNA's repository, CVE JSON 5, NVD API 2.0, OSV, linux_kernel_cves,"
                    + " distributions' data, CISA KEV, EPSS, saved HTML advisories, and triage sheets. Either every path is imported or none is."
        })
public final class ImportCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Parameters(arity = "1..*", paramLabel = "PATH", description = "A file, a folder, or a tar or zip archive.")
    private List<Path> paths = new ArrayList<>();

    @Mixin
    private DataDateOption dataDate;

    @Mixin
    private StoreOptions store;

    public ImportCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws CorpusException {
        Optional<DataDate> date = dataDate.day().map(this::stated);
        Path file = store.file(invocation);
        CorpusStore.check(file);
        if (ReviewImport.areSheets(paths)) {
            new ReviewImport(paths, invocation).intoStore(file, false);
            return ExitStatus.DONE;
        }
        List<Reading> readings = new ArrayList<>();
        try (ProgressDisplay progress = new ProgressDisplay(invocation)) {
            for (Path path : paths) {
                // The store remembers where each record came from, and is read from other folders later.
                readings.add(FeedReader.read(path.toAbsolutePath(), date, progress));
            }
        }
        Reading all = Reading.together(readings);
        ImportSummary summary = new ImportSummary(invocation);
        if (all.isEmpty()) {
            summary.write("Nothing was imported.", all, new Changes(0, 0, 0));
        } else {
            summary.write("Imported into " + file, all, CorpusStore.add(file, all));
        }
        return ExitStatus.DONE;
    }

    /** An assessment calls such data incomplete. A store would keep the mistake. */
    private DataDate stated(LocalDate day) {
        if (day.isAfter(invocation.today().plusDays(1))) {
            throw new UsageException("--data-date: " + day + " is in the future");
        }
        return new DataDate(day, DataDate.Origin.STATED);
    }
}
