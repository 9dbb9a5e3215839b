package dev.joulebox.playd;

import dev.joulebox.python.PythonSource;
import dev.joulebox.python.TranslatorPolicy;
import dev.joulebox.sandbox.Launch;
import dev.joulebox.sandbox.Termination;
import dev.joulebox.toolchain.BuildOptions;
import dev.joulebox.toolchain.GoSource;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.RejectedException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Builds programs and runs them for one caller. */
final class Guests {
    /** How a guest is started. The directory is the caller's, and absolute. */
    record Start(List<String> argv, Map<String, String> environment, String directory) {
        Start(String name, List<String> arguments, Map<String, String> environment, String directory) {
            this(Stream.concat(Stream.of(name), arguments.stream()).toList(), environment, directory);
        }
    }

    private final Shell shell;
    private final Job job;
    private final Caller caller;
    private final BuildOptions options;

    Guests(Shell shell, Job job, Caller caller, long outputBytes) {
        SessionLimits limits = job.workspace().limits();
        this.shell = shell;
        this.job = job;
        this.caller = caller;
        this.options = BuildOptions.DEFAULT
                .withExplained(false)
                .withMemoryBytes(limits.memoryBytes() / 2)
                .withLimits(ShellPolicy.guestLimits(outputBytes, limits));
    }

    Verdict go(GoSource source, boolean tests, Start start) throws IOException {
        return run(
                compiler -> compiler.compile(source, shell.arch(), shell.landlockAbi(), options.withTests(tests)),
                start);
    }

    /** {@code modules} lie beside the script, by their relative paths. */
    Verdict python(String script, byte[] text, Map<String, byte[]> modules, Start start) throws IOException {
        PythonSource source = PythonSource.of(script, text, modules);
        job.using("translator", TranslatorPolicy.bundle(shell.arch(), shell.landlockAbi()));
        return run(
                compiler -> shell.builder().python().compile(source, shell.arch(), shell.landlockAbi(), options),
                start);
    }

    /** Compiles a package and its tests, and runs nothing. */
    Verdict check(GoSource source) throws IOException {
        try {
            build(compiler -> compiler.compile(source, shell.arch(), shell.landlockAbi(), options.withTests(true)));
            return Verdict.SUCCESS;
        } catch (RejectedException e) {
            return reject(e);
        }
    }

    Verdict vet(GoSource source) throws IOException {
        try {
            String findings = build(compiler -> compiler.vet(source, shell.arch(), options))
                    .strip();
            if (!findings.isEmpty()) {
                caller.print("", findings + "\n");
            }
            return Verdict.exited(findings.isEmpty() ? 0 : 1);
        } catch (RejectedException e) {
            return reject(e);
        }
    }

    Verdict gofmt(Start start) throws IOException {
        if (!job.writes()) {
            return Watch.full(job.workspace().limits());
        }
        Workspace place = job.workspace();
        boolean visible = Stream.of(HomePaths.HOME, HomePaths.TMP)
                .anyMatch(top -> HomePaths.below(top, start.directory()).isPresent());
        Launch launch = Launch.byPath(ShellPolicy.GOFMT_PATH)
                .withArgv(start.argv())
                .withEnvironment(Map.of("GOMAXPROCS", "2"))
                .withDirectory(visible ? start.directory() : "/")
                .withContent(ShellPolicy.TOOL, shell.gofmt())
                .withContent(ShellPolicy.HOME, place.home())
                .withContent(ShellPolicy.TMP, place.tmp());
        boolean reads = start.argv().stream().noneMatch(word -> word.endsWith(".go") || word.equals("."));
        return caller.launch(
                "gofmt", ShellPolicy.gofmt(shell.arch(), shell.landlockAbi(), place.limits()), launch, reads);
    }

    Verdict reject(String diagnostics) throws IOException {
        caller.print("", diagnostics + "\n");
        return Verdict.of(Ending.REJECTED, Words.shortened(diagnostics));
    }

    private Verdict reject(RejectedException e) throws IOException {
        return reject(String.valueOf(e.getMessage()));
    }

    private <T> T build(Builder.Work<T> work) throws RejectedException, IOException {
        return shell.builder().build(job, work);
    }

    private Verdict run(Builder.Work<Guest> work, Start start) throws IOException {
        if (!job.writes()) {
            return Watch.full(job.workspace().limits());
        }
        Guest guest;
        try {
            guest = build(work);
        } catch (RejectedException e) {
            return reject(e);
        }
        Launch launch =
                guest.launch(start.argv(), start.environment(), job.workspace().home());
        if (guest.usesHome()) {
            if (HomePaths.below(HomePaths.HOME, start.directory()).isEmpty()) {
                return reject(
                        "joulebox: a program that uses files sees only " + HomePaths.HOME + ", so it cannot start in "
                                + Words.printable(start.directory()) + "; change to a folder of the home");
            }
            launch = launch.withDirectory(start.directory());
        }
        Verdict verdict = caller.launch("guest", guest.bundle(), launch, guest.readsInput());
        Termination exit = new Termination.Exited(verdict.exitStatus());
        if (verdict.ending() == Ending.EXITED && verdict.message().isEmpty() && Guest.ranOutOfMemory(exit)) {
            return new Verdict(Ending.OUT_OF_MEMORY, exit.exitStatus(), guest.message(exit), verdict.policyRevision());
        }
        return verdict;
    }
}
