package dev.joulebox.policy.format.seccomp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.policy.Multiplexed;
import dev.joulebox.policy.document.Node;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The entry that makes calls fail when it is put first in a profile, since the first rule without conditions wins.
 *
 * @param errno not the default action's, or the runtime would drop the entry
 * @param alone whether the profile has no other entry
 */
public record Denial(int errno, boolean deniesByDefault, boolean alone) {
    private static final int EACCES = 13;
    public static final int ENOSYS = 38;

    /** Without this, a profile kills every 32-bit program. A host ignores the ABIs of another. */
    public static final String EVERY_ABI = "\"architectures\": [\"SCMP_ARCH_X86_64\", \"SCMP_ARCH_X86\","
            + " \"SCMP_ARCH_X32\", \"SCMP_ARCH_AARCH64\", \"SCMP_ARCH_ARM\"]";

    public static Denial in(Node profile) {
        JsonNode root = profile.value();
        boolean nosys = member(root, "defaultErrnoRet").asInt() == ENOSYS
                || member(root, "defaultErrno").asText().matches("(?i)ENOSYS|38");
        String action = member(root, "defaultAction").asText().toUpperCase(Locale.ROOT);
        return new Denial(
                nosys ? EACCES : ENOSYS,
                action.matches("SCMP_ACT_(ERRNO|TRAP|KILL.*)"),
                member(root, "syscalls").isEmpty());
    }

    /** A whole profile that refuses these calls and no other. */
    public static Optional<String> profile(List<String> syscalls) {
        return new Denial(ENOSYS, false, true)
                .json(syscalls)
                .map(entry -> "{\n  \"defaultAction\": \"SCMP_ACT_ALLOW\",\n  " + EVERY_ABI + ",\n  \"syscalls\": ["
                        + entry + "]\n}");
    }

    /** A member as Go's decoder finds it, in any letter case. Nothing is checked: the profile's reader does that. */
    private static JsonNode member(JsonNode object, String key) {
        return object.properties().stream()
                .filter(member -> member.getKey().equalsIgnoreCase(key))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(object.path(key));
    }

    public Optional<String> json(List<String> syscalls) {
        return names(syscalls)
                .map(names -> "{\"names\": " + names.stream().collect(Collectors.joining("\", \"", "[\"", "\"]"))
                        + ", \"action\": \"SCMP_ACT_ERRNO\", \"errnoRet\": " + errno + (alone ? "}" : "},"));
    }

    public Optional<String> yaml(List<String> syscalls) {
        return names(syscalls).map(names -> "- action: SCMP_ACT_ERRNO\n  errnoRet: " + errno + "\n  names: " + names);
    }

    /** With the multiplexers that lead to them on i386. Absent if some libseccomp would leave one allowed. */
    private Optional<List<String>> names(List<String> syscalls) {
        return !deniesByDefault && syscalls.stream().anyMatch(ProfileCompiler::mayBeUnknown)
                ? Optional.empty()
                : Optional.of(Multiplexed.withMultiplexers(syscalls));
    }
}
