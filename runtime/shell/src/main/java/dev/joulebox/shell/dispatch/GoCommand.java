package dev.joulebox.shell.dispatch;

import dev.joulebox.shell.dispatch.ShellRequest.GoPackage;
import dev.joulebox.shell.job.Ending;
import dev.joulebox.shell.job.Exit;
import dev.joulebox.shell.job.Workspace;
import dev.joulebox.shell.policy.HomePaths;
import dev.joulebox.shell.support.Excerpts;
import dev.joulebox.toolchain.GoSource;
import dev.joulebox.toolchain.RejectedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The {@code go} command of the shell. */
final class GoCommand {
    private static final String USAGE = """
            Joulebox's go builds programs for the sandbox, from the standard library and your own module.

              go run FILE.go... | PACKAGE [ARG...]
              go test [-v] [-run RE] [-bench RE] ... [PACKAGE...]
              go vet | fmt [PACKAGE...]
              go build [PACKAGE...]    compiles, and writes nothing: no file here can be executed
              go list [PACKAGE...] | -m
              go mod init [NAME] | tidy
              go env [NAME...]
              go version
            """;

    /** Nothing is downloaded and no result is kept, so these have nothing to do. */
    private static final String NOTHING_TO_DO = "mod (tidy( -v)?|download)|clean( -(test|mod)?cache)*";

    /** A package, or the files that stand for one. */
    private record Target(GoPackage place, List<String> paths) {}

    private final ShellRequest request;
    private final Caller caller;
    private final Guests guests;
    private final Workspace workspace;
    private final String version;
    private final Deque<String> words;

    GoCommand(ShellRequest request, Caller caller, Guests guests, Workspace workspace, String version) {

        this.request = request;
        this.caller = caller;
        this.guests = guests;
        this.workspace = workspace;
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
                case "vet" -> each(target -> report("vet", target, () -> guests.vet(sourceOf(target))));
                case "build" -> each(target -> report("build", target, () -> guests.check(sourceOf(target))));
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
        String command = verb.equals("mod") && !words.isEmpty() ? "mod " + words.getFirst() : verb;
        throw new IllegalArgumentException("go " + Excerpts.line(command) + ": not available here\n\n" + USAGE.strip());
    }

    private int runProgram() throws IOException {
        GoFlags.skipBuildFlags(words);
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
        Target target = targets(named.isEmpty() ? List.of(words.pop()) : named).get(0);
        String name = HomePaths.lastName(target.paths().get(0)).replaceFirst("\\.go$", "");
        Guests.Start start = new Guests.Start(name, List.copyOf(words), request.environment(), request.directory());
        return guests.report(request.line(), () -> guests.go(sourceOf(target), false, start))
                .exitStatus();
    }

    private int test() throws IOException {
        GoFlags.Test test = GoFlags.test(words);
        return each(test.packages(), target -> test(target, test.arguments()));
    }

    private int test(Target target, List<String> flags) throws IOException {
        GoPackage place = target.place();
        if (!place.hasTests()) {
            int status = report("test", target, () -> guests.check(sourceOf(target)));
            print(
                    status == 0
                            ? "?   \t" + place.name() + "\t[no test files]\n"
                            : "FAIL\t" + place.name() + " [build failed]\n");
            return status;
        }
        Guests.Start start = new Guests.Start(
                HomePaths.lastName(place.folder()) + ".test", flags, request.environment(), place.folder());
        long begun = System.nanoTime();
        Exit exit = guests.report("go test " + place.name(), () -> guests.go(sourceOf(target), true, start));
        String end = exit.ending() == Ending.REJECTED
                ? " [build failed]"
                : String.format(Locale.ROOT, "\t%.3fs", (System.nanoTime() - begun) / 1e9);
        print((exit.exitStatus() == 0 ? "ok  \t" : "FAIL\t") + place.name() + end + "\n");
        return exit.exitStatus();
    }

    private int format(Target target) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-l", "-w", "--"));
        for (String file : target.place().files()) {
            String path = HomePaths.resolve(target.place().folder(), file);
            arguments.add(HomePaths.below(request.directory(), path).orElse(path));
        }
        return report(
                "fmt", target, () -> guests.gofmt(new Guests.Start("gofmt", arguments, Map.of(), request.directory())));
    }

    private interface Action {
        int on(Target target) throws IOException;
    }

    private int each(Action action) throws IOException {
        GoFlags.skipBuildFlags(words);
        return each(List.copyOf(words), action);
    }

    /** Returns the status of the first that fails. */
    private int each(List<String> named, Action action) throws IOException {
        int first = 0;
        for (Target target : targets(named.isEmpty() ? List.of(".") : named)) {
            int status = action.on(target);
            first = first == 0 ? status : first;
        }
        return first;
    }

    private List<Target> targets(List<String> named) {
        if (named.stream()
                .allMatch(name -> name.endsWith(".go") && !request.packages().containsKey(name))) {
            List<String> paths = named.stream()
                    .map(name -> HomePaths.resolve(request.directory(), name))
                    .toList();
            return List.of(new Target(
                    new GoPackage(HomePaths.resolve(paths.get(0), ".."), "command-line-arguments", paths), paths));
        }
        Set<Target> targets = new LinkedHashSet<>();
        for (String name : named) {
            List<GoPackage> found = request.packages().getOrDefault(name, List.of());
            if (found.isEmpty()) {
                throw new IllegalArgumentException("go: no Go files in " + Excerpts.line(name));
            }
            found.forEach(place -> targets.add(new Target(place, List.of(place.folder()))));
        }
        return List.copyOf(targets);
    }

    /** Only the confined API check opens the files. */
    private GoSource sourceOf(Target target) {
        boolean temporary =
                HomePaths.below(HomePaths.TMP, target.place().folder()).isPresent();
        String top = temporary ? HomePaths.TMP : HomePaths.HOME;
        Path root = temporary ? workspace.tmp() : workspace.home();
        List<String> places = new ArrayList<>();
        for (String path : target.paths()) {
            String relative = HomePaths.below(top, path)
                    .orElseThrow(
                            () -> new IllegalArgumentException("go: " + Excerpts.line(path) + " is outside the home"));
            places.add(root.resolve(relative).toAbsolutePath().toString());
        }
        try {
            return GoSource.within(
                    root, HomePaths.below(top, request.directory()).orElse("."), places);
        } catch (RejectedException e) {
            throw new IllegalArgumentException("go: the program is outside the home", e);
        }
    }

    private int report(String verb, Target target, Guests.Step step) throws IOException {
        return guests.report("go " + verb + " " + target.place().name(), step).exitStatus();
    }

    private int print(String text) throws IOException {
        caller.print(text, "");
        return 0;
    }
}
