package dev.joulebox.policy.format.systemd;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A service's device cgroup, after {@code cgroup_apply_devices}. */
final class UnitDevices {
    private static final List<String> STANDARD = List.of(
            "/dev/null",
            "/dev/zero",
            "/dev/full",
            "/dev/random",
            "/dev/urandom",
            "/dev/tty",
            "/dev/ptmx",
            "/dev/pts/*");

    /** Names in {@code /proc/devices} whose major number belongs to one driver. */
    private static final Map<String, String> CLASSES = Map.of(
            "char-rtc", "/dev/rtc*",
            "char-pts", "/dev/pts/*",
            "char-drm", "/dev/dri/*",
            "char-input", "/dev/input/*",
            "char-alsa", "/dev/snd/*",
            "char-hidraw", "/dev/hidraw*",
            "char-ptp", "/dev/ptp*",
            "char-pps", "/dev/pps*",
            "char-tpm", "/dev/tpm*",
            "block-loop", "/dev/loop*");

    private UnitDevices() {}

    /** The devices that it may open. Absent if that may be any, or if the service can leave its cgroup. */
    static Optional<Set<String>> of(UnitSettings settings, Privileges privileges) {
        String policy = settings.last(
                        "DevicePolicy", value -> Optional.of(value).filter(word -> word.matches("auto|closed|strict")))
                .orElse("auto");
        boolean closed = !policy.equals("auto") || settings.flag("PrivateDevices") || settings.has("DeviceAllow");
        // Root moves itself by writing to a file, and PAM moves a service into a session. An image needs block devices.
        if (!closed
                || !privileges.isUnprivileged()
                || settings.unit.isOfAUser()
                || settings.has("PAMName", "RootImage", "MountImages", "ExtensionImages", "RootMStack")) {
            return Optional.empty();
        }
        Set<String> allowed = new TreeSet<>(policy.equals("strict") ? List.of() : STANDARD);
        for (UnitLine line : settings.sinceReset("DeviceAllow")) {
            // systemd may ignore a line of another form, and then set no policy at all.
            if (!line.value().matches("(/dev(/\\w[\\w.:-]*){1,8}|(char|block)-\\w+)([ \t]+[rwm]+)?")) {
                return Optional.empty();
            }
            String device = UnitWords.of(line.value(), true).texts().get(0);
            if (!device.startsWith("/") && !CLASSES.containsKey(device)) {
                return Optional.empty();
            }
            allowed.add(CLASSES.getOrDefault(device, device));
        }
        if (settings.flag("ProtectClock")) {
            allowed.add("/dev/rtc*");
        }
        if (settings.has("LoadCredentialEncrypted", "SetCredentialEncrypted", "ImportCredential")) {
            allowed.add("/dev/tpm*");
        }
        return Optional.of(allowed);
    }
}
