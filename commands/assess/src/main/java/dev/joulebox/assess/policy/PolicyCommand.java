package dev.joulebox.assess.policy;

import dev.joulebox.assess.options.Invocation;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The parent of the commands that work on policies alone. */
@Command(
        name = "policy",
        mixinStandardHelpOptions = true,
        synopsisSubcommandLabel = "COMMAND",
        description = "Show, evaluate, compare and confirm sandbox policies.")
public final class PolicyCommand implements Callable<Integer> {

    @Spec
    private CommandSpec spec;

    private PolicyCommand() {}

    public static CommandLine create(Invocation invocation) {
        return new CommandLine(new PolicyCommand())
                .addSubcommand(new ShowCommand(invocation))
                .addSubcommand(new EvalCommand(invocation))
                .addSubcommand(new DiffCommand(invocation))
                .addSubcommand(new ProbeCommand(invocation));
    }

    @Override
    public Integer call() {
        throw new CommandLine.ParameterException(
                spec.commandLine(),
                "name a command: " + String.join(", ", spec.subcommands().keySet()));
    }
}
