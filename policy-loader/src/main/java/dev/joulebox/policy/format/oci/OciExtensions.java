package dev.joulebox.policy.format.oci;

import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.Node;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What a {@code config.json}'s hooks and annotations may do to the confinement that its other keys describe.
 *
 * @param allowDevices whether they may add to the device cgroup's rules
 */
record OciExtensions(boolean replaceFilter, boolean changeMounts, boolean allowDevices) {
    /** crun's annotations that touch nothing which a verdict counts on. A listener's calls count as running anyway. */
    private static final Pattern HARMLESS = Pattern.compile("run\\.oci\\.(seccomp\\.(receiver|plugins)"
            + "|seccomp_fail_unknown_syscall|mount_context_type|keep_original_groups|pidfd_receiver|timens_offset"
            + "|systemd\\.subgroup|delegate-cgroup|hooks\\.std(out|err))");

    /** These add mounts or devices, as the krun handler adds /dev/kvm. */
    private static final Pattern MOUNTING = Pattern.compile("run\\.oci\\.(handler|systemd\\.force_cgroup_v1)");

    static boolean mayReplaceFilter(String annotation) {
        return annotation.startsWith("run.oci.")
                && !HARMLESS.matcher(annotation).matches()
                && !MOUNTING.matcher(annotation).matches();
    }

    static OciExtensions of(Node root, List<String> warnings) throws PolicyException {
        boolean filter = false;
        boolean mounts = false;
        boolean devices = false;
        Optional<Node> annotations = root.find("annotations");
        for (String key : annotations.isPresent() ? annotations.get().keys() : List.<String>of()) {
            Node annotation = annotations.orElseThrow().child(key);
            if (key.equals("run.oci.seccomp_bpf_data")) {
                filter = true;
                warnings.add(annotation.place()
                        + ": under crun this replaces the whole filter, so a verdict counts every call as allowed");
            } else if (MOUNTING.matcher(key).matches()) {
                mounts = true;
                warnings.add(annotation.place()
                        + ": under crun this may add mounts or devices, so a verdict counts the mounts as unknown");
            } else if (mayReplaceFilter(key)) {
                filter = true;
                mounts = true;
                warnings.add(annotation.place() + ": we do not know what crun makes of this, so a verdict counts on"
                        + " neither the filter nor the mounts");
            } else if (key.startsWith("org.systemd.property.Device")) {
                devices = true;
                warnings.add(annotation.place()
                        + ": systemd may allow devices for this, so a verdict does not count on the device rules");
            }
        }
        Optional<Node> hooks = root.find("hooks");
        for (String when : hooks.isPresent() ? hooks.get().keys() : List.<String>of()) {
            Node hook = hooks.orElseThrow().child(when);
            if (!when.equals("poststop") && !hook.value().valueStream().allMatch(OciEngine::isDockersHook)) {
                mounts = true;
                warnings.add(
                        hook.place() + ": a hook may add mounts or devices, so a verdict counts the mounts as unknown");
            }
        }
        return new OciExtensions(filter, mounts, devices);
    }
}
