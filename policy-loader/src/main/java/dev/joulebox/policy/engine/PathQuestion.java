package dev.joulebox.policy.engine;

import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.engine.FileTree.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Whether mounts and Landlock let a path be accessed. Both act on files, not on names. So a mount flag or a missing
 * grant excludes an access only if no link that may exist leads to a place where it is allowed.
 */
final class PathQuestion {
    private final FileTree tree;
    private final Optional<List<Landlock.Layer>> layers;
    private final String path;
    private final PathAccess access;
    private final List<Place> named;

    /** Whether the file may really lie somewhere other than where its name says. */
    private final boolean movable;

    private final List<String> unknowns = new ArrayList<>();

    PathQuestion(FileTree tree, Optional<List<Landlock.Layer>> layers, String path, PathAccess access) {
        this.tree = tree;
        this.layers = layers;
        this.path = path;
        this.access = access;
        this.named = tree.holding(path);
        this.movable = named.stream().anyMatch(Place::mayHoldLinks)
                || tree.passesLink(path)
                || path.matches("/proc/[^/]+/(.*/)?(root|cwd|exe|fd|map_files|\\*)(/.*)?")
                || !elsewhere().isEmpty();
    }

    Answer answer() {
        // Neither Landlock nor a read-only mount keeps a device from being opened for ioctl.
        if (access.opens()
                && path.startsWith("/dev/")
                && !Paths.contains("/dev/shm", path)
                && !Paths.contains("/dev/mqueue", path)) {
            Answer device = tree.device(path);
            if (device.isPossible() || !path.matches("/dev/(fd|stdin|stdout|stderr|hugepages|\\*)(/.*)?")) {
                return device;
            }
        }
        List<Place> candidates = new ArrayList<>(named);
        candidates.addAll(elsewhere());
        if (!tree.isScaffolding(path) && candidates.stream().allMatch(Place::isEmpty)) {
            return new Answer.Excluded(
                    Answer.Layer.MOUNTS,
                    named.get(0).name(),
                    path + " does not exist: the " + named.get(0).name() + " is empty and read-only");
        }
        Optional<Place> place = candidates.stream().filter(this::permits).findFirst();
        if (place.isEmpty() && movable) {
            place = tree.places().stream().filter(this::permits).findFirst();
            place.ifPresent(other -> unknowns.add("whether a link leads from " + path + " into the " + other.name()));
        }
        if (place.isEmpty()) {
            return new Answer.Excluded(
                    Answer.Layer.MOUNTS,
                    named.get(0).name(),
                    "every mount on which " + path + " could lie is "
                            + access.forbiddenBy().map(Mount.Flag::toString).orElse("empty"));
        }
        place.get().unknown().ifPresent(unknowns::add);
        for (List<LandlockRight> alternatives : access.rights()) {
            Optional<Answer> refusal = landlock(alternatives);
            if (refusal.isPresent()) {
                return refusal.get();
            }
        }
        return new Answer.Possible(
                "nothing forbids " + access + " access to " + path + " through "
                        + (place.get().name().startsWith("mount") ? "the " : "")
                        + place.get().name(),
                Optional.empty(),
                unknowns.stream().distinct().toList(),
                false);
    }

    /** A path under /proc or /sys names a kernel interface, which is the same wherever its filesystem appears. */
    private List<Place> elsewhere() {
        if (!Paths.mayContain("/proc", path) && !Paths.mayContain("/sys", path)) {
            return List.of();
        }
        boolean proc = Paths.mayContain("/proc", path);
        return tree.places().stream()
                .filter(place -> !named.contains(place))
                .filter(
                        place -> place.isOpaque()
                                || place.mount()
                                        .type()
                                        .matches(
                                                proc
                                                        ? "proc"
                                                        : "sysfs|cgroup2?|debugfs|tracefs|securityfs|configfs|bpf|selinuxfs|efivarfs|fusectl|pstore|resctrl"))
                .toList();
    }

    private boolean permits(Place place) {
        return (!place.isEmpty() || tree.isScaffolding(path))
                && access.forbiddenBy().filter(place.mount().flags()::contains).isEmpty();
    }

    /** The refusal, if Landlock denies every one of the rights. */
    private Optional<Answer> landlock(List<LandlockRight> alternatives) {
        if (layers.isEmpty()) {
            unknowns.add("the Landlock domain");
            return Optional.empty();
        }
        List<Landlock.Layer> domain = layers.get();
        if (alternatives.stream().anyMatch(right -> denyingLayer(domain, right, false) < 0)) {
            return Optional.empty();
        }
        if (alternatives.stream().anyMatch(right -> denyingLayer(domain, right, true) < 0)) {
            unknowns.add("whether a link or a mount puts " + path + " beneath a path where Landlock grants " + access);
            return Optional.empty();
        }
        LandlockRight right = alternatives.get(0);
        String rule = "layer " + denyingLayer(domain, right, true);
        return Optional.of(new Answer.Excluded(
                Answer.Layer.LANDLOCK,
                rule,
                "Landlock " + rule + " handles " + right + ", and no rule can grant it on " + path));
    }

    private int denyingLayer(List<Landlock.Layer> domain, LandlockRight right, boolean throughLinks) {
        for (int i = 0; i < domain.size(); i++) {
            Landlock.Layer layer = domain.get(i);
            if (layer.handled().contains(right)
                    && layer.paths().stream()
                            .filter(rule -> rule.access().contains(right))
                            .noneMatch(rule -> Paths.mayContain(rule.path(), path)
                                    || (throughLinks && mayBeAnAlias(rule.path())))) {
                return i;
            }
        }
        return -1;
    }

    /** Whether a rule on this path may cover the file, though their names differ. */
    private boolean mayBeAnAlias(String granted) {
        return movable
                || !Paths.isPlain(granted)
                || tree.passesLink(granted)
                || tree.holding(granted).stream()
                        .anyMatch(
                                place -> !Paths.contains(granted, place.mount().target()) && !place.isEmpty());
    }
}
