package dev.joulebox.assess.options;

import dev.joulebox.analyzer.load.ReviewLoader;
import dev.joulebox.corpus.Corpus;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.Layer;
import dev.joulebox.corpus.Problem;
import dev.joulebox.corpus.load.CorpusLoader;
import dev.joulebox.corpus.review.Reviews;
import dev.joulebox.corpus.store.CorpusStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say which records and reviews to read. */
public final class CorpusOptions {
    private static final int MAX_PROBLEMS_SHOWN = 10;

    @Option(
            names = "--feed",
            arity = "1..*",
            paramLabel = "PATH",
            description = "Also read these records: a file, folder or archive. Changes no store.")
    private List<Path> feeds = new ArrayList<>();

    @Mixin
    private DataDateOption dataDate;

    @Option(
            names = "--reviews",
            arity = "1..*",
            paramLabel = "PATH",
            description = "Your own reviews, a file or folder. They add to the bundled ones, or override them.")
    private List<Path> reviews = new ArrayList<>();

    @Mixin
    private StoreOptions store;

    public Path store(Invocation invocation) {
        return store.file(invocation);
    }

    public Reviews reviews(Invocation invocation) throws CorpusException {
        return ReviewLoader.load(Optional.of(store(invocation)), reviews, invocation::warn);
    }

    public Corpus corpus(Reviews inForce, Invocation invocation) throws CorpusException {
        return corpus(inForce, List.of(stored(invocation), given(invocation)), invocation);
    }

    Layer stored(Invocation invocation) throws CorpusException {
        return CorpusStore.read(store(invocation));
    }

    Layer given(Invocation invocation) throws CorpusException {
        try (ProgressDisplay progress = new ProgressDisplay(invocation)) {
            return CorpusLoader.read(feeds, dataDate.day(), progress);
        }
    }

    Corpus corpus(Reviews inForce, List<Layer> layers, Invocation invocation) {
        Corpus corpus = Corpus.merge(inForce.records(), layers, dataDate.day());
        List<Problem> problems = corpus.problems();
        problems.stream().limit(MAX_PROBLEMS_SHOWN).forEach(problem -> invocation.warn(problem.toString()));
        if (problems.size() > MAX_PROBLEMS_SHOWN) {
            invocation.warn("and " + (problems.size() - MAX_PROBLEMS_SHOWN) + " more; --format json lists them");
        }
        return corpus;
    }
}
