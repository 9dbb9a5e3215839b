package dev.joulebox.assess.options;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Classifier;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Scope;
import dev.joulebox.corpus.Corpus;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.Layer;
import dev.joulebox.corpus.review.Reviews;
import dev.joulebox.policy.PolicyException;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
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
        // Reviews, policies and records are read side by side, and the first two are held together meanwhile.
        Background<Reviews> reviews = Background.start("reviews", () -> corpusOptions.reviews(invocation));
        SubjectOptions.Selection selection = subjectOptions.select(host, invocation);
        Background<Classifier> classifier =
                Background.start("policies", () -> new Classifier(reviews.get(), selection.subjects(), host));
        List<Layer> layers = corpusOptions.layers(invocation);
        Corpus corpus = corpusOptions.corpus(reviews.get(), layers, invocation);
        Assessment assessment = classifier.get().assess(corpus, today);
        Scope scope = selection.scope();
        return assessment.within(new Scope(
                scope.unconfined(),
                scope.skipped(),
                scope.runtime(),
                classifier.get().runtimeChanges(assessment)));
    }
}
