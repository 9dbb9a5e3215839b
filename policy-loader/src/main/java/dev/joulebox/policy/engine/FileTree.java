package dev.joulebox.policy.engine;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.Namespace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a bundle's mounts tell of the files that its process can see, as they stand. Only a read-only {@code tmpfs} with
 * no content is known to be empty. A mount that another covers still counts, since a working directory may lie in it.
 */
final class FileTree {
    /** Filesystems that the kernel fills: they hold no device node, and no link that a user made. */
    private static final Set<String> KERNEL_FILLED =
            Set.of("proc", "sysfs", "cgroup", "cgroup2", "mqueue", "debugfs", "tracefs", "securityfs", "devpts");

    /**
     * What a {@code nopseudo} or {@code ordinary} bind cannot hold. The launcher refuses more: nsfs and devtmpfs, for example, whose code has
     * other ways in.
     */
    private static final Set<String> PSEUDO = Set.of("""
            proc sysfs cgroup debugfs tracefs securityfs selinuxfs smackfs configfs bpf efivarfs fusectl pstore resctrl \
            binfmt_misc nfsd rpc_pipefs xenfs devpts functionfs gadgetfs binder ocfs2_dlmfs autofs""".split(" ", -1));

    /** Reached with no mount in view: by {@code MAP_HUGETLB} and the like, and by {@code mq_open}. */
    private static final Set<String> MOUNTED_BY_THE_KERNEL = Set.of("hugetlbfs", "mqueue");

    /** They pass calls on to other filesystems, or mount them. */
    private static final Set<String> STACKED = Set.of("overlay", "ecryptfs", "fuse", "aufs", "autofs");

    private static final String UNLISTED = "another tree";

    /** A mount, or files that the list of mounts does not account for; {@code unknown} is what is not known of it. */
    record Place(Mount mount, String name, Optional<String> unknown) {
        boolean isEmpty() {
            return isFresh() && mount.flags().contains(Mount.Flag.RO);
        }

        boolean isFresh() {
            return mount.type().equals(Mount.TMPFS) && mount.content().isEmpty();
        }

        boolean mayHoldDevices() {
            return !mount.flags().contains(Mount.Flag.NODEV)
                    && (mount.type().equals("devpts") || (!isFresh() && !KERNEL_FILLED.contains(mount.type())));
        }

        boolean mayBeOf(Set<String> types) {
            return types.stream().anyMatch(this::mayBind)
                    || types.contains(mount.type())
                    || STACKED.contains(family(mount.type()));
        }

        /** Whether it stands for a whole tree that the mounts do not list, in which any path may exist. */
        boolean isAnotherTree() {
            return mount.content().filter(UNLISTED::equals).isPresent();
        }

        boolean mayBind(String type) {
            return mount.bindsFiles() && !(mount.holdsNoPseudo() && PSEUDO.contains(family(type)));
        }

        Answer.Possible admits(String reason) {
            return new Answer.Possible(
                    reason, Optional.empty(), unknown.stream().toList(), false);
        }
    }

    private final List<Place> places = new ArrayList<>();
    private final List<Mount> links = new ArrayList<>();

    private final Optional<Set<String>> devices;

    FileTree(Bundle bundle) {
        devices = enforcedDevices(bundle);
        List<Mount> mounts = bundle.mounts().orElse(List.of());
        if (mounts.stream()
                .noneMatch(mount ->
                        Paths.split(mount.target()).isEmpty() && mount.link().isEmpty())) {
            places.add(new Place(
                    Mount.bind("/", "unknown"), "the file tree", Optional.of("which files the process can see")));
        }
        for (Mount mount : mounts) {
            if (mount.link().isPresent()) {
                links.add(mount);
            } else {
                boolean known = mount.device().isPresent() || KERNEL_FILLED.contains(mount.type());
                String name = "mount " + mount.target();
                places.add(
                        new Place(mount, name, known ? Optional.empty() : Optional.of("what the " + name + " holds")));
            }
        }
        Set<Namespace> own = bundle.namespaces().orElse(Set.of());
        boolean mayChroot = bundle.capabilities()
                .map(held -> held.contains(Capability.SYS_CHROOT))
                .orElse(true);
        if (bundle.mounts().isPresent() && !own.contains(Namespace.MOUNT) && mayChroot) {
            // In the host's mount namespace a root is only a chroot, and CAP_SYS_CHROOT can leave it.
            places.add(
                    0,
                    new Place(
                            Mount.bind("/..", UNLISTED),
                            "the tree outside a chroot",
                            Optional.of("which files lie outside the process's root")));
        }
        if (!own.contains(Namespace.PID)
                && mounts.stream().anyMatch(mount -> mount.type().equals("proc"))) {
            places.add(
                    0,
                    new Place(
                            Mount.bind("/proc/*/root", UNLISTED),
                            "another process's /proc/PID/root",
                            Optional.of("which files the processes outside the sandbox can see")));
        }
    }

    /** A process can leave its device cgroup, or change the rules, with CAP_SYS_ADMIN or a cgroup that it can write. */
    static Optional<Set<String>> enforcedDevices(Bundle bundle) {
        boolean administers = !bundle.namespaces().orElse(Set.of()).contains(Namespace.USER)
                && bundle.capabilities()
                        .map(held -> held.contains(Capability.SYS_ADMIN))
                        .orElse(true);
        boolean writes = bundle.mounts().orElse(List.of()).stream()
                .anyMatch(mount ->
                        family(mount.type()).equals("cgroup") && !mount.flags().contains(Mount.Flag.RO));
        return administers || writes ? Optional.empty() : bundle.devices();
    }

