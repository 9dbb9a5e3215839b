package dev.joulebox.assess.review;

import dev.joulebox.assess.options.Invocation;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.Problem;
import dev.joulebox.corpus.prerequisite.Prerequisites;
import dev.joulebox.corpus.review.Area;
import dev.joulebox.corpus.review.Areas;
import dev.joulebox.corpus.review.Review;
import dev.joulebox.corpus.review.ReviewFiles;
import dev.joulebox.corpus.review.ReviewReader;
import dev.joulebox.corpus.review.ReviewSchema;
import dev.joulebox.corpus.review.ReviewText;
import dev.joulebox.corpus.triage.TriageSheet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The reviews in the sheets, files and folders that a user named, with every fault that they have. */
final class ReviewInputs {
    private static final int MAX_WARNINGS = 10;

    /** A review that has passed the schema and the reader. */
    record Valid(ReviewText text, Review review) {}

    private final Invocation invocation;
    private final Prerequisites prerequisites;
    private final ReviewReader reader;
    private final ReviewSchema schema = new ReviewSchema();
    private final List<Valid> valid = new ArrayList<>();
    private final List<Problem> problems = new ArrayList<>();
    private final List<Area> areas = new ArrayList<>();
    private int unfilled;

    ReviewInputs(Invocation invocation) throws CorpusException {
        this.invocation = invocation;
        prerequisites = ReviewCommand.prerequisites();
        reader = new ReviewReader(prerequisites);
    }

    void add(Path path) {
        try {
            if (isSheet(path)) {
                TriageSheet sheet = TriageSheet.read(path, prerequisites);
                warn(sheet.warnings());
                problems.addAll(sheet.problems());
                unfilled += sheet.unfilled();
                add(sheet.reviews());
            } else {
                int earlier = areas.size();
                add(texts(path));
                Areas.NONE.with(areas.subList(earlier, areas.size()));
            }
        } catch (CorpusException e) {
            problems.add(e.problem());
        }
    }

    /** Adds reviews that lie together, so that two of one CVE are a fault. */
    void add(List<ReviewText> texts) {
        Map<CveId, String> seen = new HashMap<>();
        for (ReviewText text : texts) {
            if (text.isArea()) {
                addArea(text);
                continue;
            }
            List<Problem> faults = schema.problems(text, reader);
            problems.addAll(faults);
            try {
                if (faults.isEmpty()) {
                    Review review = text.read(reader);
                    String other = seen.putIfAbsent(review.cve(), text.file());
                    if (other != null) {
                        throw new CorpusException(text.file(), "", review.cve() + " is also reviewed in " + other);
                    }
                    valid.add(new Valid(text, review));
                }
            } catch (CorpusException e) {
                problems.add(e.problem());
            }
        }
    }

    private void addArea(ReviewText text) {
        try {
            areas.add(text.readArea(reader));
        } catch (CorpusException e) {
            problems.add(e.problem());
        }
    }

    List<Area> areas() {
        return areas;
    }

    ReviewReader reader() {
        return reader;
    }

    List<Valid> valid() {
        return valid;
    }

    List<Problem> problems() {
        return problems;
    }

    /** How many rows of sheets had no entry. */
    int unfilled() {
        return unfilled;
    }

    /** A column that was filled down would otherwise warn of every row. */
    private void warn(List<Problem> warnings) {
        warnings.stream().limit(MAX_WARNINGS).forEach(warning -> invocation.warn(warning.toString()));
        if (warnings.size() > MAX_WARNINGS) {
            invocation.warn("and " + (warnings.size() - MAX_WARNINGS) + " more such rows");
        }
    }

    private List<ReviewText> texts(Path path) throws CorpusException {
        List<Path> files = ReviewFiles.list(path);
        if (files.isEmpty()) {
            throw new CorpusException(path.toString(), "", "it holds no review: no file there ends in .yaml or .yml");
        }
        List<ReviewText> texts = new ArrayList<>();
        for (Path file : files) {
            try {
                texts.add(ReviewText.of(file));
            } catch (CorpusException e) {
                problems.add(e.problem());
            }
        }
        return texts;
    }

    /** By name too, so that a broken sheet gets a sheet's errors and not YAML's. */
    private static boolean isSheet(Path path) {
        String name = path.toString().toLowerCase(Locale.ROOT);
        return !Files.isDirectory(path)
                && (name.matches("(?s).*\\.(csv|tsv|xlsx?|ods)")
                        || (!name.matches("(?s).*\\.ya?ml") && TriageSheet.isSheet(path)));
    }
}
