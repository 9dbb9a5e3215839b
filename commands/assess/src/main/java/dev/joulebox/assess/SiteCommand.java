package dev.joulebox.assess;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Classifier;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.html.Templates;
import dev.joulebox.analyzer.site.CapabilityResult;
import dev.joulebox.analyzer.site.Site;
import dev.joulebox.analyzer.site.SiteContent;
import dev.joulebox.analyzer.site.SiteException;
import dev.joulebox.analyzer.site.SiteFolder;
import dev.joulebox.assess.options.AssessOptions;
import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.TemplateOptions;
import dev.joulebox.assess.options.UsageException;
import dev.joulebox.assess.options.Written;
import dev.joulebox.assess.subjects.CapabilityRuns;
import dev.joulebox.assess.subjects.RuntimePolicies;
import dev.joulebox.corpus.host.Machine;
import dev.joulebox.corpus.host.Modules;
import dev.joulebox.plumbing.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "site",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        customSynopsis = "joulebox-assess site --kernel RELEASE --output DIR [OPTIONS]",
        description = "Generate the public security page. It fails if the page would claim what is not so.")
final class SiteCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Written(Written.As.SITE)
    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "DIR",
            description = "A new or empty folder, or one that holds an earlier site.")
    private Path output;

    @Mixin
    private AssessOptions options;

    @Option(
            names = "--content",
            paramLabel = "DIR",
            description = "Your own site.yaml (publisher, contact, cases), copy.yaml or cve-counts.csv.")
    private @Nullable Path contentFolder;

    @Option(
            names = "--transcript",
            paramLabel = "FILE",
            description = "What `joulebox capability-test` recorded. Without it, the test is run here and now.")
    private @Nullable Path transcript;

    @Mixin
    private TemplateOptions templateOptions;

    SiteCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws Exception {
        SiteContent content = SiteContent.load(Optional.ofNullable(contentFolder));
        Templates templates = templateOptions.load();
        SiteFolder folder = SiteFolder.at(output);
        Assessment assessment = options.assess(invocation);
        Map<String, String> files;
        try {
            // A machine's own string names whoever built the kernel, so only one that was typed is published.
            Host host = assessment.host();
            Site site = Site.of(
                    ofKernelAlone(assessment),
                    content,
                    host.names().isEmpty() ? host.kernel().strings().build() : "");
            files = site.render(capability(), new RuntimePolicies(), templates, invocation.documentTime());
        } catch (SiteException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
        folder.publish(files);
        if (!assessment.incomplete().isEmpty()) {
            invocation.warn(
                    "the data is incomplete, and the site says so. " + String.join(" ", assessment.incomplete()));
        }
        if (!content.hasContact()) {
            invocation.warn(
                    "the page has no contact link. Set 'contact' in a site.yaml, and name its folder with --content");
        }
        invocation
                .err()
                .println("joulebox-assess: wrote " + files.size() + " files; open "
                        + Text.printable(output.resolve("index.html").toString()));
        return ExitStatus.DONE;
    }

    /**
     * The page vouches for a kernel. One machine's name, settings, modules and filesystems are not public, and could
     * only narrow a verdict. Its security modules stay, since they may take Landlock away.
     */
    private static Assessment ofKernelAlone(Assessment assessment) {
        Host host = assessment.host();
        if (host.names().isEmpty()) {
            return assessment;
        }
        Host kernel = host.named(List.of())
                .withMachine(new Machine(
                        Map.of(), Modules.UNKNOWN, host.machine().securityModules(), Optional.empty(), false));
        return Classifier.assess(
                        assessment.corpus(), assessment.reviews(), assessment.subjects(), kernel, assessment.date())
                .within(assessment.scope());
    }

    private CapabilityResult capability() throws SiteException, IOException {
        return transcript == null
                ? CapabilityRuns.record(invocation.environment(), invocation.err())
                : CapabilityRuns.read(transcript);
    }
}
