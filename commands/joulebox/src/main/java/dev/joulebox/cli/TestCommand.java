package dev.joulebox.cli;

import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.shell.dispatch.GoFlags;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.GuestCompiler;
import dev.joulebox.toolchain.RejectedException;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "test",
        description = "Run the tests of Go packages in the sandbox, as go test does.",
        modelTransformer = TestCommand.TestFlags.class)
final class TestCommand implements Callable<Integer> {

    private static final String ALL_BELOW = "...";

    @ParentCommand
    private JouleboxMain main;

    @Spec
    private CommandSpec spec;

    @Mixin
    private LaunchOptions launch;

    @Mixin
    private GuestOptions policy;

    @Parameters(
            paramLabel = "PACKAGE",
            defaultValue = ".",
            description = "A package's folder, or DIR/... for all with tests below DIR (default: the current folder).")
    private List<Path> patterns;

    /** Returns the status of the first package that fails. */
    @Override
    public Integer call() throws IOException {
        launch.check();
        Set<Path> packages = new LinkedHashSet<>();
        for (Path pattern : patterns) {
            packages.addAll(pattern.endsWith(ALL_BELOW) ? testedBelow(pattern.resolveSibling("")) : List.of(pattern));
        }
        if (packages.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "no package there has a file named *_test.go");
        }
        GuestCompiler compiler = main.console().compilers().go();
        int firstFailure = 0;
        for (Path folder : packages) {
            int status = test(compiler, folder);
            main.console().out().println((status == 0 ? "ok  \t" : "FAIL\t") + folder);
            firstFailure = firstFailure == 0 ? status : firstFailure;
        }
        return firstFailure;
    }

    private int test(GuestCompiler compiler, Path folder) throws IOException {
        Sandbox sandbox = compiler.sandbox();
        Guest guest;
        try {
            guest = compiler.compile(
                    folder,
                    Sandbox.hostArch(),
                    sandbox.landlockAbi(),
                    policy.options().withTests(true));
        } catch (RejectedException e) {
            main.console().err().println(e.getMessage());
            return RejectedException.EXIT_STATUS;
        }
        List<String> argv = new ArrayList<>(List.of(Programs.nameOf(folder) + ".test", GoFlags.PANIC_ON_EXIT));
        for (OptionSpec option : spec.commandLine().getParseResult().matchedOptionsSet()) {
            String name = option.shortestName().substring(1);
            if (GoFlags.TEST_SWITCHES.contains(name) || GoFlags.TEST_SETTINGS.contains(name)) {
                argv.add("-test." + name + "=" + option.getValue());
            }
        }
        Optional<Path> data = Optional.of(folder.resolve("testdata"))
                .filter(path -> Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS));
        return launch.run(main.console(), compiler, guest, argv, data);
    }

    /** Leaves out what the go command does: hidden folders, test data, vendored code and other modules. */
    private static Collection<Path> testedBelow(Path given) throws IOException {
        Path top = given.toString().isEmpty() ? Path.of(".") : given;
        Set<Path> found = new TreeSet<>();
        Files.walkFileTree(top, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                boolean ignored = String.valueOf(folder.getFileName()).matches("[._].*|testdata|vendor")
                        || Files.exists(folder.resolve("go.mod"));
                return ignored && !folder.equals(top) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (String.valueOf(file.getFileName()).matches("[^._].*_test\\.go")) {
                    found.add(file.getParent());
                }
                return FileVisitResult.CONTINUE;
            }
        });
        return found;
    }

    /** Adds the flags that are passed on to package testing. */
    static final class TestFlags implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            GoFlags.TEST_SWITCHES.forEach(
                    name -> command.addOption(flag(name).type(boolean.class).build()));
            GoFlags.TEST_SETTINGS.forEach(name -> command.addOption(
                    flag(name).type(String.class).paramLabel("VALUE").build()));
            return command;
        }

        private static OptionSpec.Builder flag(String name) {
            return OptionSpec.builder("-" + name).description("As in go test.");
        }
    }
}
