package dev.joulebox.analyzer;

import dev.joulebox.corpus.Corpus;
import dev.joulebox.corpus.CveRecord;
import dev.joulebox.corpus.HostVerdict;
import dev.joulebox.corpus.review.Review;
import dev.joulebox.corpus.review.Reviews;
import dev.joulebox.policy.engine.EffectivePolicy;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Classification: a pure function of records, reviews, policies and host facts. */
public final class Classifier {
    private final Host host;
    private final Reviews reviews;
    private final List<Subject> subjects;
    private final Map<String, EffectivePolicy> policies = new HashMap<>();
    private final Map<String, TermEvaluator> evaluators = new HashMap<>();

    /** Holds every review against every policy, which needs no record. A classifier is for one thread at a time. */
    public Classifier(Reviews reviews, List<Subject> subjects, Host host) {
        this.host = host;
        this.reviews = reviews;
        this.subjects = List.copyOf(subjects);
        for (Subject subject : subjects) {
            if (!policies.containsKey(subject.policyRevision())) {
                PolicyQuestions questions = new PolicyQuestions(subject.bundle(), host);
                policies.put(subject.policyRevision(), questions.policy());
                evaluators.put(subject.policyRevision(), new TermEvaluator(questions));
            }
        }
        for (Review review : reviews.all()) {
            review.trigger().ifPresent(this::evaluate);
        }
    }

    /** Assesses subjects that have distinct names, and are of the host's architecture if that is stated. */
    public static Assessment assess(
            Corpus corpus, Reviews reviews, List<Subject> subjects, Host host, LocalDate today) {
        return new Classifier(reviews, subjects, host).assess(corpus, today);
    }

    public Assessment assess(Corpus corpus, LocalDate today) {
        return new Assessment(
                host,
                today,
                corpus,
                reviews,
                corpus.coverage().incompleteness(host.kernel(), today),
                subjects,
                Map.copyOf(policies),
                List.of(),
                corpus.records().stream().map(this::finding).toList());
    }

    /** The evaluators remember their answers. */
    private void evaluate(Review.Trigger trigger) {
        for (TermEvaluator evaluator : evaluators.values()) {
            evaluator.evaluate(trigger.requires());
            for (Review.Route route : trigger.otherRoutes()) {
                evaluator.evaluate(route.requires());
            }
        }
    }

    private Finding finding(CveRecord record) {
        Optional<Review> review = reviews.find(record.id());
        HostVerdict status = host.judge(record, review);
        if (review.isEmpty()) {
            return new Finding(record, status, review, false, Map.of());
        }
        boolean stale = review.get().isStale(record);
        Map<String, Verdict> verdicts = new HashMap<>();
        review.get()
                .trigger()
                .ifPresent(trigger -> evaluators.forEach((revision, evaluator) ->
                        verdicts.put(revision, verdict(trigger, stale, status, revision, evaluator))));
        return new Finding(record, status, review, stale, Map.copyOf(verdicts));
    }

    private static Verdict verdict(
            Review.Trigger trigger, boolean stale, HostVerdict host, String revision, TermEvaluator evaluator) {
        Evidence evidence = evaluator.evaluate(trigger.requires());
        Direct direct = switch (evidence.reach()) {
            case EXCLUDED -> Direct.BLOCKED;
            case OUTSIDE -> Direct.NO_GUEST_ENTRY;
            case ASSUMED, POSSIBLE -> Direct.REACHABLE;
        };
        List<Verdict.Route> routes = trigger.otherRoutes().stream()
                .map(route -> new Verdict.Route(route.description(), evaluator.evaluate(route.requires())))
                .toList();
        boolean open = routes.stream().anyMatch(route -> !route.evidence().isExcluded());
        // A stale review no longer vouches for the indirect paths, nor for having listed every route.
        Optional<Review.Exclusion> exclusion = trigger.indirectExcluded().stream()
                .filter(claim -> !open && !stale && claim.policyRevision().equals(revision))
                .findFirst();
        Indirect indirect = open ? Indirect.OPEN : exclusion.isPresent() ? Indirect.EXCLUDED : Indirect.UNVERIFIED;

        Classification classification;
        if (host.status().isCleared()) {
            classification = Classification.PATCHED;
        } else if (direct == Direct.REACHABLE) {
            classification = Classification.DIRECT_REACHABLE;
        } else if (direct == Direct.NO_GUEST_ENTRY || open || stale || !trigger.everyRoute()) {
            classification = Classification.INDIRECT_UNVERIFIED;
        } else {
            classification = Classification.DIRECT_BLOCKED;
        }
        return new Verdict(classification, direct, indirect, Optional.of(evidence), routes, exclusion);
    }
}
