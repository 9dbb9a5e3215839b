package dev.joulebox.assess;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.gate.Baseline;
import dev.joulebox.analyzer.gate.Gate;
import dev.joulebox.analyzer.gate.GateResult;
import dev.joulebox.analyzer.gate.Rule;
import dev.joulebox.analyzer.gate.Waiver;
import dev.joulebox.assess.options.AssessOptions;
import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.ReportOptions;
import dev.joulebox.assess.options.UsageException;
import dev.joulebox.plumbing.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "gate",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        customSynopsis = "joulebox-assess gate --kernel RELEASE [OPTIONS]",
        description = "Pass or fail a release. It exits with 1 on failure, in every format.")
final class GateCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Mixin
    private AssessOptions options;

    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description = "An earlier --format json report. Only what is new or worse fails.")
    private @Nullable Path baseline;

    @Option(names = "--waivers", paramLabel = "FILE", description = "Findings that are accepted for a time (YAML).")
    private @Nullable Path waivers;

    @Option(
            names = "--fail-on",
            paramLabel = "LIST",
            description = {
                "The rules, in place of the default: direct-reachable, indirect-open, unreviewed, widened,"
                        + " incomplete-data. Others: trusted, kev, unconfirmed, stale-review. 'default' stands for the"
                        + " first five."
            })
    private List<String> failOn = new ArrayList<>();

    @Mixin
    private ReportOptions report;

    GateCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws Exception {
        Gate gate = new Gate(
                rules(),
                baseline == null ? Optional.empty() : Optional.of(Baseline.read(baseline)),
                waivers == null ? List.of() : Waiver.read(waivers));
        Assessment assessment = options.assess(invocation);
        if (gate.baseline().isPresent()) {
            gate.baseline().get().requireServes(assessment);
        }
        GateResult result = gate.judge(assessment);
        report.write(assessment, Optional.of(result), options.corpusOptions().store(invocation), invocation);
        return result.passed() ? ExitStatus.DONE : ExitStatus.GATE_FAILED;
    }

    private Set<Rule> rules() {
        if (failOn.isEmpty()) {
            return Rule.DEFAULT;
        }
        Set<Rule> rules = EnumSet.noneOf(Rule.class);
        for (String word : String.join(",", failOn).strip().split("[,;\\s]+", -1)) {
            if (word.equalsIgnoreCase("default")) {
                rules.addAll(Rule.DEFAULT);
            } else if (!word.isEmpty()) {
                rules.add(Stream.of(Rule.values())
                        .filter(rule -> rule.toString().equalsIgnoreCase(word.replace('_', '-')))
                        .findFirst()
                        .orElseThrow(() -> new UsageException(
                                "--fail-on: " + Text.quote(word) + " is not one of " + List.of(Rule.values()))));
            }
        }
        if (rules.isEmpty()) {
            throw new UsageException("--fail-on: name at least one rule; a gate with none would pass anything");
        }
        return rules;
    }
}
