package dev.joulebox.shell.dispatch;

import dev.joulebox.shell.support.Excerpts;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the flags of the shell's {@code go}. A flag that cannot be obeyed is an {@link IllegalArgumentException}. */
public final class GoFlags {
    /** The flags of {@code go test} that go to package testing: those with no value, and those with one. */
    public static final List<String> TEST_SWITCHES = List.of("v", "short", "failfast", "benchmem", "fullpath");

    public static final List<String> TEST_SETTINGS =
            List.of("run", "skip", "list", "count", "shuffle", "timeout", "bench", "benchtime", "parallel");

    /** Go gives it to every test binary, so that one which calls {@code os.Exit(0)} does not pass. */
    public static final String PANIC_ON_EXIT = "-test.paniconexit0";

    /** These make no difference to a guest. */
    private static final Set<String> IGNORED_SWITCHES = Set.of("v", "a", "trimpath", "buildvcs");

    private static final Set<String> IGNORED_SETTINGS = Set.of("mod", "vet", "p");

    /** By a pattern for the flag's name. */
    private static final Map<String, String> REFUSED = Map.of(
            "race|msan|asan", "a guest has one thread, and no detector; leave the flag out",
            "cover(mode|pkg|profile)?", "guests have no coverage counters; leave the flag out",
            "(cpu|mem|block|mutex)profile|trace", "guests have no profiler; use -bench and -benchmem",
            "fuzz(time|minimizetime)?", "only the seeds of a fuzz test run, and they run without the flag",
            "cpu", "a guest has one thread; leave the flag out",
            "json", "use -v for a line about each test",
            "o|c", "no file here can be executed; use 'go run' or 'go test', or 'go build' alone to check the code",
            "tags", "the build tags are fixed, and include purego and joulebox",
            "(tool)?exec|(gc|ld|asm)flags|buildmode|compiler|overlay|modfile|pgo|work|n|x",
                    "every guest is built and started in the same way");

    /** The packages that {@code go test} was given, and the arguments for each one's test binary. */
    record Test(List<String> packages, List<String> arguments) {}

    private GoFlags() {}

    /** Takes the flags at the head of {@code words}. */
    static void skipBuildFlags(Deque<String> words) {
        while (!words.isEmpty() && words.getFirst().startsWith("-")) {
            String word = words.pop();
            if (!skipBuildFlag(word, words)) {
                throw new IllegalArgumentException(
                        "go: the flag " + Excerpts.line(word) + " is not supported here; see 'go help'");
            }
        }
    }

    /** As in Go, a flag that is not known belongs to the tests, and no package can follow it. */
    static Test test(Deque<String> words) {
        List<String> packages = new ArrayList<>();
        List<String> arguments = new ArrayList<>(List.of(PANIC_ON_EXIT, "-test.timeout=10m"));
        boolean ownFlags = false;
        while (!words.isEmpty()) {
            String word = words.pop();
            String name = nameOf(word).replaceFirst("^test\\.", "");
            if (!word.startsWith("-")) {
                (ownFlags ? arguments : packages).add(word);
            } else if (name.equals("args")) {
                arguments.addAll(words);
                words.clear();
            } else if (TEST_SETTINGS.contains(name) || (TEST_SWITCHES.contains(name) && word.contains("="))) {
                arguments.add("-test." + name + "=" + valueOf(word, words));
            } else if (TEST_SWITCHES.contains(name)) {
                arguments.add("-test." + name);
            } else if (!skipBuildFlag(word, words)) {
                arguments.add(word);
                ownFlags = true;
            }
        }
        return new Test(packages, arguments);
    }

    /** Returns false for a flag that is not known. */
    private static boolean skipBuildFlag(String word, Deque<String> words) {
        String name = nameOf(word);
        if (IGNORED_SETTINGS.contains(name)) {
            valueOf(word, words);
            return true;
        } else if (IGNORED_SWITCHES.contains(name)
                || (name.equals("o") && valueOf(word, words).equals("/dev/null"))) {
            return true;
        }
        REFUSED.forEach((pattern, reason) -> {
            if (name.matches(pattern)) {
                throw new IllegalArgumentException("go: the flag -" + name + " is not supported here: " + reason);
            }
        });
        return false;
    }

    private static String nameOf(String word) {
        return word.replaceFirst("^--?", "").split("=", 2)[0];
    }

    private static String valueOf(String word, Deque<String> words) {
        if (word.contains("=")) {
            return word.substring(word.indexOf('=') + 1);
        } else if (words.isEmpty()) {
            throw new IllegalArgumentException("go: the flag " + word + " needs a value");
        }
        return words.pop();
    }
}
