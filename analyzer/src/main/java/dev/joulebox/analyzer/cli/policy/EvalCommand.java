package dev.joulebox.analyzer.cli.policy;

import dev.joulebox.analyzer.cli.ExitStatus;
import dev.joulebox.analyzer.cli.Invocation;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.SyscallCall;
import dev.joulebox.policy.io.PolicyReader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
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
        Bundle bundle = operands.exactly(1, Operands.Unstated.DOCKER_DEFAULT, invocation)
                .policies()
                .get(0)
                .bundle();
        FilterStack stack = bundle.stack(Operands.stage(bundle, stage));
        boolean piped = calls.toString().equals("-");
        String name = piped ? "standard input" : calls.toString();
        List<SyscallCall> parsed = CallLines.parse(
                name, piped ? PolicyReader.readText(name, invocation.in()) : PolicyReader.readText(calls));
        bundle.arch()
                .filter(arch -> parsed.stream().anyMatch(call -> call.abi().arch() != arch))
                .ifPresent(arch -> invocation.warn("the filters are for " + arch
                        + ", and some calls are of another architecture; --arch compiles a profile for that one"));
        parsed.forEach(call -> invocation.out().print(stack.outcome(call) + "\n"));
        return ExitStatus.DONE;
    }
}