    /** Whether the device cgroup lets a node of this device be opened, wherever the node is from. */
    Answer deviceAccess(String path) {
        if (devices.isEmpty()) {
            return Answer.Possible.because("no device cgroup is known to hold the process");
        }
        return devices.get().stream()
                .filter(allowed -> Devices.mayBeTheSame(allowed, path))
                .<Answer>map(allowed -> Answer.Possible.because("the device cgroup allows " + allowed
                        + (allowed.equals(path) ? "" : ", for which " + path + " may stand")))
                .findFirst()
                .orElse(new Answer.Excluded(Answer.Layer.DEVICES, "device cgroup", "the device cgroup denies " + path));
    }

    static boolean holdsOrdinaryFiles(Mount mount) {
        return mount.link().isEmpty() && mount.device().isEmpty() && !KERNEL_FILLED.contains(mount.type());
    }

    List<Place> places() {
        return places;
    }

    /** The places where a path may lead, by its text alone. */
    List<Place> holding(String pattern) {
        if (!Paths.isPlain(pattern) || passesLink(pattern)) {
            return places;
        }
        List<Place> found = new ArrayList<>();
        for (Place place : places) {
            if (Paths.contains(place.mount().target(), pattern)) {
                found.removeIf(earlier ->
                        Paths.contains(place.mount().target(), earlier.mount().target()));
                found.add(place);
            } else if (Paths.mayContain(place.mount().target(), pattern)) {
                found.add(place);
            }
        }
        places.stream()
                .filter(place -> place.isAnotherTree() && !found.contains(place))
                .forEach(found::add);
        return found;
    }

    boolean passesLink(String pattern) {
        return links.stream().anyMatch(link -> Paths.mayContain(link.target(), pattern));
    }

    /** A device is its numbers, not its name: any node on any mount without {@code nodev} may be the one. */
    Answer device(String path) {
        if (deviceAccess(path) instanceof Answer.Excluded denied) {
            return denied;
        }
        for (Place place : places) {
            if (!place.mayHoldDevices()) {
                continue;
            }
            Optional<String> node = place.mount().type().equals("devpts")
                    ? Optional.of("/dev/pts")
                    : place.mount().device();
            if (node.isEmpty()) {
                return place.admits(place.name() + " is not nodev, and may hold a node for " + path);
            }
            if (Devices.mayBeTheSame(node.get(), path)) {
                return place.admits(place.name() + " is the device " + node.get()
                        + (node.get().equals(path) ? "" : ", for which " + path + " may stand"));
            }
        }
        return new Answer.Excluded(
                Answer.Layer.MOUNTS, "all mounts", "every mount that could hold " + path + " is nodev");
    }

    Answer filesystem(String type) {
        if (MOUNTED_BY_THE_KERNEL.contains(type)) {
            return Answer.Possible.because("the kernel keeps a mount of " + type + " for calls that name no path");
        }
        for (Place place : places) {
            if (family(place.mount().type()).equals(family(type))) {
                return Answer.Possible.because(
                        place.name() + " is of type " + place.mount().type());
            }
        }
        for (Place place : places) {
            if (place.mayBind(type) || mayLeadTo(place.mount(), type)) {
                return place.admits(place.name() + " may hold files of " + type);
            }
        }
        return new Answer.Excluded(Answer.Layer.MOUNTS, "all mounts", "no mount is of type " + type + whyNoBind());
    }

    /** To end a sentence that says that no mount holds a pseudo-filesystem. */
    String whyNoBind() {
        List<String> binds = places.stream()
                .map(Place::mount)
                .filter(mount -> mount.flags().contains(Mount.Flag.NOPSEUDO))
                .map(Mount::target)
                .toList();
        return binds.isEmpty()
                ? ""
                : ", and the launcher refuses a pseudo-filesystem in " + String.join(", ", binds) + " (nopseudo)";
    }

    /**
     * An overlay passes calls to the filesystems beneath it, and a bound device node lies on the host's /dev. A look-up
     * makes autofs mount anything, and debugfs mount tracefs.
     */
    private static boolean mayLeadTo(Mount mount, String type) {
        if (mount.device().isPresent()) {
            return Set.of("tmpfs", "devpts").contains(family(type));
        }
        return STACKED.contains(family(mount.type())) || (mount.type().equals("debugfs") && type.equals("tracefs"));
    }

    /** Types that share their code count as one. */
    static String family(String type) {
        int subtype = type.indexOf('.');
        return switch (subtype < 0 ? type : type.substring(0, subtype)) {
            case "ext2", "ext3", "ext4" -> "ext4";
            case "devtmpfs", "tmpfs", "shmem", "rootfs" -> "tmpfs";
            case "fuse", "fuseblk", "virtiofs" -> "fuse";
            case "overlay", "overlayfs" -> "overlay";
            case "proc", "procfs" -> "proc";
            case "nfs", "nfs4" -> "nfs";
            case "cifs", "smb", "smb3" -> "cifs";
            case "cgroup", "cgroup2", "cpuset" -> "cgroup";
            case "orangefs", "pvfs2" -> "orangefs";
            case "fat", "vfat", "msdos" -> "fat";
            case "ntfs", "ntfs3" -> "ntfs";
            case "iso9660", "isofs" -> "isofs";
            default -> type;
        };
    }
}
