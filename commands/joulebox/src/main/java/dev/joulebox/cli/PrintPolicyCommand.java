package dev.joulebox.cli;

import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.toolchain.Feature;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.GuestCompiler;
import dev.joulebox.toolchain.Reason;
import dev.joulebox.toolchain.RejectedException;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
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
    private GuestOptions policy;

    @Parameters(paramLabel = "PROGRAM", description = Programs.DESCRIPTION)
    private Path program;

    @Override
    public Integer call() throws IOException, RejectedException {
        GuestCompiler compiler = main.console().compiler();
        int landlockAbi = target.landlockAbi(compiler.sandbox());
        Guest guest = Programs.compile(
                main.console(),
                compiler,
                program,
                target.arch(),
                landlockAbi,
                policy.options().withExplained(why));
        PrintStream out = main.console().out();
        if (why) {
            explain(guest, out);
        } else {
            out.println(BundleJson.write(guest.bundle()).stripTrailing());
        }
        if (out.checkError()) {
            throw new IOException("cannot write to standard output");
        }
        return 0;
    }

    private static void explain(Guest guest, PrintStream out) {
        for (Reason reason : guest.reasons()) {
            String feature = reason.feature().map(Feature::toString).orElse("every guest");
            out.println(reason.syscall() + " " + reason.scope() + " [" + feature + "]");
            if (!reason.chain().isEmpty()) {
                out.println("    " + String.join(" -> ", reason.chain()));
            }
        }
        out.println("policy revision " + BundleJson.revision(guest.bundle()));
    }
}
