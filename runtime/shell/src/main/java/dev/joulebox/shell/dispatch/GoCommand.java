package dev.joulebox.shell.dispatch;

import dev.joulebox.shell.job.Job;
import dev.joulebox.shell.policy.HomePaths;
import dev.joulebox.shell.support.Excerpts;
import dev.joulebox.toolchain.GoSource;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** The {@code go} command of the shell. */
final class GoCommand {
    private static final String USAGE = """
            Joulebox's go builds programs for the sandbox, from the standard library and your own module.

              go run [-tags LIST] FILE.go... | PACKAGE [ARG...]
              go test [-v] [-run RE] [-bench RE] [-cover] [-coverprofile FILE] [-json] [-tags LIST] ... [PACKAGE...]
              go tool cover -func=FILE
              go vet | fmt [PACKAGE...]
              go build [PACKAGE...]    compiles, and writes nothing: no file here can be executed
              go list [PACKAGE...] | -m
              go mod init [NAME] | tidy
              go env [NAME...]
              go version
            """;

    /** Nothing is downloaded and no result is kept, so these have nothing to do. */
    private static final String NOTHING_TO_DO = "mod (tidy( -v)?|download)|clean( -(test|mod)?cache)*";

    private static final String WROTE_NOTHING =
            "go build compiled the code and wrote nothing, since no file here can be"
                    + " executed. Use `go run .` to run a program.";

    private final ShellRequest request;
    private final ShellCaller caller;
    private final Guests guests;
    private final Job job;
    private final String version;
    private final Deque<String> words;
    private final GoFlags flags = new GoFlags();

    GoCommand(ShellRequest request, ShellCaller caller, Guests guests, Job job, String version) {
        this.request = request;
        this.caller = caller;
        this.guests = guests;
        this.job = job;
        this.version = version;
        this.words = new ArrayDeque<>(request.arguments());
    }

    int run() throws IOException {
        String verb = words.isEmpty() ? "help" : words.pop();
        if (words.size() == 1 && words.getFirst().matches("--?h(elp)?")) {
            return print(USAGE);
        }
        try {
            return switch (verb) {
                case "run" -> runProgram();
                case "test" -> test();
                case "vet" -> each(target -> report("vet", target, () -> guests.vet(sourceOf(target), List.of())));
                case "build" -> build();
                case "fmt" -> each(this::format);
                case "list" -> each(target -> print(target.place().name() + "\n"));
                case "version" -> print("go version " + version + " (Joulebox)\n");
                case "help", "-h", "--help" -> print(USAGE);
                case "get", "install" ->
                    throw new IllegalArgumentException("go " + verb + ": nothing can be downloaded or installed here;"
                            + " use the standard library, or put the package's source in the module's vendor folder");
                default -> other(verb);
            };
        } catch (IllegalArgumentException e) {
            return guests.report(request.line(), () -> guests.reject(String.valueOf(e.getMessage())))
                    .exitStatus();
        }
    }

    private int other(String verb) {
        if (String.join(" ", request.arguments()).matches(NOTHING_TO_DO)) {
            return 0;
        }
        String command = verb.matches("mod|tool") && !words.isEmpty() ? verb + " " + words.getFirst() : verb;
        throw new IllegalArgumentException("go " + Excerpts.line(command) + ": not available here\n\n" + USAGE.strip());
    }

    private int runProgram() throws IOException {
        flags.takeBuildFlags(words);
        List<String> named = new ArrayList<>();
        while (!words.isEmpty() && words.getFirst().endsWith(".go")) {
            named.add(words.pop());
        }
        if (named.isEmpty() && words.isEmpty()) {
            throw new IllegalArgumentException("go run: no go files listed");
        } else if (named.isEmpty() && !request.packages().containsKey(words.getFirst())) {
            throw new IllegalArgumentException("go run: " + Excerpts.line(words.getFirst())
                    + " is not a .go file or the folder of a package; only source can be run");
        }
        GoTarget target = GoTarget.named(named.isEmpty() ? List.of(words.pop()) : named, request)
                .get(0);
        String name = HomePaths.lastName(target.paths().get(0)).replaceFirst("\\.go$", "");
        Guests.Start start = new Guests.Start(name, List.copyOf(words), request.environment(), request.directory());
        return guests.report(request.line(), () -> guests.go(sourceOf(target), false, start))
                .exitStatus();
    }

    private int build() throws IOException {
        int status = each(target -> report("build", target, () -> guests.check(sourceOf(target))));
        if (status == 0 && !flags.discardsOutput()) {
            caller.print("", "joulebox: " + WROTE_NOTHING + "\n");
            job.note(WROTE_NOTHING);
        }
        return status;
    }

    private int test() throws IOException {
        GoFlags.Test test = flags.test(words);
        return each(test.packages(), new GoTests(request, caller, guests, test, this::sourceOf)::run);
    }

    private int format(GoTarget target) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-l", "-w", "--"));
        for (String file : target.place().files()) {
            String path = HomePaths.resolve(target.place().folder(), file);
            arguments.add(HomePaths.below(request.directory(), path).orElse(path));
        }
        return report(
                "fmt", target, () -> guests.gofmt(new Guests.Start("gofmt", arguments, Map.of(), request.directory())));
    }

    private interface Action {
        int on(GoTarget target) throws IOException;
    }

    private int each(Action action) throws IOException {
        flags.takeBuildFlags(words);
        return each(List.copyOf(words), action);
    }

    /** Returns the status of the first that fails. */
    private int each(List<String> named, Action action) throws IOException {
        int first = 0;
        for (GoTarget target : GoTarget.named(named, request)) {
            int status = action.on(target);
            first = first == 0 ? status : first;
        }
        return first;
    }

    private GoSource sourceOf(GoTarget target) {
        return target.source(job.workspace(), request.directory(), flags.tags());
    }

    private int report(String verb, GoTarget target, Guests.Step step) throws IOException {
        return guests.report("go " + verb + " " + target.place().name(), step).exitStatus();
    }

    private int print(String text) throws IOException {
        caller.print(text, "");
        return 0;
    }
}
