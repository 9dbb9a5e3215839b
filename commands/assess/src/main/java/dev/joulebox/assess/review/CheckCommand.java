package dev.joulebox.assess.review;

import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.assess.options.CorpusOptions;
import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.corpus.Corpus;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.CveRecord;
import dev.joulebox.corpus.review.Review;
import dev.joulebox.corpus.review.ReviewFiles;
import dev.joulebox.corpus.review.ReviewStore;
import dev.joulebox.corpus.review.Reviews;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = "Validate reviews, and report those whose record has changed. Exits 2 if any is not valid.")
final class CheckCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "0..*",
            paramLabel = "PATH",
            description =
                    "A review, an area, a folder or a sheet (default: the bundled and stored reviews, and --reviews).")
    private List<Path> paths = new ArrayList<>();

    @Mixin
    private CorpusOptions corpusOptions;

    CheckCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws CorpusException {
        ReviewInputs inputs = new ReviewInputs(invocation);
        List<ReviewInputs.Valid> reviews = paths.isEmpty() ? inForce(inputs) : named(inputs);
        ReviewCommand.print(inputs.problems(), invocation);
        Corpus corpus = corpusOptions.corpus(Reviews.NONE, invocation);
        Terminal out = invocation.terminal();
        int stale = 0;
        int uncompared = 0;
        for (ReviewInputs.Valid valid : reviews) {
            Review review = valid.review();
            Optional<CveRecord> record = corpus.find(review.cve());
            Optional<String> digest = record.flatMap(CveRecord::digest);
            String lead = review.file() + ": " + review.cve();
            if (corpus.rejected().contains(review.cve())) {
                out.line(lead + " was rejected by its CNA, so the review is not used.");
            } else if (digest.isEmpty()) {
                uncompared++;
            } else if (review.isStale(record.orElseThrow())) {
                stale++;
                out.line(lead + " is stale: its record has changed. Read the record again, and renew the review with");
                out.line("  record: " + digest.get());
            } else if (review.signature()
                    .filter(signed -> signed.recordDigest().isEmpty())
                    .isPresent()) {
                out.line(lead + " names no record, so it can never be seen to go stale. Add, under 'review':");
                out.line("  record: " + digest.get());
            }
        }
        long drafts = reviews.stream()
                .filter(valid -> valid.review().trigger().isEmpty())
                .count();
        out.line(Terminal.count(reviews.size(), "valid review") + (paths.isEmpty() ? " in force (" : " (") + drafts
                + " with no trigger, " + stale + " stale), "
                + (inputs.areas().isEmpty() ? "" : Terminal.count(inputs.areas().size(), "valid area") + ", ")
                + Terminal.count(inputs.problems().size(), "fault") + ".");
        if (uncompared > 0) {
            out.line(Terminal.count(uncompared, "review")
                    + " could not be checked for staleness, for want of the CNA's record."
                    + (corpus.coverage().wholeFeed()
                            ? " The kernel's feed has none; another CNA's can be given with --feed."
                            : " Run `joulebox-assess sync`, or give --feed."));
        }
        return inputs.problems().isEmpty() ? ExitStatus.DONE : ExitStatus.BAD_INPUT;
    }

    private List<ReviewInputs.Valid> named(ReviewInputs inputs) {
        paths.forEach(inputs::add);
        return inputs.valid();
    }

    /** Every layer is validated, and only the review on top can be stale. */
    private List<ReviewInputs.Valid> inForce(ReviewInputs inputs) throws CorpusException {
        inputs.add(ReviewFiles.bundledTexts());
        inputs.add(new ReviewStore(corpusOptions.store(invocation), inputs.reader())
                .list().values().stream().map(ReviewStore.Stored::review).toList());
        List<Path> own = spec.findOption("--reviews").getValue();
        own.forEach(inputs::add);
        SortedMap<CveId, ReviewInputs.Valid> top = new TreeMap<>();
        inputs.valid().forEach(valid -> top.put(valid.review().cve(), valid));
        return List.copyOf(top.values());
    }
}
