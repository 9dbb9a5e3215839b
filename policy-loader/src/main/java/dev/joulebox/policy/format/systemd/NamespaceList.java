package dev.joulebox.policy.format.systemd;

import dev.joulebox.plumbing.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What {@code RestrictNamespaces=} comes to, after {@code config_parse_restrict_namespaces}.
 *
 * @param refused the flags of {@code clone}; none if the setting installs no filter
 * @param all whether it leaves no kind, so that {@code setns} is refused whatever its arguments
 */
record NamespaceList(List<Integer> refused, boolean all) {
    private static final int TIME = 0x80;
    private static final Map<String, Integer> FLAGS = Map.of(
            "time", TIME,
            "mnt", 0x20000,
            "cgroup", 0x2000000,
            "uts", 0x4000000,
            "ipc", 0x8000000,
            "user", 0x10000000,
            "pid", 0x20000000,
            "net", 0x40000000);
    private static final int EVERY = FLAGS.values().stream().reduce(0, (a, b) -> a | b);

    static NamespaceList of(UnitSettings settings) {
        // 252 to 257 know the time namespace, but leave it out of "all": a list that does not name it refuses it.
        int known = settings.release.since(SystemdRelease.V252) ? EVERY : EVERY & ~TIME;
        int all = settings.release.since(SystemdRelease.V262) ? EVERY : EVERY & ~TIME;
        Optional<Integer> kept = Optional.empty();
        for (UnitLine line : settings.sinceReset("RestrictNamespaces")) {
            Optional<Boolean> flag = UnitSettings.bool(line.value());
            UnitWords words = UnitWords.of(line.list(), false);
            if (flag.isPresent()) {
                kept = Optional.of(flag.get() ? 0 : all);
            } else if (words.broken()
                    || words.texts().stream().anyMatch(word -> (FLAGS.getOrDefault(word, 0) & known) == 0)) {
                settings.ignore(line, "all of " + Text.quote(line.toString()) + ", since a word of it is no namespace");
            } else {
                int named = words.texts().stream()
                        .mapToInt(word -> FLAGS.getOrDefault(word, 0))
                        .reduce(0, (a, b) -> a | b);
                kept = Optional.of(line.inverted() ? kept.orElse(all) & ~named : kept.orElse(0) | named);
            }
        }
        int mask = kept.orElse(all);
        return new NamespaceList(
                FLAGS.values().stream()
                        .filter(flag -> (mask & all) != all && (flag & known & ~mask) != 0)
                        .sorted()
                        .toList(),
                (mask & all) == 0);
    }
}
