package dev.joulebox.policy.format;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rules of a device cgroup, as a bundle's {@code devices}. */
public final class DeviceCgroup {
    /** Runtimes make these in every container, and let it open them. runc allows the tun device too. */
    public static final List<String> OF_EVERY_CONTAINER = List.of(
            "/dev/null",
            "/dev/zero",
            "/dev/full",
            "/dev/random",
            "/dev/urandom",
            "/dev/tty",
            "/dev/console",
            "/dev/ptmx",
            "/dev/pts/*",
            "/dev/net/tun");

    /** Devices with fixed numbers. Any other numbers may be any device, whatever the node is called. */
    private static final Map<String, String> USUAL_PATHS = Map.ofEntries(
            Map.entry("c 1:3", "/dev/null"),
            Map.entry("c 1:5", "/dev/zero"),
            Map.entry("c 1:7", "/dev/full"),
            Map.entry("c 1:8", "/dev/random"),
            Map.entry("c 1:9", "/dev/urandom"),
            Map.entry("c 5:0", "/dev/tty"),
            Map.entry("c 5:1", "/dev/console"),
            Map.entry("c 5:2", "/dev/ptmx"),
            Map.entry("c 10:200", "/dev/net/tun"),
            Map.entry("c 10:229", "/dev/fuse"),
            Map.entry("c 10:232", "/dev/kvm"),
            Map.entry("c 136:*", "/dev/pts/*"),
            Map.entry("b 7:*", "/dev/loop*"),
            Map.entry("b 8:*", "/dev/sd*"));

    private static final Pattern RULE = Pattern.compile("([abc] (?:\\d+|\\*):(?:\\d+|\\*)) ([rwm]{1,3})");

    private DeviceCgroup() {}

    /** The device of such numbers as {@code c 10:232}; absent if it may be any. */
    public static Optional<String> usualPath(String numbers) {
        return Optional.ofNullable(
                USUAL_PATHS.getOrDefault(numbers, USUAL_PATHS.get(numbers.replaceFirst(":.*", ":*"))));
    }

    /** What rules such as {@code c 10:232 rwm} let be opened; absent if that may be any device. */
    public static Optional<Set<String>> allowedBy(List<String> rules) {
        Set<String> allowed = new TreeSet<>();
        for (String text : rules) {
            Matcher rule = RULE.matcher(text.strip());
            if (!rule.matches()) {
                return Optional.empty();
            }
            // The kernel takes the type "a" for every access, whatever follows it.
            if (!rule.group(2).equals("m") || text.strip().startsWith("a")) {
                Optional<String> path = usualPath(rule.group(1));
                if (path.isEmpty()) {
                    return Optional.empty();
                }
                allowed.add(path.get());
            }
        }
        return Optional.of(allowed);
    }

    /** Absolute, without dots, and with one slash at its end. */
    public static String asFolder(String hostPath) {
        return Path.of("/", hostPath.replaceAll("[^ -~]", "_"))
                .normalize()
                .toString()
                .replaceFirst("/?$", "/");
    }

    /**
     * Whether a bind of this host path may show the host's cgroups, through which root can leave its own. A process's
     * folder in /proc leads to its root.
     */
    public static boolean mayBeLeftThrough(String hostPath) {
        String path = asFolder(hostPath);
        return "/sys/fs/cgroup/".startsWith(path) || path.startsWith("/proc/") || path.contains("/cgroup");
    }
}
