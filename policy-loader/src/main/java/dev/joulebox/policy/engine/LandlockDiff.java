package dev.joulebox.policy.engine;

import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.LandlockRight.Kind;
import dev.joulebox.policy.engine.Change.Direction;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compares two Landlock domains by what they allow, however they are layered. What is allowed changes only at a path or
 * port that some rule names, so those, the root and one other port decide it. Paths are compared by name.
 */
final class LandlockDiff {
    private final Domain before;
    private final Domain after;
    private final List<Change> changes = new ArrayList<>();

    /** The layers, with each one's grants by path. */
    private record Domain(List<Landlock.Layer> layers, List<Map<String, Set<LandlockRight>>> grants) {
        static Domain of(List<Landlock.Layer> layers) {
            List<Map<String, Set<LandlockRight>>> grants = new ArrayList<>();
            for (Landlock.Layer layer : layers) {
                Map<String, Set<LandlockRight>> byPath = new HashMap<>();
                layer.paths()
                        .forEach(rule -> byPath.computeIfAbsent(key(rule.path()), path -> new TreeSet<>())
                                .addAll(rule.access()));
                grants.add(byPath);
            }
            return new Domain(layers, grants);
        }

        Set<LandlockRight> allowedOn(String path) {
            Set<LandlockRight> allowed = all(Kind.FS);
            boolean files = layers.stream()
                    .anyMatch(layer ->
                            !LandlockRight.kind(layer.handled(), Kind.FS).isEmpty());
            for (int i = 0; i < layers.size(); i++) {
                // Once any layer handles a file right, every layer denies REFER unless it grants it.
                Set<LandlockRight> denied = new TreeSet<>(files ? Set.of(LandlockRight.REFER) : Set.of());
                denied.addAll(layers.get(i).handled());
                for (String at = path; !at.isEmpty(); at = parent(at)) {
                    denied.removeAll(grants.get(i).getOrDefault(at, Set.of()));
                }
                allowed.removeAll(denied);
            }
            return allowed;
        }

        Set<LandlockRight> allowed(Kind kind, int port) {
            Set<LandlockRight> allowed = all(kind);
            for (Landlock.Layer layer : layers) {
                Set<LandlockRight> denied = new TreeSet<>(layer.handled());
                layer.ports().stream()
                        .filter(rule -> rule.port() == port)
                        .forEach(rule -> denied.removeAll(rule.access()));
                allowed.removeAll(denied);
            }
            return allowed;
        }
    }

    private LandlockDiff(List<Landlock.Layer> before, List<Landlock.Layer> after) {
        this.before = Domain.of(before);
        this.after = Domain.of(after);
    }

    static List<Change> of(List<Landlock.Layer> before, List<Landlock.Layer> after) {
        return before.equals(after) ? List.of() : new LandlockDiff(before, after).compare();
    }

    static int portWithNoRule(List<Landlock.Layer> layers) {
        Set<Integer> named = ports(layers);
        return IntStream.rangeClosed(1, 65535)
                .filter(port -> !named.contains(port))
                .findFirst()
                .orElse(0);
    }

    private static Set<Integer> ports(List<Landlock.Layer> layers) {
        return layers.stream()
                .flatMap(layer -> layer.ports().stream())
                .map(Landlock.PortRule::port)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private List<Change> compare() {
        SortedSet<String> paths = new TreeSet<>(Set.of("/"));
        Stream.concat(before.grants().stream(), after.grants().stream())
                .forEach(grants -> paths.addAll(grants.keySet()));
        for (String path : paths) {
            Set<LandlockRight> was = before.allowedOn(path);
            Set<LandlockRight> is = after.allowedOn(path);
            if (!path.equals("/")) {
                // What differs in the same way on the parent is reported there.
                Set<LandlockRight> gainedAbove = minus(after.allowedOn(parent(path)), before.allowedOn(parent(path)));
                Set<LandlockRight> lostAbove = minus(before.allowedOn(parent(path)), after.allowedOn(parent(path)));
                report(minus(minus(is, was), gainedAbove), minus(minus(was, is), lostAbove), " beneath " + path);
            } else {
                report(minus(is, was), minus(was, is), " beneath /");
            }
        }
        List<Landlock.Layer> both =
                Stream.concat(before.layers().stream(), after.layers().stream()).toList();
        ports(both).forEach(port -> report(Kind.NET, port, " on port " + port));
        int other = portWithNoRule(both);
        report(Kind.NET, other, " on the ports that no rule names, such as " + other);
        report(Kind.SCOPE, -1, " beyond the domain");
        return changes;
    }

    private void report(Kind kind, int port, String where) {
        Set<LandlockRight> was = before.allowed(kind, port);
        Set<LandlockRight> is = after.allowed(kind, port);
        report(minus(is, was), minus(was, is), where);
    }

    private void report(Set<LandlockRight> gained, Set<LandlockRight> lost, String where) {
        if (!gained.isEmpty()) {
            changes.add(new Change("landlock", Direction.WIDER, "gains " + PolicyDiff.list(gained) + where));
        }
        if (!lost.isEmpty()) {
            changes.add(new Change("landlock", Direction.NARROWER, "loses " + PolicyDiff.list(lost) + where));
        }
    }

    private static Set<LandlockRight> all(Kind kind) {
        return EnumSet.copyOf(LandlockRight.ofAbi(Landlock.LATEST_ABI, kind));
    }

    private static Set<LandlockRight> minus(Set<LandlockRight> a, Set<LandlockRight> b) {
        Set<LandlockRight> rest = new TreeSet<>(a);
        rest.removeAll(b);
        return rest;
    }

    private static String key(String path) {
        return Paths.isPlain(path) ? Paths.normal(path) : path.isEmpty() ? "." : path;
    }

    /** Of a path that is not plain, only the root is known to be an ancestor. The root's parent is empty. */
    private static String parent(String path) {
        if (path.equals("/")) {
            return "";
        }
        return Paths.isPlain(path) ? path.substring(0, Math.max(1, path.lastIndexOf('/'))) : "/";
    }
}
