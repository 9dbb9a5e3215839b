package dev.joulebox.shell.dispatch;

import dev.joulebox.shell.job.Exit;
import dev.joulebox.shell.job.Job;
import dev.joulebox.shell.policy.HomePaths;
import dev.joulebox.shell.support.Excerpts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Answers one shell's requests. It launches only what it has just built from source, and Go's own gofmt: no request can
 * name a file to execute.
 */
public final class Dispatcher {
    private final Builder builder;
    private final Job job;
    private final ProcessTable processes;
    private volatile Optional<ShellState> kept = Optional.empty();

    /** {@code channel} is the folder of the shell's {@link Channel}. */
    public Dispatcher(Builder builder, Job job, Path channel) {
        this.processes = new ProcessTable(job, channel);
        this.builder = builder;
        this.job = job;
    }

    /** What the shell reported as it ended. */
    public Optional<ShellState> kept() {
        return kept;
    }

    /** Returns the status for the caller to exit with. */
    int handle(ShellRequest request, ShellCaller caller) throws IOException {
        if (request.command().equals("keep") && request.arguments().size() == 1) {
            kept = Optional.of(
                    new ShellState(HomePaths.resolve("/", request.arguments().get(0)), request.environment()));
            return 0;
        } else if (request.command().equals("processes") && request.arguments().size() == 1) {
            processes.refresh(request.arguments().get(0));
            return 0;
        }
        // A guest's output may be on its way to a file, so the run's own limit is not the one for it.
        Guests guests =
                new Guests(builder, job, caller, job.workspace().limits().toFile());
        if (request.command().equals("go")) {
            return new GoCommand(request, caller, guests, job, builder.goVersion()).run();
        }
        return guests.report(request.line(), () -> other(request, caller, guests))
                .exitStatus();
    }

    public static String refusal(String program) {
        return "joulebox: " + Excerpts.line(program)
                + ": refused: the dispatcher launches only programs that it builds from source";
    }

    private static Exit other(ShellRequest request, Caller caller, Guests guests) throws IOException {
        return switch (request.command()) {
            case "gofmt" -> guests.gofmt(new Guests.Start("gofmt", request.arguments(), Map.of(), request.directory()));
            case "python", "python3" -> python(request, caller, guests);
            default -> guests.reject(refusal(request.command()));
        };
    }

    private static Exit python(ShellRequest request, Caller caller, Guests guests) throws IOException {
        Map<String, byte[]> modules = new HashMap<>(request.sources());
        byte[] text = modules.remove("");
        if (text == null) {
            caller.print("Python 3 (translated to Go by Joulebox)\n", "");
            return Exit.SUCCESS;
        }
        modules.keySet().forEach(name -> HomePaths.checkSourceName(name, modules.keySet()));
        Guests.Start start = new Guests.Start(request.arguments(), request.environment(), request.directory());
        return guests.python(
                new Guests.Script(Excerpts.line(request.script()), request.file(), request.options()),
                text,
                modules,
                start);
    }
}
