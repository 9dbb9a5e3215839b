package dev.joulebox.assess.policy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.analyzer.history.History;
import dev.joulebox.analyzer.policy.BlockedCalls;
import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.assess.options.CorpusOptions;
import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.UsageException;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.SyscallCall;
import dev.joulebox.policy.engine.EffectivePolicy;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.policy.io.LoadedPolicy;
import dev.joulebox.sandbox.probe.ProbeResult;
import dev.joulebox.sandbox.probe.ProbeResult.Observation;
import dev.joulebox.sandbox.probe.ProbeResult.Status;
import dev.joulebox.sandbox.probe.Prober;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "probe",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = {
            "Confirm on the running kernel that the policy's filters refuse each call that counts as blocked.",
            "The result is recorded in the store. A disagreement exits with 1."
        })
final class ProbeCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Option(
            names = "--stage",
            paramLabel = "NAME",
            description = "The stage whose filters to install (default: the last).")
    private @Nullable String stage;

    @Option(names = "--no-record", description = "Leave the store as it is.")
    private boolean noRecord;

    @Mixin
    private Operands operands;

    @Mixin
    private CorpusOptions corpus;

    @Mixin
    private ResultOptions output;

    ProbeCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws PolicyException, CorpusException, IOException {
        Operands.Loaded loaded = operands.exactly(1, Operands.Reading.WEAKEST, invocation);
        LoadedPolicy policy = loaded.policies().get(0);
        String stageName = Operands.stage(policy.bundle(), stage);
        Optional<Arch> arch = policy.bundle().arch().or(loaded::arch).or(Arch::host);
        if (!arch.equals(Arch.host())) {
            throw new UsageException(
                    policy.name() + ": the policy is for " + arch.orElseThrow() + ", so probe it on such a machine");
        }
        EffectivePolicy effective = EffectivePolicy.of(policy.bundle(), stageName, arch, loaded.landlockAbi());
        List<SyscallCall> calls = BlockedCalls.of(effective, corpus.reviews(invocation));
        Prober prober =
                Prober.provision(GoToolchain.provision(invocation.environment(), invocation.err()), invocation.err());
        ProbeResult result;
        try {
            result = prober.probe(effective.stack(), calls);
        } catch (PolicyException e) {
            throw e.in(policy.name());
        }
        String revision = BundleJson.revision(policy.bundle());
        ObjectNode json = result.toJson(policy.name(), revision, stageName);
        output.write(invocation, json, out -> write(out, policy.name(), stageName, result));
        if (!result.agrees()) {
            invocation
                    .err()
                    .println(
                            "joulebox-assess: THE KERNEL DISAGREES with the prediction, so this policy's verdicts cannot be trusted: "
                                    + result.summary());
        }
        if (!noRecord) {
            new History(corpus.store(invocation))
                    .recordProbe(
                            revision,
                            "stage " + stageName + ": " + result.summary(),
                            json.toString(),
                            invocation.now());
            invocation.err().println("joulebox-assess: recorded as evidence for " + revision);
        }
        return result.agrees() ? ExitStatus.DONE : ExitStatus.GATE_FAILED;
    }

    private static void write(Terminal out, String name, String stage, ProbeResult result) {
        out.title("Probe of " + name + ", stage " + stage + ": "
                + (result.observations().isEmpty()
                        ? "the filters block no call, so there is nothing to confirm"
                        : result.agrees() ? "the kernel agrees" : "THE KERNEL DISAGREES"));
        out.text(result.summary());
        result.with(Status.CONFIRMED).stream()
                .collect(Collectors.groupingBy(
                        each -> each.call().abi() + ", " + each.observed(), TreeMap::new, Collectors.counting()))
                .forEach((what, count) -> out.item(what + ": " + Terminal.count(count, "call")));
        result.with(Status.NOT_PROBED).stream()
                .map(Observation::observed)
                .distinct()
                .forEach(reason -> out.item("not probed: " + reason));
        if (!result.agrees()) {
            out.warning("Disagreements");
            result.with(Status.DISAGREES)
                    .forEach(each -> out.item(
                            each.call() + ": predicted " + each.predicted() + ", observed " + each.observed()));
        }
    }
}
