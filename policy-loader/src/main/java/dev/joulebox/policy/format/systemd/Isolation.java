package dev.joulebox.policy.format.systemd;

import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.format.systemd.UnitCommand.Exemption;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A service's own namespaces, and the one thing that counts of its mounts. Its tree is the host's, in which the host's
 * later mounts appear with their own flags, so the other settings for files exclude nothing.
 *
 * @param lockedSysctls whether {@code /proc/sys} is read-only, with no way round through another process's root
 */
record Isolation(Set<Namespace> namespaces, boolean lockedSysctls) {
    private static final List<String> MOUNTING = List.of(
            "PrivateDevices",
            "PrivateIPC",
            "DynamicUser",
            "ProtectKernelTunables",
            "ProtectKernelModules",
            "ProtectKernelLogs");

    static Isolation of(UnitSettings settings, Exemption exemption, Privileges privileges) {
        Set<Namespace> own = EnumSet.noneOf(Namespace.class);
        // A namespace that is joined, by its path or through another unit, may be the host's.
        boolean joins =
                settings.unit.files().lines("Unit").anyMatch(line -> line.key().equals("JoinsNamespaceOf"));
        add(own, Namespace.NET, settings.flag("PrivateNetwork") && !joins && !settings.has("NetworkNamespacePath"));
        add(own, Namespace.IPC, settings.flag("PrivateIPC") && !joins && !settings.has("IPCNamespacePath"));
        add(own, Namespace.MOUNT, mounts(settings));
        if (exemption != Exemption.SANDBOX) {
            add(own, Namespace.UTS, !hostname(settings).equals("no"));
            add(own, Namespace.USER, users(settings) && !joins && !settings.has("UserNamespacePath"));
            // In 262 only the main command gets one.
            add(
                    own,
                    Namespace.PID,
                    settings.flag("PrivatePIDs")
                            && UnitCommand.of(settings).stream().allMatch(UnitCommand::isMain));
        }
        if (settings.unit.isOfAUser()) {
            return new Isolation(Set.of(), false);
        }
        boolean reopened = settings.has("BindPaths", "BindReadOnlyPaths", "RootDirectory", "RootImage", "RootMStack")
                || Stream.of("ReadWritePaths", "ReadWriteDirectories")
                        .flatMap(key -> settings.each(key).stream())
                        .anyMatch(line -> line.value().matches(".*(proc|%|\\\\).*"));
        return new Isolation(
                own,
                settings.flag("ProtectKernelTunables")
                        && !reopened
                        && (privileges.isUnprivileged() || own.contains(Namespace.PID)));
    }

    private static void add(Set<Namespace> own, Namespace namespace, boolean has) {
        if (has) {
            own.add(namespace);
        }
    }

    /** The usual reasons in {@code exec_needs_mount_namespace}. */
    private static boolean mounts(UnitSettings settings) {
        return Stream.concat(
                        MOUNTING.stream().map(settings::flag),
                        Stream.of(
                                settings.flag("PrivateMounts") && settings.has("PrivateMounts"),
                                settings.flag("ProtectSystem", SystemdRelease.V239, "full|strict"),
                                settings.flag("ProtectHome", SystemdRelease.V239, "read-only|tmpfs"),
                                settings.flag("PrivateTmp", SystemdRelease.V257, "connected|disconnected"),
                                settings.flag("ProtectControlGroups", SystemdRelease.V257, "private|strict")))
                .toList()
                .contains(true);
    }

    private static boolean users(UnitSettings settings) {
        String words = settings.release.since(SystemdRelease.V262) ? "self|identity|full|managed" : "self|identity";
        return settings.flag("PrivateUsers", SystemdRelease.V257, words);
    }

    /** {@code ProtectHostname=}: "no", "yes", or "private", which gives the namespace without the filter. */
    static String hostname(UnitSettings settings) {
        boolean recent = settings.release.since(SystemdRelease.V262);
        return settings.last("ProtectHostname", value -> {
                    String mode =
                            recent ? value.replaceFirst(":[A-Za-z0-9]([A-Za-z0-9-]{0,62}[A-Za-z0-9])?$", "") : value;
                    if (recent && (mode.isEmpty() || mode.contains(":"))) {
                        // A name that may or may not be valid counts as a reset.
                        return Optional.of("no");
                    }
                    return recent && mode.equals("private")
                            ? Optional.of(mode)
                            : UnitSettings.bool(mode).map(set -> set ? "yes" : "no");
                })
                .orElse("no");
    }

    Isolation orWeaker(Isolation other) {
        Set<Namespace> both = EnumSet.noneOf(Namespace.class);
        namespaces.stream().filter(other.namespaces::contains).forEach(both::add);
        return new Isolation(both, lockedSysctls && other.lockedSysctls);
    }
}
