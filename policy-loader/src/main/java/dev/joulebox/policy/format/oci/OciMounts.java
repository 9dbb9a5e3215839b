package dev.joulebox.policy.format.oci;

import dev.joulebox.policy.Mount;
import dev.joulebox.policy.Mount.Flag;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.format.DeviceCgroup;
import dev.joulebox.policy.format.bundle.BundleFormat;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The file tree of a {@code config.json}: its root, its mounts and its devices. */
final class OciMounts {
    private static final Map<Flag, String> UNDONE_BY =
            Map.of(Flag.RO, "rw", Flag.NODEV, "dev", Flag.NOEXEC, "exec", Flag.NOSUID, "suid");

    private static final String HOST = "host:";

    private OciMounts() {}

    /**
     * The mounts, with the devices as mounts of one node each.
     *
     * @param hostSysfs whether the kernel may refuse a new sysfs, in place of which crun binds the host's whole /sys
     * @param nominal whether to take it that the host mounts nothing new beneath a bind
     */
    static List<Mount> read(Node root, Node linux, boolean hostSysfs, boolean nominal) throws PolicyException {
        boolean readOnly = root.optional(
                        "root",
                        node -> node.pick("readonly")
                                .optional("readonly", Node::bool)
                                .orElse(false))
                .orElse(false);
        List<Mount> mounts =
                new ArrayList<>(List.of(Mount.bind("/", "rootfs").withFlags(readOnly ? Set.of(Flag.RO) : Set.of())));
        boolean allPrivate =
                linux.optional("rootfsPropagation", Node::text).orElse("").equals("rprivate");
        mounts.addAll(root.optional(
                        "mounts",
                        list -> list.atMost(BundleFormat.MAX_MOUNTS)
                                .list(node -> mount(node, options -> nominal || isPrivate(options, allPrivate))))
                .orElse(List.of()));
        if (hostSysfs) {
            mounts.replaceAll(
                    mount -> mount.type().equals("sysfs") && mount.flags().contains(Flag.RO)
                            ? Mount.bind(mount.target(), "sysfs, or host:/sys")
                            : mount);
        }
        // Runtimes do this last, to whatever is there by then.
        List<Mount> overSysctls = mounts.stream()
                .filter(mount -> mount.target().matches("/+(proc(/+sys(/.*)?)?/*)?"))
                .toList();
        Mount proc = overSysctls.get(overSysctls.size() - 1);
        if (proc.type().equals("proc")
                && linux.list("readonlyPaths", Node::text).contains("/proc/sys")) {
            Set<Flag> flags = EnumSet.of(Flag.RO);
            flags.addAll(proc.flags());
            mounts.add(Mount.of("/proc/sys", "proc").withFlags(flags));
        }
        DeviceCgroup.OF_EVERY_CONTAINER.forEach(path -> mounts.add(Mount.device(path, path, Flag.NOEXEC)));
        linux.optional("devices", list -> list.atMost(BundleFormat.MAX_MOUNTS));
        for (Node device : linux.list("devices", node -> node.pick("path", "type", "major", "minor"))) {
            String target = absolute(device.get("path"));
            Mount mount = usualPath(device)
                    .map(path -> Mount.device(target, path, Flag.NOEXEC))
                    .orElse(Mount.bind(target, "a device", Flag.NOEXEC));
            if (!mounts.contains(mount)) {
                mounts.add(mount);
            }
        }
        return mounts;
    }

    /** Whether a bind may show the host's cgroups. */
    static boolean bindsCgroups(List<Mount> mounts) {
        return mounts.stream()
                .flatMap(mount -> mount.content().stream())
                .anyMatch(content -> content.startsWith(HOST + "/")
                        && DeviceCgroup.mayBeLeftThrough(content.substring(HOST.length())));
    }

    private static Mount mount(Node source, Predicate<List<String>> keepsFlags) throws PolicyException {
        Node node = source.pick("destination", "type", "source", "options");
        List<String> options = node.list("options", Node::text);
        String target = absolute(node.get("destination"));
        String type = node.optional("type", Node::text).orElse("");
        boolean recursive = options.contains("rbind");
        Set<Flag> flags = EnumSet.noneOf(Flag.class);
        UNDONE_BY.forEach((flag, undo) -> {
            // On a recursive bind, the plain option leaves the mounts beneath the source as they were.
            boolean here = options.lastIndexOf(flag.toString()) > options.lastIndexOf(undo)
                    && !recursive
                    && !options.contains("r" + undo);
            if (here
                    || options.lastIndexOf("r" + flag)
                            > Math.max(options.lastIndexOf("r" + undo), options.lastIndexOf(undo))) {
                flags.add(flag);
            }
        });
        if (recursive
                || options.contains("bind")
                || options.contains("remount")
                || List.of("", "none", Mount.BIND, Mount.SYMLINK).contains(type)) {
            return Mount.bind(target, HOST + node.optional("source", Node::text).orElse(""))
                    .withFlags(keepsFlags.test(options) ? flags : Set.of());
        }
        Mount mount = Mount.of(target, type).withFlags(flags);
        return options.contains("tmpcopyup") ? mount.withContent("a copy of the image's files") : mount;
    }

    /** Else what the host later mounts beneath the source appears here too, with flags of its own. */
    private static boolean isPrivate(List<String> options, boolean allPrivate) {
        return options.stream().noneMatch(option -> option.matches("r?(shared|slave)"))
                && (allPrivate
                        || options.contains("rprivate")
                        || (options.contains("private") && !options.contains("rbind")));
    }

    private static String absolute(Node node) throws PolicyException {
        return node.text().startsWith("/") ? node.text() : "/" + node.text();
    }

    /** The only devices that the device cgroup lets it open; absent if that may be any. */
    static Optional<Set<String>> allowedDevices(Node linux) throws PolicyException {
        List<Node> rules = linux.optional(
                        "resources",
                        node -> node.pick("devices")
                                .list("devices", item -> item.pick("allow", "type", "major", "minor", "access")))
                .orElse(List.of());
        Optional<Set<String>> allowed = Optional.empty();
        for (Node rule : rules) {
            String access = rule.optional("access", Node::text)
                    .filter(text -> !text.isEmpty())
                    .orElse("rwm");
            if (!rule.optional("allow", Node::bool).orElse(false)) {
                if (numbers(rule).equals("a *:*")
                        && access.contains("r")
                        && access.contains("w")
                        && allowed.isEmpty()) {
                    allowed = Optional.of(new TreeSet<>(DeviceCgroup.OF_EVERY_CONTAINER));
                }
            } else if (!access.equals("m") || numbers(rule).startsWith("a")) {
                Optional<String> path = usualPath(rule);
                if (path.isEmpty()) {
                    return Optional.empty();
                }
                allowed.ifPresent(list -> list.add(path.get()));
            }
        }
        return allowed;
    }

    private static Optional<String> usualPath(Node device) throws PolicyException {
        return DeviceCgroup.usualPath(numbers(device));
    }

    private static String numbers(Node device) throws PolicyException {
        String type = device.optional("type", Node::text)
                .filter(text -> !text.isEmpty())
                .orElse("a");
        return (type.equals("u") ? "c" : type) + " " + number(device, "major") + ":" + number(device, "minor");
    }

    private static String number(Node device, String key) throws PolicyException {
        return device.optional(key, node -> node.number(-1, Integer.MAX_VALUE))
                .filter(number -> number >= 0)
                .map(String::valueOf)
                .orElse("*");
    }
}
