package dev.joulebox.assess;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.advice.Advice;
import dev.joulebox.analyzer.advice.Advisor;
import dev.joulebox.analyzer.report.AdviceJson;
import dev.joulebox.analyzer.report.AdviceReport;
import dev.joulebox.analyzer.report.JsonReport;
import dev.joulebox.analyzer.report.Layout;
import dev.joulebox.analyzer.report.MarkdownLayout;
import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.assess.options.AssessOptions;
import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.OnlyOption;
import dev.joulebox.assess.options.OutputOptions;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "advise",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        customSynopsis = "joulebox-assess advise [OPTIONS]",
        description = "Rank single changes by the CVEs that each closes, and give a short plan.")
final class AdviseCommand implements Callable<Integer> {
    private enum Shape {
        TABLE,
        MARKDOWN,
        JSON;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Invocation invocation;

    @Mixin
    private AssessOptions options;

    @Mixin
    private OnlyOption only;

    @Option(names = "--format", paramLabel = "FORMAT", description = "${COMPLETION-CANDIDATES}. The default is table.")
    private Shape shape = Shape.TABLE;

    @Mixin
    private OutputOptions output;

    @Option(
            names = "--all",
            description = "Assess and list every change that may close something. It can take minutes.")
    private boolean all;

    AdviseCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws Exception {
        UnaryOperator<Assessment> listed = only.read(invocation);
        List<Advice> groups = options.assessEach(invocation).stream()
                .map(listed)
                .map(assessment -> Advisor.advise(assessment, all))
                .toList();
        output.write(invocation, (out, colour) -> {
            if (shape == Shape.JSON) {
                JsonReport.writeTree(AdviceJson.of(groups), out);
                return;
            }
            Layout layout = shape == Shape.TABLE ? new Terminal(out, colour) : new MarkdownLayout(out);
            for (int i = 0; i < groups.size(); i++) {
                out.print(i == 0 ? "" : "\n");
                new AdviceReport(groups.get(i), layout, all).write();
            }
        });
        return ExitStatus.DONE;
    }
}
