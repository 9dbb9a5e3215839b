package dev.joulebox.policy.engine;

import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.engine.FileTree.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Whether mounts and Landlock let a path be accessed. The kernel's code does not care what a file is called, so the path
 * only tells its kind: a device, a file of proc, one of sysfs or what is mounted beneath it, or else any file at all.
 * That takes in every misspelling, link and other mount point.
 */
final class PathQuestion {
    private static final Set<String> UNDER_PROC = Set.of("proc", "binfmt_misc", "nfsd", "rpc_pipefs", "xenfs");
    private static final Set<String> UNDER_SYS = Set.of("""
            sysfs cgroup cgroup2 cpuset debugfs tracefs securityfs configfs bpf selinuxfs smackfs efivarfs fusectl pstore \
            resctrl""".split(" ", -1));

    /** A process's folder also holds links to any file, so only its entries that are known count as files of proc. */
    private static final Pattern OF_A_PROCESS = Pattern.compile(
            "(?s)/proc/(self|thread-self|\\d+|[^/]*[*?\\[][^/]*)(/.*)?|.*/(root|cwd|exe|fd|map_files)(/.*)?");

    private static final Pattern KNOWN_ENTRY = Pattern.compile(
            "(?s)/proc/[^/]+(/task/[^/]+)?/(attr|autogroup|auxv|cgroup"
                    + "|clear_refs|cmdline|comm|coredump_filter|environ|fdinfo|[gu]id_map|io|limits|loginuid|maps|mem|mountinfo|mounts"
                    + "|net|ns|numa_maps|oom_\\w+|pagemap|sched|setgroups|smaps\\w*|stack|stat\\w*|syscall|time\\w+|wchan)(/.*)?");

    private final FileTree tree;
    private final Optional<List<Landlock.Layer>> layers;
    private final String path;
    private final PathAccess access;

    PathQuestion(FileTree tree, Optional<List<Landlock.Layer>> layers, String path, PathAccess access) {
        this.tree = tree;
        this.layers = layers;
        this.path = path;
        this.access = access;
    }

    Answer answer() {
        // Neither Landlock nor a read-only mount keeps a device from being opened for ioctl.
        if (access.opens() && path.startsWith("/dev/") && !path.matches("(?s)/dev/(shm|mqueue|hugepages)(/.*)?")) {
            Answer device = tree.device(path);
            if (device.isPossible() || Devices.isKnown(path)) {
                return device;
            }
        }
        if (Paths.contains("/sys", path)) {
            return on("file of sysfs", place -> place.mayBeOf(UNDER_SYS));
        }
        if (Paths.contains("/proc", path)
                && (!OF_A_PROCESS.matcher(path).matches()
                        || KNOWN_ENTRY.matcher(path).matches())) {
            return on("file of proc", place -> place.mayBeOf(UNDER_PROC));
        }
        return on("file", place -> !place.isEmpty() || path.equals("/"));
    }

    private Answer on(String kind, Predicate<Place> mayHoldIt) {
        List<Place> holding = tree.places().stream().filter(mayHoldIt).toList();
        if (holding.isEmpty()) {
            return new Answer.Excluded(
                    Answer.Layer.MOUNTS, "all mounts", "no mount holds a " + kind + tree.whyNoBind());
        }
        List<Place> open = holding.stream().filter(this::permits).toList();
        if (open.isEmpty()) {
            return new Answer.Excluded(
                    Answer.Layer.MOUNTS,
                    "all mounts",
                    "every mount that may hold a " + kind + " is "
                            + access.forbiddenBy().orElseThrow());
        }
        for (List<LandlockRight> alternatives : access.rights()) {
            if (alternatives.stream().allMatch(right -> denyingLayer(right, open) >= 0)) {
                LandlockRight right = alternatives.get(0);
                String rule = "layer " + denyingLayer(right, open);
                return new Answer.Excluded(
                        Answer.Layer.LANDLOCK,
                        rule,
                        "Landlock " + rule + " handles " + right + ", and grants it on no " + kind);
            }
        }
        Place place = open.stream().filter(this::flagsPermit).findFirst().orElse(open.get(0));
        List<String> unknowns = new ArrayList<>(place.unknown().stream().toList());
        if (layers.isEmpty() && !access.rights().isEmpty()) {
            unknowns.add("the Landlock domain");
        }
        return new Answer.Possible(
                path + " stands for any " + kind + ", and nothing forbids " + access + " access through "
                        + (place.name().startsWith("mount") ? "the " : "") + place.name(),
                Optional.empty(),
                unknowns,
                false);
    }

    /** A device may be written to on a read-only mount. */
    private boolean permits(Place place) {
        return flagsPermit(place) || (access.opens() && place.mayHoldDevices());
    }

    private boolean flagsPermit(Place place) {
        return access.forbiddenBy().filter(place.mount().flags()::contains).isEmpty();
    }

    /** The first layer that handles the right and has no rule that may grant it in one of the places; or -1. */
    private int denyingLayer(LandlockRight right, List<Place> places) {
        List<Landlock.Layer> domain = layers.orElse(List.of());
        for (int i = 0; i < domain.size(); i++) {
            Landlock.Layer layer = domain.get(i);
            if (layer.handled().contains(right)
                    && layer.paths().stream()
                            .noneMatch(rule -> rule.access().contains(right) && mayCover(rule.path(), places))) {
                return i;
            }
        }
        return -1;
    }

    /** A rule is on an inode. Its path may pass a link, and a bind may show that inode in another place. */
    private boolean mayCover(String granted, List<Place> places) {
        if (!Paths.isPlain(granted)
                || tree.passesLink(granted)
                || places.stream().anyMatch(place -> place.mount().bindsFiles())) {
            return true;
        }
        for (Place holder : tree.holding(granted)) {
            Mount mount = holder.mount();
            if (places.contains(holder)
                    || mount.bindsFiles()
                    || (!holder.isEmpty() && !Paths.contains(granted, mount.target()))) {
                return true;
            }
        }
        return places.stream()
                .anyMatch(place -> Paths.contains(granted, place.mount().target()));
    }
}
