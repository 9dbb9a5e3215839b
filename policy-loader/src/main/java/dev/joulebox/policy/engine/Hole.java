package dev.joulebox.policy.engine;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.Mount;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** A classic way in which a policy allows more than its author is likely to think. */
public record Hole(Kind kind, String description) {
    /** It prints in lower case, with hyphens. */
    public enum Kind {
        NO_ARCHITECTURE_CHECK,
        COMPAT_ABI,
        MULTIPLEXER,
        IO_URING,
        INT_ARGUMENT,
        WRITABLE_AND_EXECUTABLE,
        LANDLOCK_TCP,
        LANDLOCK_TRUNCATE,
        LANDLOCK_DEEPER_RULE;

        @Override
        public String toString() {
            return Text.word(this);
        }
    }

    public static List<Hole> in(EffectivePolicy policy) {
        List<Hole> holes = new ArrayList<>(SeccompHoles.find(policy));
        for (Mount mount : policy.bundle().mounts().orElse(List.of())) {
            if (FileTree.holdsOrdinaryFiles(mount)
                    && !mount.flags().contains(Mount.Flag.RO)
                    && !mount.flags().contains(Mount.Flag.NOEXEC)) {
                holes.add(new Hole(
                        Kind.WRITABLE_AND_EXECUTABLE, "mount " + mount.target() + " is writable and not noexec"));
            }
        }
        List<Landlock.Layer> layers = policy.layers().orElse(List.of());
        for (LandlockRight right : List.of(LandlockRight.BIND_TCP, LandlockRight.CONNECT_TCP)) {
            int port = LandlockDiff.portWithNoRule(layers);
            if (!policy.landlockPort(right, port).isPossible()
                    && policy.port(right, port) instanceof Answer.Possible route) {
                holes.add(new Hole(Kind.LANDLOCK_TCP, right + " can be got round: " + route.reason()));
            }
        }
        if (handles(layers, LandlockRight.WRITE_FILE) && !handles(layers, LandlockRight.TRUNCATE)) {
            holes.add(new Hole(
                    Kind.LANDLOCK_TRUNCATE,
                    "Landlock handles write_file but not truncate, so a file that cannot be written can be emptied"));
        }
        for (Landlock.Layer layer : layers) {
            Map<String, List<Landlock.PathRule>> byPath = layer.paths().stream()
                    .filter(rule -> Paths.isPlain(rule.path()))
                    .collect(Collectors.groupingBy(
                            rule -> Paths.normal(rule.path()), TreeMap::new, Collectors.toList()));
            byPath.forEach((path, rules) -> rules.forEach(rule -> deeperRule(byPath, path, rule, holes)));
        }
        return holes.stream().distinct().toList();
    }

    private static boolean handles(List<Landlock.Layer> layers, LandlockRight right) {
        return layers.stream().anyMatch(layer -> layer.handled().contains(right));
    }

    /** A rule that adds nothing to its ancestors' grants and lists less than they do was meant to take something away. */
    private static void deeperRule(
            Map<String, List<Landlock.PathRule>> byPath, String path, Landlock.PathRule rule, List<Hole> holes) {
        Set<LandlockRight> inherited = new TreeSet<>();
        for (int end = path.length(); end >= 0; end = path.lastIndexOf('/', end - 1)) {
            byPath.getOrDefault(path.substring(0, Math.max(1, end)), List.of()).stream()
                    .filter(above -> !above.equals(rule))
                    .forEach(above -> inherited.addAll(above.access()));
        }
        if (inherited.containsAll(rule.access()) && inherited.removeAll(rule.access()) && !inherited.isEmpty()) {
            holes.add(new Hole(
                    Kind.LANDLOCK_DEEPER_RULE,
                    "a deeper Landlock rule cannot subtract: its layer still grants " + inherited + " on "
                            + rule.path()));
        }
    }
}
