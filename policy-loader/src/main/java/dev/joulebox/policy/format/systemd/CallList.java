package dev.joulebox.policy.format.systemd;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.Multiplexed;
import dev.joulebox.policy.format.seccomp.NumberTable;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What {@code SystemCallFilter=} comes to, after {@code config_parse_syscall_filter} and {@code apply_syscall_filter}.
 *
 * @param named by call, and by {@link #key} for a call that i386 makes through {@code socketcall} or {@code ipc}
 */
record CallList(Action otherwise, Map<String, Action> named) {
    static final String KEY = "SystemCallFilter";
    static final CallList NONE = new CallList(Action.ALLOW, Map.of());

    private static final Map<String, Integer> ERRNO = NumberTable.load("errno.txt");
    private static final int MAX_ERRNO = 4095;

    static CallList of(UnitSettings settings) {
        SystemdRelease release = settings.release;
        Action refusal = refusal(settings);
        List<UnitLine> lines = settings.sinceReset(KEY);
        if (lines.isEmpty()) {
            return NONE;
        }
        // The first line fixes the kind of list. A line of the other kind then takes calls off it.
        boolean allowList = !lines.get(0).inverted();
        Map<String, Action> named = new HashMap<>();
        if (allowList) {
            CallGroups.calls("@default", release).forEach(call -> named.put(call, Action.ALLOW));
        }
        for (UnitLine line : lines) {
            for (String word : settings.words(line, false)) {
                apply(settings, line, word, allowList, refusal, named);
            }
        }
        if (release.since(SystemdRelease.V257)) {
            // The executor reports to the manager just before exec, and so lets write through.
            named.put("write", Action.ALLOW);
        }
        if (!release.since(SystemdRelease.V254)) {
            // The libseccomp of 252's time cannot name it. No verdict turns on that: its native entry skips every
            // filter.
            named.remove("uretprobe");
        }
        Action otherwise = allowList ? refusal : Action.ALLOW;
        // libseccomp copies a call's rule to its multiplexer, unless that has a rule of its own.
        for (Multiplexed call : Multiplexed.ALL) {
            named.put(key(call), named.getOrDefault(call.multiplexer(), named.getOrDefault(call.syscall(), otherwise)));
        }
        return new CallList(otherwise, named);
    }

    // word = (call | "@" group) [":" (errno | "kill")]
    private static void apply(
            UnitSettings settings,
            UnitLine line,
            String word,
            boolean allowList,
            Action refusal,
            Map<String, Action> named) {
        SystemdRelease release = settings.release;
        String[] parts = word.split(":", 2);
        Set<String> calls = CallGroups.calls(parts[0], release);
        Optional<Action> own = parts.length == 1 ? Optional.empty() : action(parts[1], release);
        if (calls.isEmpty()) {
            settings.ignoreWord(line, word, word.startsWith("@") ? "group" : "system call");
        } else if (parts.length > 1 && own.isEmpty()) {
            settings.ignoreWord(line, word, "error number");
        } else if (own.isPresent() && !line.inverted() && release.since(SystemdRelease.V252)) {
            settings.ignore(line, Text.quote(word) + ", since a call that is allowed takes no error number");
        } else if (allowList && !line.inverted()) {
            calls.forEach(call -> named.put(call, Action.ALLOW));
        } else if (line.inverted() && (!allowList || (own.isPresent() && release.since(SystemdRelease.V252)))) {
            calls.stream()
                    .filter(call -> allowList || CallGroups.resolves(call, release))
                    .forEach(call -> named.put(call, own.orElse(refusal)));
        } else {
            calls.forEach(named::remove);
        }
    }

    /** What a refused call gets, by {@code SystemCallErrorNumber=}. */
    static Action refusal(UnitSettings settings) {
        return settings.last(
                        "SystemCallErrorNumber",
                        value -> value.isEmpty()
                                ? Optional.of(Action.KILL_PROCESS)
                                : action(value, settings.release).filter(action -> !action.equals(Action.errno(0))))
                .orElse(Action.KILL_PROCESS);
    }

    private static Optional<Action> action(String word, SystemdRelease release) {
        if (word.equals("kill") && release.since(SystemdRelease.V247)) {
            return Optional.of(Action.KILL_PROCESS);
        }
        return Optional.ofNullable(ERRNO.get(word.toUpperCase(Locale.ROOT)))
                .or(() -> UnitSettings.number(word, MAX_ERRNO))
                .map(Action::errno);
    }

    private static String key(Multiplexed call) {
        return call.multiplexer() + ":" + call.syscall();
    }

    boolean allows(String call) {
        return action(call).mayRun();
    }

    private Action action(String call) {
        return named.getOrDefault(call, otherwise);
    }

    /** For every call the weaker action, and on a tie the other's. */
    CallList orWeaker(CallList other) {
        Map<String, Action> both = new HashMap<>();
        Stream.concat(named.keySet().stream(), other.named.keySet().stream())
                .forEach(call -> both.put(call, weaker(action(call), other.action(call))));
        return new CallList(weaker(otherwise, other.otherwise), both);
    }

    private static Action weaker(Action a, Action b) {
        return a.rank() > b.rank() ? a : b;
    }

    boolean refusesNothing() {
        return otherwise.mayRun() && named.values().stream().allMatch(Action::mayRun);
    }

    /** It leaves the other ABIs to {@code SystemCallArchitectures=}. */
    FilterBuilder filter(List<Abi> abis) {
        FilterBuilder builder = FilterBuilder.withDefault(otherwise).otherAbis(Action.ALLOW);
        for (Abi abi : abis) {
            builder.abi(abi);
            for (Multiplexed call : abi == Abi.I386 ? Multiplexed.ALL : List.<Multiplexed>of()) {
                if (!action(key(call)).equals(action(call.multiplexer()))) {
                    builder.rule(abi, call.multiplexer(), action(key(call)), Condition.intEquals(0, call.selector()));
                }
            }
            new TreeMap<>(named)
                    .forEach((call, action) -> CallGroups.number(abi, call)
                            .filter(number -> !action.equals(otherwise))
                            .ifPresent(number -> builder.rule(abi, number, action, List.of())));
        }
        return builder;
    }
}
