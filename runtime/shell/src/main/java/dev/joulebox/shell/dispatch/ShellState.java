package dev.joulebox.shell.dispatch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.shell.policy.HomePaths;
import dev.joulebox.shell.support.Excerpts;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** What one command hands to the next. */
public record ShellState(String directory, Map<String, String> environment) {
    /** The kernel's MAX_ARG_STRLEN, and a quarter of what it takes for arguments and variables together. */
    private static final int MOST_WORD_BYTES = 128 << 10;

    private static final int MOST_BYTES = 512 << 10;

    /** Bash sets these anew, or they could keep every later command from running. */
    private static final Set<String> NOT_KEPT =
            Set.of("_", "PWD", "SHLVL", "SHELLOPTS", "BASHOPTS", "BASH_ENV", "POSIXLY_CORRECT", "POSIX_PEDANTIC");

    public static final ShellState INITIAL = new ShellState(
            HomePaths.HOME,
            Map.of(
                    "HOME", HomePaths.HOME,
                    "LANG", "C.UTF-8",
                    "PATH", "/usr/bin",
                    "SHELL", "/usr/bin/bash",
                    "TERM", "dumb",
                    "USER", "guest"));

    public ShellState {
        SortedMap<String, String> kept = new TreeMap<>(environment);
        kept.keySet().removeAll(NOT_KEPT);
        checkEnvironment(kept);
        checkWords("the directory", List.of(directory));
        environment = Collections.unmodifiableMap(kept);
    }

    public ShellState with(Map<String, String> variables) {
        Map<String, String> all = new HashMap<>(environment);
        all.putAll(variables);
        return new ShellState(directory, all);
    }

    /** Applies only what a command changed, so that commands which overlap do not undo each other's work. */
    public ShellState changed(ShellState before, ShellState after) {
        Map<String, String> all = new HashMap<>(environment);
        before.environment.keySet().stream()
                .filter(name -> !after.environment.containsKey(name))
                .forEach(all::remove);
        after.environment.forEach((name, value) -> {
            if (!value.equals(before.environment.get(name))) {
                all.put(name, value);
            }
        });
        return new ShellState(before.directory.equals(after.directory) ? directory : after.directory, all);
    }

    public static void checkEnvironment(Map<String, String> variables) {
        for (String name : variables.keySet()) {
            if (name.isEmpty() || name.contains("=")) {
                throw new IllegalArgumentException("'" + Excerpts.line(name) + "' cannot be the name of a variable");
            }
        }
        checkWords(
                "the variables",
                variables.entrySet().stream()
                        .map(each -> each.getKey() + "=" + each.getValue())
                        .toList());
    }

    public static void checkWords(String what, List<String> words) {
        long total = 0;
        for (String word : words) {
            int bytes = word.getBytes(UTF_8).length + 1;
            total += bytes + Long.BYTES;
            if (word.indexOf(0) >= 0 || bytes > MOST_WORD_BYTES || total > MOST_BYTES) {
                throw new IllegalArgumentException(what + " can hold no NUL, 128 KiB each, and 512 KiB in all");
            }
        }
    }
}
