package dev.joulebox.analyzer.cli;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Classifier;
import dev.joulebox.analyzer.Host;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.review.Reviews;
import dev.joulebox.policy.PolicyException;
import java.io.IOException;
import java.time.LocalDate;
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
        SubjectOptions.Selection selection = subjectOptions.select(host, invocation);
        Reviews reviews = corpusOptions.reviews(invocation);
        return Classifier.assess(corpusOptions.corpus(reviews, invocation), reviews, selection.subjects(), host, today)
                .withUnconfined(selection.unconfined());
    }
}
