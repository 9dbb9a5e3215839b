package dev.joulebox.cli;

import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.toolchain.Feature;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.Reason;
import dev.joulebox.toolchain.RejectedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "policy", description = "Print the policy bundle that a program would run under.")
final class PrintPolicyCommand implements Callable<Integer> {
    @ParentCommand
    private JouleboxMain main;

    @Option(names = "--why", description = "Print each syscall with the code that brought it in, instead.")
    private boolean why;

    @Mixin
    private TargetOptions target;

    @Mixin
    private LaunchOptions launch;

    @Mixin
    private GuestOptions policy;

    @Parameters(paramLabel = "PROGRAM", description = Programs.DESCRIPTION)
    private Path program;

    @Override
    public Integer call() throws IOException, RejectedException {
        launch.check();
        Guest guest = target.compile(
                main.console(),
                program,
                launch.home(),
                launch.environment(main.console()),
                policy.options().withExplained(why));
        main.console()
                .print((why ? explain(guest) : BundleJson.write(guest.bundle()).stripTrailing()) + "\n");
        return 0;
    }

    private static String explain(Guest guest) {
        StringJoiner lines = new StringJoiner("\n");
        for (Reason reason : guest.reasons()) {
            String feature = reason.feature().map(Feature::toString).orElse("every guest");
            lines.add(reason.syscall() + " " + reason.scope() + " [" + feature + "]");
            if (!reason.chain().isEmpty()) {
                lines.add("    " + String.join(" -> ", reason.chain()));
            }
        }
        return lines.add("policy revision " + BundleJson.revision(guest.bundle()))
                .toString();
    }
}
