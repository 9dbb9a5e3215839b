package dev.joulebox.cli;

import dev.joulebox.python.Compilers;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.RejectedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        description = "Compile a program and run it in the sandbox.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "n:The program's own",
            "124:It reached a time limit",
            "125:Joulebox failed, or the usage was wrong",
            "126:The program was rejected, or does not compile",
            "128+n:Signal n: 137 is the memory limit, 153 a size limit, 159 a policy violation"
        })
final class RunCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @ParentCommand
    private JouleboxMain main;

    @Mixin
    private LaunchOptions launch;

    @Mixin
    private GuestOptions policy;

    @Parameters(index = "0", paramLabel = "PROGRAM", description = Programs.DESCRIPTION)
    private Path program;

    @Parameters(index = "1..*", paramLabel = "ARG", description = "The program's arguments.")
    private List<String> arguments = new ArrayList<>();

    @Override
    public Integer call() throws IOException, RejectedException {
        Optional<Rerun> rerun =
                Rerun.begin(spec.root().commandLine().getParseResult().originalArgs(), program, arguments);
        launch.check();
        Compilers compilers = main.console().compilers();
        Guest guest = compilers.compile(
                program,
                launch.home(),
                launch.environment(main.console()),
                Sandbox.hostArch(),
                compilers.go().sandbox().landlockAbi(),
                policy.options());
        if (rerun.isPresent()) {
            launch.check(compilers.go(), guest);
            rerun.get()
                    .record(
                            main.console(),
                            compilers.go().toolchain(),
                            compilers.go().sandbox(),
                            guest,
                            launch);
        }
        List<String> argv = new ArrayList<>(List.of(Programs.nameOf(program)));
        argv.addAll(arguments);
        return launch.run(main.console(), compilers.go(), guest, argv, Optional.empty());
    }
}
