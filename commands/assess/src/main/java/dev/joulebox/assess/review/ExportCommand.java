package dev.joulebox.assess.review;

import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.StoreOptions;
import dev.joulebox.assess.options.UsageException;
import dev.joulebox.assess.options.Written;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.review.ReviewFolder;
import dev.joulebox.corpus.review.ReviewStore;
import dev.joulebox.corpus.review.ReviewText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = "Write the store's reviews into a folder, a YAML file each.")
final class ExportCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Written(Written.As.REVIEWS)
    @Parameters(index = "0", paramLabel = "FOLDER", description = "It is made if need be.")
    private Path folder;

    @Parameters(index = "1..*", arity = "0..*", paramLabel = "CVE-ID", description = "Only these (default: all).")
    private List<String> cves = new ArrayList<>();

    @Option(names = "--replace", description = "Overwrite files that differ.")
    private boolean replace;

    @Mixin
    private StoreOptions store;

    ExportCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws CorpusException, IOException {
        if (CveId.tryParse(folder.toString()).isPresent()) {
            throw new UsageException("name the folder first: review export FOLDER " + folder);
        }
        ReviewStore reviews = ReviewCommand.store(store.file(invocation));
        List<CveId> ids = cves.stream().map(ReviewCommand::cve).toList();
        SortedMap<CveId, ReviewText> texts = new TreeMap<>();
        (ids.isEmpty() ? reviews.list() : reviews.list(ids)).forEach((id, stored) -> texts.put(id, stored.review()));
        ReviewCommand.print(ReviewFolder.save(folder, texts, replace), folder, invocation);
        return ExitStatus.DONE;
    }
}
