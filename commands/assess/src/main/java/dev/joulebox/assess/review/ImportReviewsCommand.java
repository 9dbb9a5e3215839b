package dev.joulebox.assess.review;

import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.StoreOptions;
import dev.joulebox.assess.options.Written;
import dev.joulebox.corpus.CorpusException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description =
                "Keep the filled rows of a triage sheet, or YAML reviews, in the store. All are imported or none.")
final class ImportReviewsCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Parameters(arity = "1..*", paramLabel = "PATH", description = "A sheet, a review, or a folder of reviews.")
    private List<Path> paths = new ArrayList<>();

    @Written(Written.As.REVIEWS)
    @Option(names = "--into", paramLabel = "FOLDER", description = "Write YAML files there, and leave the store alone.")
    private @Nullable Path folder;

    @Option(names = "--replace", description = "Overwrite files that differ, or stored reviews of a later date.")
    private boolean replace;

    @Mixin
    private StoreOptions store;

    ImportReviewsCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws CorpusException, IOException {
        ReviewImport reviews = new ReviewImport(paths, invocation);
        if (folder == null) {
            reviews.intoStore(store.file(invocation), replace);
        } else {
            reviews.intoFolder(folder, replace);
        }
        return ExitStatus.DONE;
    }
}
