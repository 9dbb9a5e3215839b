package dev.joulebox.analyzer.cli.review;

import dev.joulebox.corpus.prerequisite.Term;
import dev.joulebox.corpus.review.Review;
import java.util.stream.Stream;

/** Walks a review's prerequisites. */
public final class ReviewTerms {
    private ReviewTerms() {}

    /** The questions of one kind that its direct and indirect routes put to a policy. One may come more than once. */
    public static <T extends Term> Stream<T> leaves(Review review, Class<T> kind) {
        return review.trigger().stream()
                .flatMap(trigger -> Stream.concat(
                        Stream.of(trigger.requires()),
                        trigger.otherRoutes().stream().map(Review.Route::requires)))
                .flatMap(ReviewTerms::leaves)
                .filter(kind::isInstance)
                .map(kind::cast);
    }

    private static Stream<Term> leaves(Term term) {
        if (term instanceof Term.AllOf all) {
            return all.terms().stream().flatMap(ReviewTerms::leaves);
        } else if (term instanceof Term.InTurn all) {
            return all.terms().stream().flatMap(ReviewTerms::leaves);
        } else if (term instanceof Term.AnyOf any) {
            return any.terms().stream().flatMap(ReviewTerms::leaves);
        } else if (term instanceof Term.OrBypass whole) {
            return leaves(whole.needed());
        }
        return term instanceof Term.Named named ? leaves(named.meaning()) : Stream.of(term);
    }
}
