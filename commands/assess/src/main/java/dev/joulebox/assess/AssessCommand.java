package dev.joulebox.assess;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Version;
import dev.joulebox.assess.options.AssessOptions;
import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.OnlyOption;
import dev.joulebox.assess.options.ReportOptions;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;

@Command(
        name = "joulebox-assess",
        mixinStandardHelpOptions = true,
        versionProvider = AssessCommand.VersionLine.class,
        sortOptions = false,
        customSynopsis = {
            "joulebox-assess [--kernel RELEASE | --host PATH...] [OPTIONS]",
            "       joulebox-assess COMMAND [OPTIONS]"
        },
        description = {"", "Says which Linux CVEs each confined program can reach, with the evidence.", ""},
        footerHeading = "%nExit status: ",
        footer = "0 done, or gate passed; 1 gate failed; 2 bad usage or input; 3 could not do its work.")
final class AssessCommand implements Callable<Integer> {
    static final class VersionLine implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"joulebox-assess " + Version.current()};
        }
    }

    private final Invocation invocation;

    @Mixin
    private AssessOptions options;

    @Mixin
    private OnlyOption only;

    @Mixin
    private ReportOptions report;

    AssessCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws Exception {
        UnaryOperator<Assessment> narrow = only.read(invocation);
        report.write(
                options.assessEach(invocation).stream().map(narrow).toList(),
                List.of(),
                options.corpusOptions().store(invocation),
                invocation);
        return ExitStatus.DONE;
    }
}
