package dev.joulebox.analyzer.cli.policy;

import dev.joulebox.analyzer.cli.Invocation;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The parent of the commands that work on policies alone. */
@Command(
        name = "policy",
        mixinStandardHelpOptions = true,
        synopsisSubcommandLabel = "COMMAND",
        description = "Show, evaluate, compare and confirm sandbox policies.")
public final class PolicyCommand {
    /** The forms of a result. */
    enum Form {
        TABLE,
        JSON;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The {@code schemaVersion} of what {@code show} and {@code diff} print as JSON. */
    static final int SCHEMA_VERSION = 1;

    private PolicyCommand() {}

    public static CommandLine create(Invocation invocation) {
        return new CommandLine(new PolicyCommand())
                .addSubcommand(new ShowCommand(invocation))
                .addSubcommand(new EvalCommand(invocation))
                .addSubcommand(new DiffCommand(invocation))
                .addSubcommand(new ProbeCommand(invocation));
    }
}
