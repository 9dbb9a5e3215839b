package dev.joulebox.policy.engine;

import dev.joulebox.policy.Mount;
import dev.joulebox.policy.engine.Change.Direction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Compares two file trees, mount point by mount point. A host path belongs to one run, and is not compared. */
final class MountDiff {
    private MountDiff() {}

    static List<Change> of(List<Mount> from, List<Mount> to) {
        Map<String, Mount> before = visible(from);
        Map<String, Mount> after = visible(to);
        SortedSet<String> targets = new TreeSet<>(before.keySet());
        targets.addAll(after.keySet());
        List<Change> changes = new ArrayList<>();
        for (String target : targets) {
            Mount was = before.get(target);
            Mount is = after.get(target);
            if (was != null && is != null && what(was).equals(what(is))) {
                compare(target, was, is, changes);
                continue;
            }
            String description = target + ": " + (was == null ? "no mount" : what(was)) + " -> "
                    + (is == null ? "no mount" : what(is));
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

    private static void compare(String target, Mount was, Mount is, List<Change> changes) {
        for (Mount.Flag flag : Mount.Flag.values()) {
            boolean had = was.flags().contains(flag);
            if (had != is.flags().contains(flag)) {
                changes.add(change(Direction.widerIf(had), target + " is " + (had ? "no longer " : "now ") + flag));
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

    private static boolean holdsFiles(Map<String, Mount> mounts, String target) {
        Optional<Mount> above = mounts.entrySet().stream()
                .filter(entry -> Paths.contains(entry.getKey(), target))
                .max(Comparator.comparingInt(entry -> entry.getKey().length()))
                .map(Map.Entry::getValue);
        return above.map(mount -> !new FileTree.Place(mount, "", Optional.empty()).isEmpty())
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
