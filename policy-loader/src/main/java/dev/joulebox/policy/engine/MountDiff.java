package dev.joulebox.policy.engine;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.engine.Change.Direction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Compares two file trees, mount point by mount point. A host path belongs to one run, and is not compared. */
final class MountDiff {
    private MountDiff() {}

    static List<Change> of(Bundle from, Bundle to) {
        Map<String, Mount> before = visible(from.mounts().orElseThrow());
        Map<String, Mount> after = visible(to.mounts().orElseThrow());
        if (from.isLive() != to.isLive()) {
            List<Change> changes = new ArrayList<>(beyond(after, before, Direction.WIDER));
            changes.addAll(beyond(before, after, Direction.NARROWER));
            return changes;
        }
        boolean mayLoseNodev = opensNoMore(to, from);
        SortedSet<String> targets = new TreeSet<>(before.keySet());
        targets.addAll(after.keySet());
        List<Change> changes = new ArrayList<>();
        for (String target : targets) {
            Mount was = before.get(target);
            Mount is = after.get(target);
            if (was != null && is != null && what(was).equals(what(is))) {
                compare(target, was, is, mayLoseNodev, changes);
                continue;
            }
            String description = target + ": " + (was == null ? "no mount" : what(was)) + " -> "
                    + (is == null ? "no mount" : what(is));
            // A part of /proc that is mounted again only gets other flags.
            Optional<Mount> over = above(was == null ? before : after, target);
            Mount only = was == null ? is : is == null ? was : null;
            if (only != null
                    && only.type().equals("proc")
                    && over.filter(mount -> what(mount).equals(what(only))).isPresent()) {
                compare(target, was == null ? over.get() : was, is == null ? over.get() : is, mayLoseNodev, changes);
                continue;
            }
            // Where there is no mount, the files of the one above show through.
            boolean heldFiles = holdsFiles(before, target);
            boolean holdsFiles = holdsFiles(after, target);
            if (holdsFiles) {
                changes.add(change(Direction.WIDER, description));
            }
            if (heldFiles && (!holdsFiles || was != null)) {
                changes.add(change(Direction.NARROWER, description));
            }
            if (!heldFiles && !holdsFiles) {
                changes.add(change(Direction.CHANGED, description));
            }
        }
        return changes;
    }

    /** Whether a device cgroup keeps the one to devices that the other can open too, whatever its mounts hold. */
    private static boolean opensNoMore(Bundle one, Bundle other) {
        FileTree tree = new FileTree(other);
        return FileTree.enforcedDevices(one)
                .filter(devices ->
                        devices.stream().allMatch(path -> tree.device(path).isPossible()))
                .isPresent();
    }

    /**
     * The mounts of one tree that the other does not account for, where one is a live process's and the other a
     * policy's. The kernel names the filesystem behind each bind, and lists mounts that a runtime adds, so they cannot
     * be paired by name. A mount is accounted for by the one at or above its target, if that may hold the same with no
     * more flags. If only a mount elsewhere may, it leads to no more of the kernel, and is listed as changed.
     */
    private static List<Change> beyond(Map<String, Mount> tree, Map<String, Mount> other, Direction direction) {
        List<Change> changes = new ArrayList<>();
        List<Mount> kinds = other.values().stream()
                .map(mount -> new Mount(
                        "/",
                        mount.type(),
                        mount.device().flatMap(path -> mount.content()),
                        Optional.empty(),
                        mount.link(),
                        mount.flags(),
                        Optional.empty()))
                .distinct()
                .toList();
        tree.forEach((target, mount) -> {
            if (mount.link().isPresent()
                    || above(other, target).filter(over -> holds(over, mount)).isPresent()) {
                return;
            }
            boolean elsewhere = !other.containsKey(target) && kinds.stream().anyMatch(kind -> holds(kind, mount));
            String flags = mount.flags().isEmpty() ? "" : " (" + PolicyDiff.list(mount.flags()) + ")";
            changes.add(change(
                    elsewhere ? Direction.CHANGED : direction,
                    target + ": only the " + (direction == Direction.WIDER ? "second" : "first") + " has " + what(mount)
                            + flags));
        });
        return changes;
    }

    private static boolean holds(Mount general, Mount mount) {
        // Under cgroup v1, runtimes put the hierarchies in a tmpfs.
        if (general.type().equals("cgroup")
                && mount.type().equals(Mount.TMPFS)
                && general.target().equals(mount.target())) {
            return true;
        }
        boolean type = general.bindsFiles()
                ? new FileTree.Place(general, "", Optional.empty()).mayBind(mount.type())
                : FileTree.family(mount.device().isPresent() ? Mount.TMPFS : mount.type())
                        .equals(FileTree.family(general.device().isPresent() ? Mount.TMPFS : general.type()));
        type |= general.device().isPresent() && mount.type().equals("devpts");
        // One device node is no program, with noexec or without.
        return type
                && general.flags().stream()
                        .filter(flag -> flag != Mount.Flag.NOPSEUDO && flag != Mount.Flag.ORDINARY)
                        .filter(flag ->
                                flag != Mount.Flag.NOEXEC || general.device().isEmpty())
                        .allMatch(mount.flags()::contains);
    }

    private static void compare(String target, Mount was, Mount is, boolean mayLoseNodev, List<Change> changes) {
        for (Mount.Flag flag : Mount.Flag.values()) {
            boolean had = was.flags().contains(flag);
            if (had != is.flags().contains(flag)) {
                boolean moot = had && flag == Mount.Flag.NODEV && mayLoseNodev;
                changes.add(change(
                        moot ? Direction.CHANGED : Direction.widerIf(had),
                        target + " is " + (had ? "no longer " : "now ") + flag));
            }
        }
        if (!was.options().equals(is.options())) {
            changes.add(change(
                    Direction.UNDECIDED,
                    target + ": options " + was.options().orElse("none") + " -> "
                            + is.options().orElse("none")));
        }
    }

    private static Map<String, Mount> visible(List<Mount> mounts) {
        TreeMap<String, Mount> visible = new TreeMap<>();
        for (Mount mount : mounts) {
            String target = Paths.normal(mount.target());
            String inside = target.equals("/") ? "/" : target + "/";
            visible.subMap(inside, inside + Character.MAX_VALUE).clear();
            visible.put(target, mount);
        }
        return visible;
    }

    /** The mount in which a path lies. */
    private static Optional<Mount> above(Map<String, Mount> mounts, String target) {
        for (int end = target.length(); end >= 0; end = target.lastIndexOf('/', end - 1)) {
            Mount mount = mounts.get(target.substring(0, Math.max(1, end)));
            if (mount != null) {
                return Optional.of(mount);
            }
        }
        return Optional.empty();
    }

    private static boolean holdsFiles(Map<String, Mount> mounts, String target) {
        return above(mounts, target)
                .map(mount -> !new FileTree.Place(mount, "", Optional.empty()).isEmpty())
                .orElse(true);
    }

    private static String what(Mount mount) {
        return mount.type()
                + mount.content().map(name -> " of " + name).orElse("")
                + mount.link().map(link -> " to " + link).orElse("");
    }

    private static Change change(Direction direction, String description) {
        return new Change("mounts", direction, description);
    }
}
