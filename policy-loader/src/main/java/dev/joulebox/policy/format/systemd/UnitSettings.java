package dev.joulebox.policy.format.systemd;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.format.Origin;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The {@code [Service]} section as one release sees it. It notes what that release would warn of and ignore. */
final class UnitSettings {
    /** The first of our releases that knows a setting, unless they all do. */
    private static final Map<String, SystemdRelease> SINCE = Map.of(
            "ProtectClock", SystemdRelease.V247,
            "ProtectHostname", SystemdRelease.V247,
            "ProtectKernelLogs", SystemdRelease.V247,
            "RestrictSUIDSGID", SystemdRelease.V247,
            "SystemCallLog", SystemdRelease.V247,
            "PrivateIPC", SystemdRelease.V252,
            "PrivatePIDs", SystemdRelease.V257);

    private static final Pattern YES = Pattern.compile("(?i)1|yes|y|true|t|on");
    private static final Pattern NO = Pattern.compile("(?i)0|no|n|false|f|off");

    /** @param what follows "systemd ignores" */
    record Ignored(Origin.Place place, String what) {}

    final SystemdRelease release;
    final ServiceUnit unit;
    final Set<Ignored> ignored = new LinkedHashSet<>();
    private final Map<String, List<UnitLine>> byKey;

    UnitSettings(ServiceUnit unit, SystemdRelease release) {
        this.unit = unit;
        this.release = release;
        this.byKey = unit.files()
                .lines(release)
                .filter(line -> line.isIn(UnitLine.SERVICE))
                .filter(line -> release.since(SINCE.getOrDefault(line.key(), SystemdRelease.V239)))
                .collect(Collectors.groupingBy(UnitLine::key));
    }

    List<UnitLine> each(String key) {
        return byKey.getOrDefault(key, List.of());
    }

    /** The lines after the last empty assignment. */
    List<UnitLine> sinceReset(String key) {
        List<UnitLine> lines = each(key);
        int from = lines.size();
        while (from > 0 && !lines.get(from - 1).value().isEmpty()) {
            from--;
        }
        return lines.subList(from, lines.size());
    }

    /** Whether one of these settings, each of which an empty assignment resets, has a value. */
    boolean has(String... keys) {
        return List.of(keys).stream().anyMatch(key -> !sinceReset(key).isEmpty());
    }

    /** The last value that parses. */
    <T> Optional<T> last(String key, Function<String, Optional<T>> parser) {
        Optional<T> result = Optional.empty();
        for (UnitLine line : each(key)) {
            Optional<T> value = parser.apply(line.value());
            if (value.isEmpty()) {
                ignore(line, Text.quote(line.toString()) + ", whose value it cannot parse");
            } else {
                result = value;
            }
        }
        return result;
    }

    /** An empty value is no boolean, so it resets nothing. */
    boolean flag(String key) {
        return last(key, UnitSettings::bool).orElse(false);
    }

    /** A boolean that, from some release on, also takes words that count as true. */
    boolean flag(String key, SystemdRelease since, String words) {
        return last(key, value -> release.since(since) && value.matches(words) ? Optional.of(true) : bool(value))
                .orElse(false);
    }

    /** A list's words, up to one that is broken. */
    List<String> words(UnitLine line, boolean quotes) {
        UnitWords words = UnitWords.of(line.list(), quotes);
        if (words.broken()) {
            ignore(
                    line,
                    "the last word of " + line.key() + "=, which ends inside quotes or in a backslash"
                            + " (to continue a line, nothing may follow the backslash)");
        }
        return words.whole();
    }

    void ignore(UnitLine line, String what) {
        ignored.add(new Ignored(line.place(), what));
    }

    /** @param kind follows "is no" */
    void ignoreWord(UnitLine line, String word, String kind) {
        ignore(
                line,
                Text.quote(word) + " in " + line.key() + "=, which is no " + kind + " that it knows"
                        + (word.contains("\u00a0") ? " (it holds a no-break space)" : ""));
    }

    static Optional<Boolean> bool(String value) {
        return YES.matcher(value).matches()
                ? Optional.of(true)
                : Optional.of(false).filter(any -> NO.matcher(value).matches());
    }

    /** As {@code safe_atoi} reads it, if it is from 0 to a limit. */
    static Optional<Integer> number(String value, int most) {
        if (value.matches("0[bB][01]{1,30}|0[oO][0-7]{1,9}")) {
            int radix = Character.toLowerCase(value.charAt(1)) == 'b' ? 2 : 8;
            return Optional.of(Integer.valueOf(value.substring(2), radix)).filter(number -> number <= most);
        }
        if (!value.matches("\\+?(0[xX]\\p{XDigit}{1,7}|0[0-7]{0,9}|[1-9]\\d{0,8})")) {
            return Optional.empty();
        }
        return Optional.of(Integer.decode(value)).filter(number -> number <= most);
    }
}
