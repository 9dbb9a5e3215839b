package dev.joulebox.cli;

import dev.joulebox.plumbing.AtomicFiles;
import dev.joulebox.shell.capability.CapabilityTest;
import dev.joulebox.shell.capability.CapabilityTranscript;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "capability-test",
        description = "Show that a guest can write an executable into its home, and that nothing will run it.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:Every control held", "1:One did not", "125:The test could not be made"})
final class CapabilityTestCommand implements Callable<Integer> {
    @ParentCommand
    private JouleboxMain main;

    @Option(names = "--json", description = "Print the transcript as JSON.")
    private boolean json;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Also record the transcript there, as JSON.")
    private @Nullable Path output;

    @Override
    public Integer call() throws IOException {
        Console console = main.console();
        CapabilityTranscript transcript = CapabilityTest.run(console.environment(), console.err());
        if (json) {
            console.out().print(transcript.toJson());
        } else {
            print(transcript, console.out());
        }
        if (output != null) {
            AtomicFiles.write(output, AtomicFiles.Kind.PLAIN, AtomicFiles.Content.of(transcript.toJson()));
        }
        return transcript.passed() ? 0 : 1;
    }

    private static void print(CapabilityTranscript transcript, PrintStream out) {
        out.println("Capability test of " + transcript.date() + ", on Linux " + transcript.kernel() + " ("
                + transcript.arch() + ")");
        out.println("Shell policy: " + transcript.shellRevision());
        out.println("Guest policy: " + transcript.guestRevision());
        out.println();
        transcript.steps().forEach(step -> print(step, out));
        for (CapabilityTranscript.Control control : transcript.controls()) {
            out.println();
            out.println(control.name() + " alone: " + (control.held() ? "held" : "DID NOT HOLD") + ". "
                    + control.setting());
            print(control.attempt(), out);
        }
        out.println();
        out.println(transcript.passed() ? "Passed." : "FAILED.");
    }

    private static void print(CapabilityTranscript.Step step, PrintStream out) {
        out.println("$ " + step.command());
        step.output().lines().forEach(out::println);
    }
}
