package dev.joulebox.policy.format.systemd;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How much the model makes of each setting of {@code [Service]}. */
final class SettingNames {
    /** Modelled, and meant to confine. */
    static final List<String> CONFINING = words("""
            SystemCallFilter SystemCallErrorNumber SystemCallArchitectures RestrictAddressFamilies RestrictNamespaces \
            RestrictRealtime RestrictSUIDSGID MemoryDenyWriteExecute LockPersonality CapabilityBoundingSet \
            AmbientCapabilities NoNewPrivileges User DynamicUser PrivateDevices PrivateNetwork PrivateIPC PrivateUsers \
            PrivatePIDs PrivateMounts ProtectHostname ProtectClock ProtectKernelTunables ProtectKernelModules \
            ProtectKernelLogs DevicePolicy DeviceAllow""");

    /** Credited with a mount namespace, and not with what they do in it. */
    static final List<String> OF_FILES = words("ProtectSystem ProtectHome PrivateTmp ProtectControlGroups");

    /** Modelled for what they give the service, or with no bearing on the kernel's reach. */
    private static final Pattern OTHER = Pattern.compile("""
            Exec(Condition|Start|Reload|Stop)(Pre|Post)?|PermissionsStartOnly|Standard(Input(Data|Text)?|Output|Error)|\
            Sockets|OpenFile|FileDescriptorStore\\w+|(Network|IPC|User)NamespacePath|PAMName|Personality|SystemCallLog|\
            Type|ExitType|RemainAfterExit|Restart\\w*|Timeout\\w+|Watchdog\\w+|\\w*Kill(Mode|Signal)|SendSIG(HUP|KILL)|\
            \\w*Environment(File)?|\\w+Directory(Mode|Preserve)|(Working|Runtime|State|Cache|Logs|Configuration)Directory|\
            PIDFile|GuessMainPID|BusName|NotifyAccess|SuccessExitStatus|ReloadSignal|IgnoreSIGPIPE|NonBlocking|Slice|Nice|\
            OOM\\w+|Syslog\\w+|Log[A-Z]\\w+|TTY\\w+|Utmp\\w+|StartLimit\\w+|\\w+Credential(Encrypted)?|X-.*""");

    private SettingNames() {}

    private static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }

    static boolean isUnmodelled(String key) {
        return !CONFINING.contains(key)
                && !OF_FILES.contains(key)
                && !OTHER.matcher(key).matches();
    }

    /** The confining setting that a key spells, but for letter case and what is no letter. */
    static Optional<String> meant(String key) {
        String letters = key.replaceAll("[^A-Za-z]", "");
        return Stream.concat(CONFINING.stream(), OF_FILES.stream())
                .filter(letters::equalsIgnoreCase)
                .findFirst();
    }
}
