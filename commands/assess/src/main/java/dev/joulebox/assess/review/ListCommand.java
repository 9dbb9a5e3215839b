package dev.joulebox.assess.review;

import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.StoreOptions;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.review.Review;
import dev.joulebox.corpus.review.ReviewReader;
import dev.joulebox.corpus.review.ReviewStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "list", mixinStandardHelpOptions = true, description = "List the reviews in the store.")
final class ListCommand implements Callable<Integer> {
    private static final int ENTRY_WIDTH = 50;

    private final Invocation invocation;

    @Mixin
    private StoreOptions store;

    ListCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws CorpusException {
        Path file = store.file(invocation);
        ReviewReader reader = new ReviewReader(ReviewCommand.prerequisites());
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("CVE", "Reviewer", "Date", "Entry", "Imported from"));
        new ReviewStore(file, reader).list().values().forEach(stored -> rows.add(row(stored, reader)));
        Terminal out = invocation.terminal();
        out.line(Terminal.count(rows.size() - 1, "review") + " in " + file);
        if (rows.size() > 1) {
            out.table(rows);
        }
        return ExitStatus.DONE;
    }

    private static List<String> row(ReviewStore.Stored stored, ReviewReader reader) {
        String cve = stored.cve().toString();
        try {
            Review review = stored.review().read(reader);
            return List.of(
                    cve,
                    review.signature().map(Review.Signature::by).orElse(""),
                    review.signature().map(signed -> signed.date().toString()).orElse(""),
                    Terminal.shorten(
                            review.trigger().map(Review.Trigger::summary).orElse("unreviewed"), ENTRY_WIDTH),
                    stored.origin());
        } catch (CorpusException e) {
            return List.of(cve, "", "", "unreadable; see `review check`", stored.origin());
        }
    }
}
