package dev.joulebox.assess.review;

import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.UsageException;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.review.Review;
import dev.joulebox.corpus.review.ReviewFiles;
import dev.joulebox.corpus.review.ReviewFolder;
import dev.joulebox.corpus.review.ReviewStore;
import dev.joulebox.corpus.review.ReviewText;
import dev.joulebox.corpus.review.Saved;
import dev.joulebox.corpus.triage.TriageSheet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Reviews on their way into the store or a folder. They are all read first, and one fault stops them all. */
public final class ReviewImport {
    private final Invocation invocation;
    private final ReviewInputs inputs;

    public ReviewImport(List<Path> paths, Invocation invocation) throws CorpusException {
        this.invocation = invocation;
        inputs = new ReviewInputs(invocation);
        paths.forEach(inputs::add);
        if (!inputs.areas().isEmpty()) {
            throw new UsageException(inputs.areas().get(0).file()
                    + " is an area, which comes into force with --reviews and is not imported. Nothing was imported");
        }
        if (!inputs.problems().isEmpty()) {
            ReviewCommand.print(inputs.problems(), invocation);
            throw new UsageException(Terminal.count(inputs.problems().size(), "fault") + ", so nothing was imported");
        }
    }

    /** Whether these are triage sheets. Sheets and feeds are two transactions, so a mixture could be half imported. */
    public static boolean areSheets(List<Path> paths) {
        List<Path> sheets = paths.stream().filter(TriageSheet::isSheet).toList();
        if (!sheets.isEmpty() && sheets.size() < paths.size()) {
            throw new UsageException(sheets.get(0) + " is a triage sheet; import sheets and feeds in separate runs."
                    + " Nothing was imported");
        }
        return !sheets.isEmpty();
    }

    public void intoStore(Path file, boolean replace) throws CorpusException {
        if (!inputs.valid().isEmpty()) {
            report(new ReviewStore(file, inputs.reader()).add(texts(), replace, invocation.now()), file);
        }
        reportUnfilled();
    }

    void intoFolder(Path folder, boolean replace) throws CorpusException, IOException {
        if (!inputs.valid().isEmpty()) {
            report(ReviewFolder.save(folder, ReviewFiles.byCve(texts(), inputs.reader()), replace), folder);
        }
        reportUnfilled();
    }

    private List<ReviewText> texts() {
        return inputs.valid().stream().map(ReviewInputs.Valid::text).toList();
    }

    /** An override drops all of the bundled trigger, and without its other routes a CVE may turn to blocked. */
    private void report(Saved saved, Path where) throws CorpusException {
        ReviewCommand.print(saved, where, invocation);
        long unanchored = inputs.valid().stream()
                .flatMap(valid -> valid.review().signature().stream())
                .filter(signed -> signed.recordDigest().isEmpty())
                .count();
        if (unanchored > 0) {
            invocation.warn(Terminal.count(unanchored, "review") + " with no record digest cannot be seen to go stale;"
                    + " `review check` gives the digests");
        }
        for (Review bundled : ReviewFiles.bundled(inputs.reader())) {
            if (bundled.trigger().isPresent() && saved.added().contains(bundled.cve())) {
                String routes = bundled.trigger().get().otherRoutes().stream()
                        .map(Review.Route::description)
                        .collect(Collectors.joining("; "));
                invocation.warn("your review of " + bundled.cve() + " overrides the bundled one"
                        + (routes.isEmpty()
                                ? ""
                                : ", whose other routes count only if yours names them too: " + routes));
            }
        }
    }

    private void reportUnfilled() {
        if (inputs.valid().isEmpty()) {
            invocation.terminal().line("Nothing was imported: no row has its entry filled in.");
        } else if (inputs.unfilled() > 0) {
            invocation.terminal().line("Skipped " + Terminal.count(inputs.unfilled(), "row") + " with no entry.");
        }
    }
}
