package dev.joulebox.analyzer.load;

import dev.joulebox.analyzer.PolicyVocabulary;
import dev.joulebox.analyzer.Rationale;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.prerequisite.Prerequisites;
import dev.joulebox.corpus.review.ReviewFiles;
import dev.joulebox.corpus.review.ReviewReader;
import dev.joulebox.corpus.review.ReviewStore;
import dev.joulebox.corpus.review.Reviews;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The reviews for an assessment, with their readers kept out of the supported API. */
public final class ReviewLoader {
    private static @Nullable Reviews bundled;

    private ReviewLoader() {}

    /** The reviews that ship with Joulebox, read once. */
    public static synchronized Reviews bundled() throws CorpusException {
        if (bundled == null) {
            ReviewReader reader = reader();
            bundled = Reviews.NONE.with(ReviewFiles.bundled(reader)).withAreas(ReviewFiles.bundledAreas(reader));
        }
        return bundled;
    }

    /** What the bundled reviews say of each CVE, whatever overrides them. */
    public static Function<CveId, Rationale> bundledRationales() throws CorpusException {
        Reviews reviews = bundled();
        return id -> reviews.find(id).map(review -> Rationale.of(review, false)).orElse(Rationale.NONE);
    }

    /** The bundled reviews, then the store's, then those of each file or folder, each overriding those before. */
    public static Reviews load(Optional<Path> store, List<Path> own) throws CorpusException {
        return load(store, own, warning -> {});
    }

    /** The same, telling of each file that is passed over, and each folder that holds no review. */
    public static Reviews load(Optional<Path> store, List<Path> own, Consumer<String> warn) throws CorpusException {
        Reviews reviews = bundled();
        ReviewReader reader = reader();
        if (store.isPresent()) {
            reviews = reviews.with(new ReviewStore(store.get(), reader).reviews());
        }
        for (Path path : own) {
            ReviewFiles.Found read = ReviewFiles.read(path, reader);
            ReviewFiles.skipped(path).forEach(file -> warn.accept("skipped " + file + ": not a review"));
            if (read.reviews().isEmpty() && read.areas().isEmpty()) {
                warn.accept(path + " holds no review");
            }
            reviews = reviews.with(read.reviews()).withAreas(read.areas());
        }
        return reviews;
    }

    private static ReviewReader reader() throws CorpusException {
        return new ReviewReader(new Prerequisites(new PolicyVocabulary()));
    }
}
