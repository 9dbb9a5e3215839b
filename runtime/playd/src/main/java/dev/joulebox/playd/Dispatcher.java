package dev.joulebox.playd;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Answers one shell's requests. It launches only what it has just built from source, and Go's own gofmt: no request can
 * name a file to execute.
 */
final class Dispatcher implements Channel.Handler {
    private final Shell shell;
    private final Job job;
    private volatile Optional<ShellState> kept = Optional.empty();

    Dispatcher(Shell shell, Job job) {
        this.shell = shell;
        this.job = job;
    }

    /** What the shell reported as it ended. */
    Optional<ShellState> kept() {
        return kept;
    }

    @Override
    public int handle(Request request, Caller caller) throws IOException {
        if (request.command().equals("keep") && request.arguments().size() == 1) {
            kept = Optional.of(
                    new ShellState(HomePaths.resolve("/", request.arguments().get(0)), request.environment()));
            return 0;
        }
        // A guest's output may be on its way to a file, so the run's own limit is not the one for it.
        Guests guests = new Guests(shell, job, caller, job.workspace().limits().diskBytes());
        Reporter reporter = (command, step) -> {
            Verdict verdict;
            try {
                verdict = step.run();
            } catch (IOException e) {
                verdict = Verdict.failure(e);
            }
            job.record(verdict.recorded(command));
            if (verdict.ending() != Ending.REJECTED && verdict.message().isPresent()) {
                caller.print("", "joulebox: " + verdict.message().get() + "\n");
            }
            return verdict;
        };
        if (request.command().equals("go")) {
            return new GoCommand(request, caller, guests, reporter, job.workspace(), shell.goVersion()).run();
        }
        return reporter.report(request.line(), () -> other(request, caller, guests))
                .exitStatus();
    }

    /** Takes one step of a request, logs it, and tells the caller of an ending that its output does not show. */
    interface Reporter {
        Verdict report(String command, Step step) throws IOException;
    }

    interface Step {
        Verdict run() throws IOException;
    }

    static String refusal(String program) {
        return "joulebox: " + Words.printable(program)
                + ": refused: the dispatcher launches only programs that it builds from source";
    }

    private static Verdict other(Request request, Caller caller, Guests guests) throws IOException {
        return switch (request.command()) {
            case "gofmt" -> guests.gofmt(new Guests.Start("gofmt", request.arguments(), Map.of(), request.directory()));
            case "python", "python3" -> python(request, caller, guests);
            default -> guests.reject(refusal(request.command()));
        };
    }

    private static Verdict python(Request request, Caller caller, Guests guests) throws IOException {
        Map<String, byte[]> modules = new HashMap<>(request.sources());
        byte[] text = modules.remove("");
        if (text == null) {
            caller.print("Python 3 (translated to Go by Joulebox)\n", "");
            return Verdict.SUCCESS;
        }
        modules.keySet().forEach(name -> HomePaths.checkSourceName(name, modules.keySet()));
        Guests.Start start = new Guests.Start(request.arguments(), request.environment(), request.directory());
        return guests.python(Words.printable(request.script()), text, modules, start);
    }
}
