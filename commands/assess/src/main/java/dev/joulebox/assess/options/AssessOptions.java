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
import java.util.ArrayList;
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

    /** For a command that takes one host. */
    public Assessment assess(Invocation invocation) throws CorpusException, PolicyException, IOException {
        return assess(List.of(hostOptions.host(invocation)), invocation).get(0);
    }

    /** One for each group of hosts that are alike. */
    public List<Assessment> assessEach(Invocation invocation) throws CorpusException, PolicyException, IOException {
        return assess(hostOptions.hosts(invocation), invocation);
    }

    private List<Assessment> assess(List<Host> hosts, Invocation invocation)
            throws CorpusException, PolicyException, IOException {
        LocalDate today = invocation.today();
        // Reviews, build indexes, policies and records are read side by side.
        Background.start("indexes", hosts.get(0)::buildNote);
        Background<Reviews> reviews = Background.start("reviews", () -> corpusOptions.reviews(invocation));
        Background<Layer> stored = Background.start("store", () -> corpusOptions.stored(invocation));
        List<SubjectOptions.Selection> selections = new ArrayList<>();
        for (Host host : hosts) {
            selections.add(subjectOptions.select(host, invocation));
        }
        Background<Classifier> first = Background.start(
                "policies",
                () -> new Classifier(reviews.get(), selections.get(0).subjects(), hosts.get(0)));
        Layer given = corpusOptions.given(invocation);
        List<Layer> layers = List.of(stored.get(), given);
        Corpus corpus = corpusOptions.corpus(reviews.get(), layers, invocation);
        List<Assessment> assessments = new ArrayList<>();
        for (int i = 0; i < hosts.size(); i++) {
            Classifier classifier =
                    i == 0 ? first.get() : first.get().with(selections.get(i).subjects(), hosts.get(i));
            Assessment assessment = classifier.assess(corpus, today);
            Scope scope = selections.get(i).scope();
            assessments.add(assessment.within(new Scope(
                            scope.unconfined(), scope.skipped(), scope.runtime(), classifier.runtimeChanges(assessment))
                    .forVersions(scope.versions())));
        }
        return assessments;
    }
}
