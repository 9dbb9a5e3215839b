package dev.joulebox.policy.format.container;

import dev.joulebox.policy.Mount;
import dev.joulebox.policy.Mount.Flag;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.format.DeviceCgroup;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Gathers the volumes and devices that a container is given. No volume's flags count: runtimes bind recursively, and
 * what is mounted beneath keeps its own.
 */
public final class Attachments {
    /** For each list of a container's volumes or devices. */
    public static final int MAX_ITEMS = 2000;

    /** Whoever can talk to one starts containers of any kind. */
    private static final Pattern RUNTIME_SOCKET = Pattern.compile(
            "(.*/(docker|containerd|crio|podman|cri-dockerd)\\.sock|(/var)?/run(/(containerd|crio|podman))?|/var)/");

    private static final Pattern FILES_IN_DEV = Pattern.compile("/dev/(shm|mqueue|hugepages|log)(/.*)?");

    private final boolean mayBeRootless;
    private final List<Mount> volumes = new ArrayList<>();
    private final Set<String> devices = new TreeSet<>(DeviceCgroup.OF_EVERY_CONTAINER);
    private Optional<String> doubt = Optional.empty();

    /** @param mayBeRootless a rootless engine has no device cgroup. Its containers make no nodes, but open those bound in */
    public Attachments(boolean mayBeRootless) {
        this.mayBeRootless = mayBeRootless;
    }

    /** Storage that holds no device and no cgroup. */
    public void volume(String target, String description) {
        volumes.add(Mount.bind(absolute(target), description));
    }

    /** Storage that the runtime or the kubelet makes and fills itself. */
    public void ordinary(String target, String description) {
        volumes.add(Mount.bind(absolute(target), description, Flag.ORDINARY));
    }

    public void bind(Node at, String target, String hostPath) {
        volume(target, "host:" + hostPath);
        reach(at, hostPath);
    }

    /** The container sees this path of the host's. */
    public void reach(Node at, String hostPath) {
        String path = DeviceCgroup.asFolder(hostPath);
        if (hostPath.contains("$")) {
            anyDevice(at, "a variable may name any of the host's files");
        } else if (DeviceCgroup.mayBeLeftThrough(path)
                || RUNTIME_SOCKET.matcher(path).matches()) {
            anyDevice(at, "this may show the host's cgroups or the runtime's socket");
        } else if (mayBeRootless
                && path.startsWith("/dev/")
                && !FILES_IN_DEV.matcher(path).matches()) {
            device(at, path);
        }
    }

    /** A node or a folder of the host's, by its path there. */
    public void device(Node at, String hostPath) {
        if (hostPath.matches("/dev(/[\\w:+-][\\w.:+-]*)+/?")) {
            devices.add(hostPath.replaceFirst("/$", ""));
        } else {
            anyDevice(at, "this may be any device");
        }
    }

    /** Such as {@code c 10:232 rwm}. */
    public void rule(Node at, String rule) {
        DeviceCgroup.allowedBy(List.of(rule))
                .ifPresentOrElse(devices::addAll, () -> anyDevice(at, "this may allow any device"));
    }

    public void anyDevice(Node at, String reason) {
        if (doubt.isEmpty()) {
            doubt = Optional.of(at.place() + ": " + reason + ", so a verdict does not count on the device cgroup");
        }
    }

    boolean mayBeRootless() {
        return mayBeRootless;
    }

    Optional<Set<String>> devices(List<String> warnings) {
        doubt.ifPresent(warnings::add);
        return doubt.isPresent() ? Optional.empty() : Optional.of(devices);
    }

    /**
     * With the mounts of every container, and the flags that all runtimes give them.
     *
     * @param freshSysfs whether /sys and its cgroups are surely as listed. If not, any bind stands for what they may hold
     */
    List<Mount> mounts(boolean privileged, boolean readOnlyRoot, boolean protectsSysctls, boolean freshSysfs) {
        Flag[] writable = {Flag.NODEV, Flag.NOEXEC, Flag.NOSUID};
        Flag[] readOnly = {Flag.NODEV, Flag.NOEXEC, Flag.NOSUID, Flag.RO};
        List<Mount> mounts = new ArrayList<>(List.of(
                Mount.bind("/", "rootfs")
                        .withFlags(readOnlyRoot ? Set.of(Flag.RO, Flag.ORDINARY) : Set.of(Flag.ORDINARY)),
                Mount.of("/proc", "proc", writable),
                privileged ? Mount.bind("/dev", "host:/dev") : Mount.of("/dev", Mount.TMPFS, Flag.NOSUID),
                Mount.of("/dev/pts", "devpts", Flag.NOEXEC, Flag.NOSUID),
                Mount.of("/dev/mqueue", "mqueue", writable),
                Mount.bind("/dev/shm", "shared memory", Flag.ORDINARY),
                Mount.of("/sys", "sysfs", privileged ? writable : readOnly),
                Mount.of("/sys/fs/cgroup", "cgroup", privileged ? writable : readOnly),
                Mount.bind("/etc/hosts", "the runtime's files", Flag.ORDINARY)));
        // What may lead to any device may lead to the host's /proc as well.
        if (protectsSysctls && !privileged && doubt.isEmpty()) {
            mounts.add(Mount.of("/proc/sys", "proc", readOnly));
        }
        DeviceCgroup.OF_EVERY_CONTAINER.forEach(path -> mounts.add(Mount.device(path, path, Flag.NOEXEC)));
        mounts.addAll(volumes);
        // What may add a device may add a mount.
        if (privileged || doubt.isPresent() || !freshSysfs) {
            mounts.replaceAll(mount -> mount.without(Flag.ORDINARY));
        }
        return mounts;
    }

    private static String absolute(String target) {
        return target.startsWith("/") ? target : "/" + target;
    }
}
