package dev.joulebox.policy.format.systemd;

import dev.joulebox.policy.Capability;
import dev.joulebox.policy.format.systemd.UnitCommand.Exemption;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A service's user and capabilities, after {@code unit_patch_contexts} and {@code exec_invoke}.
 *
 * @param capabilities all that it holds or can gain by exec
 * @param otherUser whether every command starts as a user other than root
 */
record Privileges(Set<Capability> capabilities, Set<Capability> ambient, boolean noNewPrivileges, boolean otherUser) {
    static final String BOUNDING = "CapabilityBoundingSet";
    static final Set<Capability> EVERY = Set.of(Capability.values());

    private static final List<Capability> NUMBERED = List.of(Capability.values());

    /** From Linux 5.8 and 5.9. A release that was built earlier does not know their names. */
    private static final Set<Capability> RECENT =
            Set.of(Capability.PERFMON, Capability.BPF, Capability.CHECKPOINT_RESTORE);

    /** None of these leads to root's files, or to another process. */
    private static final Set<Capability> MINOR = Set.of(
            Capability.NET_BIND_SERVICE,
            Capability.NET_BROADCAST,
            Capability.NET_RAW,
            Capability.NET_ADMIN,
            Capability.IPC_LOCK,
            Capability.SYS_NICE,
            Capability.SYS_TIME,
            Capability.AUDIT_WRITE,
            Capability.WAKE_ALARM);

    private static final Map<String, List<Capability>> DROPPED_BY = Map.of(
            "PrivateDevices", List.of(Capability.MKNOD, Capability.SYS_RAWIO),
            "ProtectKernelModules", List.of(Capability.SYS_MODULE),
            "ProtectKernelLogs", List.of(Capability.SYSLOG),
            "ProtectClock", List.of(Capability.SYS_TIME, Capability.WAKE_ALARM));

    /** @param filtered whether some setting installs a filter */
    static Privileges of(UnitSettings settings, Exemption exemption, boolean filtered) {
        Set<Capability> bounding = set(settings, BOUNDING, EVERY);
        Set<Capability> ambient = set(settings, "AmbientCapabilities", Set.of());
        DROPPED_BY.forEach((key, dropped) -> dropped.forEach(settings.flag(key) ? bounding::remove : any -> {}));
        boolean stated = settings.flag("NoNewPrivileges") || isSealedByDynamicUser(settings);
        boolean otherUser = isOtherUser(settings) && exemption == Exemption.NONE;
        if (exemption == Exemption.SANDBOX) {
            return new Privileges(EVERY, ambient, false, false);
        }
        // A filter needs the flag or CAP_SYS_ADMIN. From 255 on, systemd keeps that across the change of user.
        boolean keepsAdmin = settings.release.since(SystemdRelease.V257);
        boolean noNewPrivileges = stated || (otherUser && filtered && !keepsAdmin);
        // Under the flag, exec may still give what was permitted before it (cap_bprm_creds_from_file). So where systemd
        // keeps its own permitted set, a program that is set-uid or has file capabilities gets them, up to the bound.
        boolean keepsPermitted = settings.has("AmbientCapabilities", "SecureBits", "PAMName")
                || (keepsAdmin
                        && (filtered
                                || settings.flag("MemoryDenyWriteExecute")
                                || settings.has(
                                        CallList.KEY, FamilyList.KEY, UnitRefusals.ARCHITECTURES, "SystemCallLog")));
        return new Privileges(
                otherUser && noNewPrivileges && !keepsPermitted ? Set.of() : bounding,
                ambient,
                noNewPrivileges,
                otherUser);
    }

    /** From 242 on, {@code DynamicUser=} implies {@code NoNewPrivileges=} and {@code RestrictSUIDSGID=}. */
    static boolean isSealedByDynamicUser(UnitSettings settings) {
        return settings.flag("DynamicUser") && settings.release.since(SystemdRelease.V247);
    }

    /** A specifier may stand for root. {@code DynamicUser=} takes a user that exists, by default the unit's namesake. */
    private static boolean isOtherUser(UnitSettings settings) {
        return settings.last("User", Optional::of)
                .filter(name -> !name.isEmpty())
                .or(() -> Optional.of(UnitFiles.prefix(settings.unit.files().name()))
                        .filter(any -> settings.flag("DynamicUser")))
                .filter(name -> !name.matches("root|[+-]?0[0xX]*|.*%.*"))
                .isPresent();
    }

    /** {@code config_parse_capability_set}: a line that names nothing known replaces the set, as the first does. */
    private static Set<Capability> set(UnitSettings settings, String key, Set<Capability> initial) {
        Set<Capability> set = EnumSet.noneOf(Capability.class);
        set.addAll(initial);
        boolean untouched = true;
        for (UnitLine line : settings.each(key)) {
            List<String> words = settings.release.since(SystemdRelease.V254)
                    ? UnitWords.of(line.list(), true).texts()
                    : settings.words(line, true);
            List<Integer> numbers = words.stream()
                    .flatMap(word -> number(settings, line, word).stream())
                    .toList();
            if (untouched || numbers.isEmpty()) {
                set.clear();
                set.addAll(line.inverted() ? EVERY : Set.of());
            }
            NUMBERED.stream()
                    .filter(capability -> numbers.contains(NUMBERED.indexOf(capability)))
                    .forEach(line.inverted() ? set::remove : set::add);
            untouched = line.inverted() && numbers.isEmpty() && !settings.release.since(SystemdRelease.V262);
        }
        return set;
    }

    private static Optional<Integer> number(UnitSettings settings, UnitLine line, String word) {
        boolean old = !settings.release.since(SystemdRelease.V247);
        Optional<Integer> number = Capability.named(word)
                .filter(any -> word.matches("(?i)CAP_\\w+"))
                .map(NUMBERED::indexOf)
                .or(() -> UnitSettings.number(word, 62))
                .filter(found -> !old || !line.inverted() || found < NUMBERED.indexOf(Capability.PERFMON));
        if (number.isEmpty()) {
            settings.ignoreWord(line, word, "capability");
        }
        return number;
    }

    static boolean isRecent(Capability capability) {
        return RECENT.contains(capability);
    }

    /** Whether no process of the service can write root's files, such as those of its cgroup and its sysctls. */
    boolean isUnprivileged() {
        return otherUser && noNewPrivileges && MINOR.containsAll(capabilities);
    }
}
