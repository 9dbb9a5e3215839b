package dev.joulebox.assess.review;

import dev.joulebox.assess.options.CorpusOptions;
import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.UsageException;
import dev.joulebox.assess.options.Written;
import dev.joulebox.corpus.Corpus;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.CveRecord;
import dev.joulebox.corpus.review.Reviews;
import dev.joulebox.corpus.triage.ReviewDraft;
import dev.joulebox.plumbing.AtomicFiles;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "new",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        customSynopsis = "joulebox-assess review new CVE-ID [OPTIONS]",
        description = "Write a review with all that the record supplies, and a blank trigger to fill in.")
final class NewCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Parameters(paramLabel = "CVE-ID", description = "Such as CVE-2026-43499.")
    private String cve;

    @Written
    @Option(
            names = {"-o", "--output"},
            paramLabel = "PATH",
            description = "A new file, a folder, or - for standard output (default: CVE-ID.yaml here).")
    private String output = "";

    @Mixin
    private CorpusOptions corpusOptions;

    NewCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws CorpusException, IOException {
        CveId id = ReviewCommand.cve(cve);
        Reviews inForce = corpusOptions.reviews(invocation);
        Corpus corpus = corpusOptions.corpus(inForce, invocation);
        if (corpus.rejected().contains(id)) {
            throw new UsageException(id + " was rejected by its CNA, so it needs no review");
        }
        CveRecord record = corpus.find(id)
                .orElseThrow(() -> new UsageException(id + " is in none of the records that were read. Run"
                        + " `joulebox-assess sync`, or give its record with --feed"));
        inForce.find(id)
                .filter(review -> review.trigger().isPresent())
                .ifPresent(review -> invocation.warn(id + " is reviewed in " + review.file()
                        + "; a draft that overrides that leaves the CVE unreviewed until it is filled in"));
        String draft = ReviewDraft.of(record, inForce.areas().of(record.files()).areas(), invocation.today());
        if (output.equals("-")) {
            invocation.out().print(draft);
        } else {
            Path file = Path.of(output);
            write(Files.isDirectory(file) || output.endsWith("/") ? file.resolve(id + ".yaml") : file, draft);
        }
        return ExitStatus.DONE;
    }

    private void write(Path file, String draft) throws IOException {
        try {
            AtomicFiles.write(file, AtomicFiles.Kind.NEW, AtomicFiles.Content.of(draft));
        } catch (FileAlreadyExistsException e) {
            throw new UsageException(file + " exists, and was left as it is; name another file with --output");
        }
        invocation
                .terminal()
                .line("Wrote " + file + ". Fill in its trigger and reviewer, and run `review check` on it.");
        invocation.terminal().line("It comes into force with --reviews, or through `review import`.");
    }
}
