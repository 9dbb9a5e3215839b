package dev.joulebox.assess.review;

import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.StoreOptions;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.CveId;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "remove",
        mixinStandardHelpOptions = true,
        description = "Remove reviews from the store. A bundled review of the same CVE is in force again.")
final class RemoveCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Parameters(arity = "1..*", paramLabel = "CVE-ID", description = "All are removed, or none.")
    private List<String> cves = new ArrayList<>();

    @Mixin
    private StoreOptions store;

    RemoveCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws CorpusException {
        List<CveId> ids = cves.stream().map(ReviewCommand::cve).distinct().toList();
        Path file = store.file(invocation);
        ReviewCommand.store(file).remove(ids);
        invocation.terminal().line("Removed " + Terminal.count(ids.size(), "review") + " from " + file);
        return ExitStatus.DONE;
    }
}
