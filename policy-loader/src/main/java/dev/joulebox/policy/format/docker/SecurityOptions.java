package dev.joulebox.policy.format.docker;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.format.container.Attachments;
import dev.joulebox.policy.format.container.Filtering;
import java.util.List;
import java.util.Optional;

/**
 * The values of {@code --security-opt}. Of two that set the same thing, the later counts.
 *
 * @param profile the option that sets seccomp
 * @param unmasked whether /proc/sys may be writable
 */
record SecurityOptions(Optional<Node> profile, boolean noNewPrivileges, boolean unmasked) {
    static SecurityOptions of(List<Node> options, Attachments attachments) throws PolicyException {
        Optional<Node> profile = Optional.empty();
        boolean noNewPrivileges = false;
        boolean unmasked = false;
        for (Node option : options) {
            String key = option.text().split("[=:]", 2)[0];
            boolean any = key.contains("$");
            // Compose may put a merged list in another order, so no later option undoes one that turns the filter off.
            if (any || (key.equals("seccomp") && (profile.isEmpty() || !isOff(profile.get())))) {
                profile = Optional.of(option);
            }
            if (any || key.equals("no-new-privileges")) {
                noNewPrivileges = !any && value(option).matches("|1|t|T|true|TRUE|True");
            }
            if (any || key.equals("systempaths") || key.equals("unmask")) {
                unmasked = true;
            }
            if (any || key.equals("writable-cgroups") || key.equals("unmask")) {
                attachments.anyDevice(option, "this may let the container write its cgroup");
            }
            if (!any
                    && !key.matches(
                            "seccomp|no-new-privileges|systempaths|(un)?mask|writable-cgroups|label|apparmor|disable|proc-opts|credentialspec")) {
                throw option.error(Text.quote(key) + " is not a security option such as seccomp or no-new-privileges");
            }
        }
        return new SecurityOptions(profile, noNewPrivileges, unmasked);
    }

    private static String value(Node option) throws PolicyException {
        return option.text().replaceFirst("^[^=:]*[=:]?", "");
    }

    private static boolean isOff(Node option) throws PolicyException {
        return (option.text().contains("$") && !value(option).startsWith("{"))
                || value(option).equals("unconfined");
    }

    /** The option, if it turns the filter off. */
    Optional<Node> unconfined() throws PolicyException {
        return profile.isPresent() && value(profile.get()).equals("unconfined") ? profile : Optional.empty();
    }

    Filtering seccomp(ProfileFiles profiles) throws PolicyException {
        if (profile.isEmpty()) {
            return Filtering.DEFAULT;
        }
        String value = value(profile.get());
        if (isOff(profile.get())) {
            return Filtering.NONE;
        }
        return value.isEmpty() || value.equals("builtin") ? Filtering.DEFAULT : profiles.read(profile.get(), value);
    }
}
