package dev.joulebox.cli;

import dev.joulebox.sandbox.Doctor;
import dev.joulebox.shell.Trials;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "doctor",
        description = "Check that this machine can run programs and the shell, and say how to fix what it lacks.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:Programs can run", "1:A check failed", "125:Joulebox failed, or the usage was wrong"})
final class DoctorCommand implements Callable<Integer> {
    @ParentCommand
    private JouleboxMain main;

    @Override
    public Integer call() throws IOException {
        Console console = main.console();
        List<Doctor.Check> checks = Trials.examine(console.environment(), console.err());
        checks.forEach(check -> print(check, console.out()));
        boolean ready = checks.stream().allMatch(check -> check.status() == Doctor.Status.OK);
        console.out().println(ready ? "This machine can run programs." : "This machine is not ready yet.");
        return ready ? 0 : 1;
    }

    private static void print(Doctor.Check check, PrintStream out) {
        String mark = switch (check.status()) {
            case OK -> "ok";
            case FAILED -> "FAILED";
            case UNKNOWN -> "-";
        };
        out.printf("%-7s %-16s %s%n", mark, check.name(), check.detail());
        check.fix().ifPresent(fix -> out.print(fix.indent(8)));
    }
}
