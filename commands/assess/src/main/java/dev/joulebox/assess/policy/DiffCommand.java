package dev.joulebox.assess.policy;

import dev.joulebox.analyzer.Classifier;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Role;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.policy.NominalReading;
import dev.joulebox.analyzer.policy.OtherReading;
import dev.joulebox.analyzer.policy.PolicyComparison;
import dev.joulebox.analyzer.policy.VerdictChange;
import dev.joulebox.assess.options.CorpusOptions;
import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.review.Reviews;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.engine.PolicyDiff;
import dev.joulebox.policy.io.LoadedPolicy;
import dev.joulebox.policy.io.PolicySet;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "diff",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = {
            "Compare two policies by meaning: is the second equivalent to the first, narrower or wider?",
            "With --kernel, also list the CVEs whose verdicts change."
        })
final class DiffCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Option(names = "--seccomp-only", description = "Compare the filters alone.")
    private boolean seccompOnly;

    @Option(
            names = "--fail-if-wider",
            description = "Exit with 1 if the second policy is, or may be, wider anywhere, under any reading.")
    private boolean failIfWider;

    @Option(names = "--all", description = "List every difference.")
    private boolean all;

    @Mixin
    private Operands operands;

    @Mixin
    private CorpusOptions corpus;

    @Mixin
    private ResultOptions output;

    DiffCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws PolicyException, CorpusException, IOException {
        Operands.Loaded loaded = operands.exactly(2, Operands.Reading.NOMINAL, invocation);
        PolicySet.Found a = loaded.set().policies().get(0);
        PolicySet.Found b = loaded.set().policies().get(1);
        boolean sameName = a.policy().name().equals(b.policy().name());
        String firstName = a.policy().name() + (sameName ? " (first)" : "");
        String secondName = b.policy().name() + (sameName ? " (second)" : "");
        Subject first = subject(firstName, a.policy());
        Subject second = subject(secondName, b.policy());
        Optional<NominalReading> reading = NominalReading.of(List.of(a, b), loaded.options());
        PolicyDiff diff = PolicyDiff.of(
                first.bundle(),
                second.bundle(),
                reading.map(NominalReading::arch)
                        .or(loaded::arch)
                        .or(() -> PolicyDiff.liveArch(
                                a.policy().bundle(), b.policy().bundle())),
                loaded.landlockAbi());
        List<OtherReading> others = reading.isEmpty()
                        && (a.policy().byVersion().isEmpty()
                                || b.policy().byVersion().isEmpty())
                ? List.of()
                : OtherReading.of(
                        a.forVerdicts(),
                        b.forVerdicts(),
                        diff,
                        (x, y) -> PolicyDiff.of(compared(x), compared(y), loaded.arch(), loaded.landlockAbi()));
        Optional<List<VerdictChange>> verdicts = loaded.host().isPresent()
                ? Optional.of(verdicts(
                        subject(firstName, a.forVerdicts()),
                        subject(secondName, b.forVerdicts()),
                        loaded.host().get()))
                : Optional.empty();
        PolicyComparison comparison = new PolicyComparison(first, second, diff, reading, others, verdicts);
        output.write(invocation, comparison.json(), out -> comparison.write(out, all));
        boolean skipped = loaded.set().skipped().stream().anyMatch(PolicySet.Skipped::mayBePolicy);
        if (failIfWider && skipped) {
            invocation.warn("--fail-if-wider does not pass, since what was skipped may be a policy; move it elsewhere");
        }
        return failIfWider && (comparison.widened() || skipped) ? ExitStatus.GATE_FAILED : ExitStatus.DONE;
    }

    private Subject subject(String name, LoadedPolicy policy) {
        return Subject.of(name, Role.GUEST, compared(policy.bundle()));
    }

    private Bundle compared(Bundle bundle) {
        Bundle filters = Bundle.of(bundle.stages());
        return seccompOnly ? bundle.arch().map(filters::withArch).orElse(filters) : bundle;
    }

    private List<VerdictChange> verdicts(Subject first, Subject second, Host host) throws CorpusException {
        if (first.bundle().descriptors().isEmpty()
                && second.bundle().descriptors().isEmpty()) {
            invocation.warn(
                    "the inherited descriptors are unknown, which makes most CVEs reachable under both policies;"
                            + " state them, as in --descriptors pipe,pipe,pipe");
        }
        Reviews reviews = corpus.reviews(invocation);
        return VerdictChange.in(
                Classifier.assess(
                        corpus.corpus(reviews, invocation), reviews, List.of(first, second), host, invocation.today()),
                first,
                second);
    }
}
