package dev.joulebox.shell.dispatch;

import dev.joulebox.shell.support.Excerpts;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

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

    private static final Set<String> IGNORED_SETTINGS = Set.of("mod", "p");

    /** By a pattern for the flag's name. */
    private static final Map<String, String> REFUSED = Map.of(
            "race|msan|asan", "a guest has one thread, and no detector; leave the flag out",
            "cover(mode|pkg|profile)?|json|vet", "only 'go test' takes it",
            "(cpu|mem|block|mutex)profile|trace", "guests have no profiler; use -bench and -benchmem",
            "fuzz(time|minimizetime)?", "only the seeds of a fuzz test run, and they run without the flag",
            "cpu", "a guest has one thread; leave the flag out",
            "o|c", "no file here can be executed; use 'go run' or 'go test', or 'go build' alone to check the code",
            "(tool)?exec|(gc|ld|asm)flags|buildmode|compiler|overlay|modfile|pgo|work|n|x",
                    "every guest is built and started in the same way");

    /** The checks of vet that Go makes before it runs tests. */
    private static final List<String> TEST_CHECKS =
            List.of("atomic bools buildtag directive errorsas ifaceassert nilfunc printf slog stringintconv tests"
                    .split(" ", -1));

    private static final List<String> COVER_MODES = List.of("set", "count", "atomic");

    /**
     * What {@code go test} was asked.
     *
     * @param arguments for each package's test binary
     * @param vet its checks, of which none stands for all; or empty, not to run it
     */
    record Test(
            List<String> packages,
            List<String> arguments,
            Optional<List<String>> vet,
            Optional<Cover> cover,
            boolean json) {}

    /** With no {@code packages}, each package's tests measure that package. */
    record Cover(String mode, List<String> packages, Optional<String> profile) {}

    private List<String> tags = List.of();
    private boolean discardsOutput;

    GoFlags() {}

    List<String> tags() {
        return tags;
    }

    /** Whether there was {@code -o /dev/null}. */
    boolean discardsOutput() {
        return discardsOutput;
    }

    /** Takes the flags at the head of {@code words}. */
    void takeBuildFlags(Deque<String> words) {
        while (!words.isEmpty() && words.getFirst().startsWith("-")) {
            String word = words.pop();
            if (!takeBuildFlag(word, words)) {
                throw new IllegalArgumentException(
                        "go: the flag " + Excerpts.line(word) + " is not supported here; see 'go help'");
            }
        }
    }

    /** As in Go, a flag that is not known belongs to the tests, and no package can follow it. */
    Test test(Deque<String> words) {
        List<String> packages = new ArrayList<>();
        List<String> arguments = new ArrayList<>(List.of(PANIC_ON_EXIT, "-test.timeout=10m"));
        Map<String, String> given = new HashMap<>();
        boolean ownFlags = false;
        while (!words.isEmpty()) {
            String word = words.pop();
            String name = nameOf(word).replaceFirst("^test\\.", "");
            if (!word.startsWith("-")) {
                (ownFlags ? arguments : packages).add(word);
            } else if (name.equals("args")) {
                arguments.addAll(words);
                words.clear();
            } else if (name.matches("cover|json")) {
                given.put(name, word.contains("=") ? valueOf(word, words) : "true");
            } else if (name.matches("cover(mode|pkg|profile)|vet")) {
                given.put(name, valueOf(word, words));
                given.putAll(name.equals("vet") ? Map.of() : Map.of("cover", "true"));
            } else if (TEST_SETTINGS.contains(name) || (TEST_SWITCHES.contains(name) && word.contains("="))) {
                arguments.add("-test." + name + "=" + valueOf(word, words));
            } else if (TEST_SWITCHES.contains(name)) {
                arguments.add("-test." + name);
            } else if (!takeBuildFlag(word, words)) {
                arguments.add(word);
                ownFlags = true;
            }
        }
        boolean json = isOn("json", given);
        if (json) {
            arguments.removeIf(word -> word.matches("-test\\.v(=.*)?"));
            arguments.add(0, TestEvents.FLAG);
        }
        return new Test(packages, arguments, checks(given.getOrDefault("vet", "")), cover(given), json);
    }

    private static Optional<List<String>> checks(String value) {
        if (!value.matches("[a-z,]*")) {
            throw new IllegalArgumentException("go: -vet takes off, all, or names of checks with commas between them");
        }
        return switch (value) {
            case "off" -> Optional.empty();
            case "all" -> Optional.of(List.of());
            default -> Optional.of(value.isEmpty() ? TEST_CHECKS : items(value));
        };
    }

    private static Optional<Cover> cover(Map<String, String> given) {
        String mode = given.getOrDefault("covermode", COVER_MODES.get(0));
        if (!COVER_MODES.contains(mode)) {
            throw new IllegalArgumentException("go: -covermode takes set, count or atomic");
        }
        Optional<String> profile =
                Optional.ofNullable(given.get("coverprofile")).filter(path -> !path.isEmpty());
        return Optional.of(new Cover(mode, items(given.getOrDefault("coverpkg", "")), profile))
                .filter(cover -> isOn("cover", given));
    }

    private static boolean isOn(String name, Map<String, String> given) {
        String value = given.getOrDefault(name, "false");
        if (!value.matches("(?i)[01tf]|true|false")) {
            throw new IllegalArgumentException("go: -" + name + " takes no value but true or false");
        }
        return value.matches("(?i)[1t]|true");
    }

    private static List<String> items(String list) {
        return Stream.of(list.split("[,\\s]", -1))
                .filter(item -> !item.isEmpty())
                .toList();
    }

    /** Returns false for a flag that is not known. */
    private boolean takeBuildFlag(String word, Deque<String> words) {
        String name = nameOf(word);
        if (IGNORED_SETTINGS.contains(name)) {
            valueOf(word, words);
            return true;
        } else if (name.equals("tags")) {
            tags = items(valueOf(word, words));
            return true;
        } else if (name.equals("o") && valueOf(word, words).equals("/dev/null")) {
            discardsOutput = true;
            return true;
        } else if (IGNORED_SWITCHES.contains(name)) {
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
