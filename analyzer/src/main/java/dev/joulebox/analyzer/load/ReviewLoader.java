package dev.joulebox.analyzer.load;

import dev.joulebox.analyzer.PolicyVocabulary;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.prerequisite.Prerequisites;
import dev.joulebox.corpus.review.ReviewFiles;
import dev.joulebox.corpus.review.ReviewReader;
import dev.joulebox.corpus.review.ReviewStore;
import dev.joulebox.corpus.review.Reviews;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The reviews for an assessment, with their readers kept out of the supported API. */
public final class ReviewLoader {
    private ReviewLoader() {}

    /** The bundled reviews, then the store's, then those of each file or folder, each overriding those before. */
    public static Reviews load(Optional<Path> store, List<Path> own) throws CorpusException {
        ReviewReader reader = new ReviewReader(new Prerequisites(new PolicyVocabulary()));
        Reviews reviews = Reviews.NONE.with(ReviewFiles.bundled(reader));
        if (store.isPresent()) {
            reviews = reviews.with(new ReviewStore(store.get(), reader).reviews());
        }
        for (Path path : own) {
            reviews = reviews.with(ReviewFiles.read(path, reader));
        }
        return reviews;
    }
}
