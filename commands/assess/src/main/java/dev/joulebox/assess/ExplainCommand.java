package dev.joulebox.assess;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.report.Explanation;
import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.assess.options.AssessOptions;
import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.OutputOptions;
import dev.joulebox.assess.options.UsageException;
import dev.joulebox.corpus.CveId;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        customSynopsis = "joulebox-assess explain CVE-ID --kernel RELEASE [OPTIONS]",
        description = "Show the prerequisite, the evidence, the version reasoning and the sources for one CVE.")
final class ExplainCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Parameters(paramLabel = "CVE-ID", description = "Such as CVE-2026-43499.")
    private String cve;

    @Mixin
    private AssessOptions options;

    @Option(names = "--all", description = "Follow every door, and list every reference.")
    private boolean all;

    @Mixin
    private OutputOptions output;

    ExplainCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws Exception {
        CveId id;
        try {
            id = CveId.parse(cve);
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
        Assessment assessment = options.assess(invocation);
        if (assessment.corpus().rejected().contains(id)) {
            output.write(
                    invocation, (out, colour) -> out.print(id + " was rejected by its CNA, so it has no finding.\n"));
            return ExitStatus.DONE;
        }
        Finding finding = assessment
                .find(id)
                .orElseThrow(() -> new UsageException(id + " is in none of the "
                        + Terminal.count(assessment.findings().size(), "record")
                        + " that were read, which does not mean that the kernel is free of it."
                        + (assessment.corpus().coverage().wholeFeed()
                                ? ""
                                : " Run `joulebox-assess sync`, or give the kernel feed with --feed.")));
        output.write(
                invocation,
                (out, colour) -> new Explanation(assessment, finding, new Terminal(out, colour), all).write());
        return ExitStatus.DONE;
    }
}
