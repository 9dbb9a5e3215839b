package dev.joulebox.assess;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.gate.Baseline;
import dev.joulebox.analyzer.gate.Gate;
import dev.joulebox.analyzer.gate.GateResult;
import dev.joulebox.analyzer.gate.Rule;
import dev.joulebox.analyzer.gate.Waiver;
import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.assess.options.AssessOptions;
import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.OnlyOption;
import dev.joulebox.assess.options.ReportOptions;
import dev.joulebox.assess.options.UsageException;
import dev.joulebox.assess.options.Written;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.plumbing.AtomicFiles;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.PolicyException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "gate",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        customSynopsis = "joulebox-assess gate [--kernel RELEASE | --host PATH...] [OPTIONS]",
        description = "Pass or fail a release. It exits with 1 on failure, in every format.")
final class GateCommand implements Callable<Integer> {
    /** An assessment and a result for each group of alike hosts. */
    record Outcome(Gate gate, List<Assessment> assessments, List<GateResult> results) {
        boolean passed() {
            return results.stream().allMatch(GateResult::passed);
        }

        Baseline baseline() {
            return gate.baseline().orElseThrow();
        }
    }

    private final Invocation invocation;

    @Mixin
    private AssessOptions options;

    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description = "What --write-baseline wrote, or a JSON report. Only what is new or worse fails.")
    private @Nullable Path baseline;

    @Written
    @Option(
            names = "--write-baseline",
            paramLabel = "FILE",
            description =
                    "Accept today's policies and findings into this file, in place of --baseline, and exit with 0.")
    private @Nullable Path renewed;

    @Option(names = "--waivers", paramLabel = "FILE", description = "Findings that are accepted for a time (YAML).")
    private @Nullable Path waivers;

    @Option(
            names = "--fail-on",
            paramLabel = "LIST",
            description = {
                "The rules, in place of the default: direct-reachable, indirect-open, unreviewed, widened,"
                        + " incomplete-data. Others: exposed, trusted, kev, unconfirmed, stale-review. 'default' stands for the"
                        + " first five."
            })
    private List<String> failOn = new ArrayList<>();

    @Mixin
    private OnlyOption only;

    @Mixin
    private ReportOptions report;

    GateCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws Exception {
        if (renewed != null && (renewed.toString().equals("-") || Files.isDirectory(renewed))) {
            throw new UsageException("--write-baseline " + renewed + ": a file is needed");
        }
        Outcome outcome = judge(Optional.ofNullable(renewed));
        if (renewed != null) {
            AtomicFiles.write(
                    renewed,
                    AtomicFiles.Kind.PLAIN,
                    AtomicFiles.Content.of(outcome.baseline().text()));
        }
        report.write(
                outcome.assessments(),
                outcome.results(),
                options.corpusOptions().store(invocation),
                invocation);
        if (renewed != null) {
            invocation.out().flush();
            invocation
                    .err()
                    .println("joulebox-assess: wrote " + Text.printable(renewed.toString()) + ", which accepts "
                            + Terminal.count(outcome.baseline().size(), "CVE")
                            + (outcome.passed() ? "" : ". The gate still fails, for what no baseline accepts"));
        }
        return renewed != null || outcome.passed() ? ExitStatus.DONE : ExitStatus.GATE_FAILED;
    }

    /** Writes nothing. Given the name of a new baseline, it makes that and judges by it, and the old one is not read. */
    Outcome judge(Optional<Path> newBaseline) throws CorpusException, PolicyException, IOException {
        Gate gate = new Gate(
                rules(),
                baseline == null || newBaseline.isPresent() ? Optional.empty() : Optional.of(Baseline.read(baseline)),
                waivers == null ? List.of() : Waiver.read(waivers));
        UnaryOperator<Assessment> narrow = only.read(invocation);
        List<Assessment> assessments =
                options.assessEach(invocation).stream().map(narrow).toList();
        if (newBaseline.isPresent()) {
            gate = gate.accepting(assessments, newBaseline.get().toString());
        }
        return new Outcome(gate, assessments, gate.judge(assessments));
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
