package dev.joulebox.shell.dispatch;

import dev.joulebox.python.PythonSource;
import dev.joulebox.sandbox.Launch;
import dev.joulebox.sandbox.Termination;
import dev.joulebox.shell.job.Ending;
import dev.joulebox.shell.job.Exit;
import dev.joulebox.shell.job.Job;
import dev.joulebox.shell.job.Workspace;
import dev.joulebox.shell.policy.HomePaths;
import dev.joulebox.shell.policy.ShellLimits;
import dev.joulebox.shell.policy.ShellPolicy;
import dev.joulebox.shell.support.Excerpts;
import dev.joulebox.toolchain.BuildOptions;
import dev.joulebox.toolchain.GoSource;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.RejectedException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Builds programs and runs them for one caller. */
public final class Guests {
    /** How a guest is started. The directory is the caller's, and absolute. */
    public record Start(List<String> argv, Map<String, String> environment, String directory) {
        public Start(String name, List<String> arguments, Map<String, String> environment, String directory) {
            this(Stream.concat(Stream.of(name), arguments.stream()).toList(), environment, directory);
        }
    }

    /** What Python is to run. {@link PythonSource} explains the parts. */
    public record Script(String name, String file, List<String> options) {}

    private final Builder builder;
    private final Job job;
    private final Caller caller;
    private final BuildOptions options;

    public Guests(Builder builder, Job job, Caller caller, ShellLimits limits) {
        this(builder, job, caller, limits.forGuests());
    }

    private Guests(Builder builder, Job job, Caller caller, BuildOptions options) {
        this.builder = builder;
        this.job = job;
        this.caller = caller;
        this.options = options;
    }

    Guests answering(Caller other) {
        return new Guests(builder, job, other, options);
    }

    interface Step {
        Exit run() throws IOException;
    }

    /** Takes one step of a request, logs it, and tells the caller of an ending that its output does not show. */
    Exit report(String command, Step step) throws IOException {
        Exit exit;
        try {
            exit = step.run();
        } catch (IOException e) {
            exit = Exit.failure(e);
        }
        job.record(exit.recorded(command));
        if (exit.ending() != Ending.REJECTED && exit.message().isPresent()) {
            caller.print("", "joulebox: " + exit.message().get() + "\n");
        }
        return exit;
    }

    public Exit go(GoSource source, boolean tests, Start start) throws IOException {
        return run(building(source, tests), start);
    }

    /** The program imports from the home and {@code /tmp}. {@code modules} seem to lie in the working directory. */
    public Exit python(Script script, byte[] text, Map<String, byte[]> modules, Start start) throws IOException {
        List<PythonSource.Shown> folders = List.of(
                new PythonSource.Shown(job.workspace().home(), HomePaths.HOME),
                new PythonSource.Shown(job.workspace().tmp(), HomePaths.TMP));
        var invocation = new PythonSource.Invocation(start.directory(), folders, start.environment(), script.options());
        PythonSource source = PythonSource.of(script.name(), script.file(), text, modules, invocation);
        job.using("translator", builder.translator());
        return run(
                compilers -> compilers.python().compile(source, builder.arch(), builder.landlockAbi(), options), start);
    }

    /** Compiles a package and its tests, and runs nothing. */
    Exit check(GoSource source) throws IOException {
        try {
            builder.build(job, building(source, true));
            return Exit.SUCCESS;
        } catch (RejectedException e) {
            return reject(e);
        }
    }

    /** The lines of a coverage profile in which nothing ran. A package that is rejected has none. */
    List<String> uncovered(GoSource source) throws IOException {
        try {
            return builder.build(job, compilers -> compilers.go().uncovered(source, builder.arch(), options));
        } catch (RejectedException e) {
            return List.of();
        }
    }

    /** With no {@code checks}, it makes them all. */
    Exit vet(GoSource source, List<String> checks) throws IOException {
        try {
            String findings = builder.build(
                            job, compilers -> compilers.go().vet(source, checks, builder.arch(), options))
                    .strip();
            if (!findings.isEmpty()) {
                caller.print("", findings + "\n");
            }
            return Exit.exited(findings.isEmpty() ? 0 : 1);
        } catch (RejectedException e) {
            return reject(e);
        }
    }

    Exit gofmt(Start start) throws IOException {
        if (job.full().isPresent()) {
            return job.full().get();
        }
        Workspace place = job.workspace();
        Launch launch = Launch.byPath(ShellPolicy.GOFMT_PATH)
                .withArgv(start.argv())
                .withEnvironment(Map.of("GOMAXPROCS", "2"))
                .withDirectory(HomePaths.isShared(start.directory()) ? start.directory() : "/")
                .withContent(ShellPolicy.TOOL, builder.gofmt())
                .withContent(ShellPolicy.HOME, place.home())
                .withContent(ShellPolicy.TMP, place.tmp());
        boolean reads = start.argv().stream().noneMatch(word -> word.endsWith(".go") || word.equals("."));
        return caller.launch(
                "gofmt",
                ShellPolicy.gofmt(
                        builder.arch(),
                        builder.landlockAbi(),
                        place.limits().toFile().forTools()),
                launch,
                reads);
    }

    Exit reject(String diagnostics) throws IOException {
        caller.print("", diagnostics + "\n");
        return Exit.of(Ending.REJECTED, Excerpts.shortened(diagnostics));
    }

    private Exit reject(RejectedException e) throws IOException {
        return reject(String.valueOf(e.getMessage()));
    }

    private Builder.Work<Guest> building(GoSource source, boolean tests) {
        return compilers ->
                compilers.go().compile(source, builder.arch(), builder.landlockAbi(), options.withTests(tests));
    }

    private Exit run(Builder.Work<Guest> work, Start start) throws IOException {
        if (job.full().isPresent()) {
            return job.full().get();
        }
        Guest guest;
        try {
            guest = builder.build(job, work);
        } catch (RejectedException e) {
            return reject(e);
        }
        Launch launch =
                guest.launch(start.argv(), start.environment(), job.workspace().home());
        if (guest.usesHome()) {
            if (!HomePaths.isShared(start.directory())) {
                return reject("joulebox: a program that uses files sees only " + HomePaths.HOME + " and "
                        + HomePaths.TMP + ", so it cannot start in " + Excerpts.line(start.directory())
                        + "; change to a folder of either");
            }
            launch =
                    launch.withContent(Guest.TMP_CONTENT, job.workspace().tmp()).withDirectory(start.directory());
        }
        Exit exit = caller.launch("guest", guest.bundle(), launch, guest.readsInput());
        Termination exited = new Termination.Exited(exit.exitStatus());
        if (exit.ending() == Ending.EXITED && exit.message().isEmpty() && Guest.ranOutOfMemory(exited)) {
            return new Exit(Ending.OUT_OF_MEMORY, exited.exitStatus(), guest.message(exited), exit.policyRevision());
        }
        return exit;
    }
}
