package dev.joulebox.analyzer;

import dev.joulebox.corpus.Corpus;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.prerequisite.Prerequisites;
import dev.joulebox.corpus.review.ReviewReader;
import dev.joulebox.corpus.review.Reviews;
import dev.joulebox.policy.Bundle;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** A made-up CVE, present from 6.1 and fixed in 6.18.30, with whatever prerequisite a test gives it. */
public final class Cases {
    public static final String CVE = "CVE-2099-0001";
    public static final LocalDate TODAY = LocalDate.of(2026, 8, 22);

    private static ReviewReader reader;

    private Cases() {}

    public static String review(String requires) {
        return """
                reviewVersion: 1
                cve: CVE-2099-0001
                title: A made-up flaw
                review: {by: model-labelled, date: 2026-08-21}
                sources: [https://example.org/flaw]
                versions: {asOf: 2026-08-21, ranges: [{introduced: "6.1", fixed: ["6.18.30", "6.19"]}]}
                trigger:
                  summary: a made-up entry
                  reasoning: It is made up.
                  routes: every
                  requires: %s
                """.formatted(requires);
    }

    public static synchronized Reviews reviews(String review) throws CorpusException {
        if (reader == null) {
            reader = new ReviewReader(new Prerequisites(new PolicyVocabulary()));
        }
        return Reviews.NONE.with(List.of(reader.read("made-up.yaml", review)));
    }

    public static Assessment assess(String review, Bundle bundle, Host host) throws CorpusException {
        Reviews reviews = reviews(review);
        Corpus corpus = Corpus.merge(reviews.records(), List.of(), Optional.empty());
        return Classifier.assess(corpus, reviews, List.of(Subject.of("app", Role.GUEST, bundle)), host, TODAY);
    }

    /** The verdict on a kernel that has the flaw. */
    public static Verdict verdict(String review, Bundle bundle) throws CorpusException {
        Assessment assessment = assess(review, bundle, Host.of("6.18.20"));
        return assessment.findings().get(0).verdict(assessment.subjects().get(0));
    }
}
