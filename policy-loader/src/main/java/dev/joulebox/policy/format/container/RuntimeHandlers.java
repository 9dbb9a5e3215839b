package dev.joulebox.policy.format.container;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.document.Node;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What may stand between an engine and the kernel in place of plain runc or crun. */
public final class RuntimeHandlers {
    private static final Pattern PLAIN = Pattern.compile("|(.*/)?(runc|crun)|io\\.containerd\\.runc\\.v2");

    /** Another configuration of the two, or a wrapper that adds devices to them. */
    private static final Pattern VARIANT = Pattern.compile("(.*[-_./])?(runc|crun|nvidia)([-_.].*)?");

    /** crun under these names runs a virtual machine or WebAssembly. */
    private static final Pattern OTHER_WORK = Pattern.compile(".*(vm|wasm|krun).*");

    private static final Pattern ADDS_DEVICES = Pattern.compile(
            "cdi\\.k8s\\.io/.*|io\\.kubernetes\\.cri-o\\.(Devices|cgroup2-mount-hierarchy-rw).*|.*\\.(nri\\.io|noderesource\\.dev)(/.*)?|org\\.systemd\\.property\\.Device.*");

    private RuntimeHandlers() {}

    /** Why nothing can be counted on, if that is so. */
    public static Optional<String> check(Node at, String handler, Attachments attachments) {
        if (PLAIN.matcher(handler).matches()) {
            return Optional.empty();
        }
        if (VARIANT.matcher(handler).matches() && !OTHER_WORK.matcher(handler).matches()) {
            attachments.anyDevice(at, "this handler may add devices");
            return Optional.empty();
        }
        return Optional.of(at.place() + ": we do not know " + Text.quote(handler) + " to be runc or crun");
    }

    /** The same for annotations, which plugins and crun act on. */
    public static Optional<String> annotations(Node at, List<String> keys, Attachments attachments) {
        if (keys.stream().anyMatch(ADDS_DEVICES.asMatchPredicate())) {
            attachments.anyDevice(at, "an annotation may add devices");
        }
        return keys.stream()
                .filter(key -> key.startsWith("run.oci.") && !key.equals("run.oci.keep_original_groups"))
                .findFirst()
                .map(key -> at.place() + ": under crun, " + Text.quote(key) + " may replace the filter or add mounts");
    }

    /** Where NVIDIA's wrapper is the node's default runtime, a variable is all that asks for devices. */
    public static void environment(Node variables, Attachments attachments) {
        if (variables.value().toString().contains("NVIDIA_VISIBLE_DEVICES")) {
            attachments.anyDevice(variables, "NVIDIA_VISIBLE_DEVICES may add devices");
        }
    }
}
