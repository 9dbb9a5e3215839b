package dev.joulebox.assess.policy;

import dev.joulebox.analyzer.policy.NominalReading;
import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.io.PolicyReader;
import dev.joulebox.policy.io.PolicySet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "eval",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = "Print the filters' action, such as ALLOW or ERRNO(1), for each line 'ABI NAME [ARG...]'.")
final class EvalCommand implements Callable<Integer> {
    private static final int NAMED = 10;

    private final Invocation invocation;

    @Option(names = "--calls", paramLabel = "FILE", description = "The calls, one a line (default: standard input).")
    private Path calls = Path.of("-");

    @Option(names = "--stage", paramLabel = "NAME", description = "The stage whose filters to run (default: the last).")
    private @Nullable String stage;

    @Mixin
    private Operands operands;

    EvalCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws PolicyException, CorpusException {
        Operands.Loaded loaded = operands.exactly(1, Operands.Reading.NOMINAL, invocation);
        PolicySet.Found found = loaded.set().policies().get(0);
        Bundle bundle = found.policy().bundle();
        String stageName = Operands.stage(bundle, stage);
        FilterStack stack = bundle.stack(stageName);
        FilterStack weakest = found.forVerdicts().bundle().stack(stageName);
        boolean piped = calls.toString().equals("-");
        String name = piped ? "standard input" : calls.toString();
        List<Action> actions = new ArrayList<>();
        Map<Action, Action> shared = new HashMap<>();
        Set<Arch> hosts = EnumSet.noneOf(Arch.class);
        Set<String> alsoAllowed = new TreeSet<>();
        CallLines.parse(
                name, piped ? PolicyReader.readText(name, invocation.in()) : PolicyReader.readText(calls), call -> {
                    Action action = shared.computeIfAbsent(stack.outcome(call), first -> first);
                    actions.add(action);
                    hosts.add(call.abi().arch());
                    if (!action.mayRun()
                            && alsoAllowed.size() <= NAMED
                            && weakest.outcome(call).mayRun()) {
                        alsoAllowed.add(call.toString());
                    }
                });
        NominalReading.of(List.of(found), loaded.options())
                .ifPresent(reading -> invocation.err().println("joulebox-assess: read as " + reading));
        bundle.arch()
                .filter(arch -> hosts.stream().anyMatch(host -> host != arch))
                .ifPresent(arch -> invocation.warn("the filters are for " + arch
                        + ", and some calls are of another architecture; --arch compiles a profile for that one"));
        if (!alsoAllowed.isEmpty()) {
            invocation.warn("another reading allows these, and so a verdict counts them as allowed: "
                    + alsoAllowed.stream().limit(NAMED).collect(Collectors.joining(", "))
                    + (alsoAllowed.size() > NAMED ? ", and more" : ""));
        }
        actions.forEach(action -> invocation.out().print(action + "\n"));
        return ExitStatus.DONE;
    }
}
