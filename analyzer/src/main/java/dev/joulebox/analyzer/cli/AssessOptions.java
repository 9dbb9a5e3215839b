package dev.joulebox.analyzer.cli;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Classifier;
import dev.joulebox.analyzer.Host;
import dev.joulebox.corpus.Corpus;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.Layer;
import dev.joulebox.corpus.review.Reviews;
import dev.joulebox.policy.PolicyException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import picocli.CommandLine.Mixin;

/** The options of every command that makes an assessment. */
public final class AssessOptions {
    @Mixin
    private HostOptions hostOptions;

    @Mixin
    private SubjectOptions subjectOptions;

    @Mixin
    private CorpusOptions corpusOptions;

    public CorpusOptions corpusOptions() {
        return corpusOptions;
    }

    public Assessment assess(Invocation invocation) throws CorpusException, PolicyException, IOException {
        LocalDate today = invocation.today();
        Host host = hostOptions.host(invocation);
        // The reviews take as long to read as all the rest, and need none of it.
        FutureTask<Reviews> reading = new FutureTask<>(() -> corpusOptions.reviews(invocation));
        Thread reader = new Thread(reading, "reviews");
        reader.setDaemon(true);
        reader.start();
        SubjectOptions.Selection selection = subjectOptions.select(host, invocation);
        List<Layer> layers = corpusOptions.layers(invocation);
        Reviews reviews = await(reading);
        Corpus corpus = corpusOptions.corpus(reviews, layers, invocation);
        return Classifier.assess(corpus, reviews, selection.subjects(), host, today)
                .withUnconfined(selection.unconfined());
    }

    private static Reviews await(FutureTask<Reviews> reading) throws CorpusException, InterruptedIOException {
        try {
            return reading.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof CorpusException refused) {
                throw refused;
            } else if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(e);
        }
    }
}
