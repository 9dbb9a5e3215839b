package dev.joulebox.policy.format.kubernetes;

import static dev.joulebox.policy.format.kubernetes.PodContainer.is;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.format.Origin.Place;
import dev.joulebox.policy.format.Origin.Trap;
import dev.joulebox.policy.format.container.CapabilityRequest;
import dev.joulebox.policy.format.kubernetes.PodContainer.ProfileType;
import dev.joulebox.policy.format.seccomp.Denial;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The settings of one container that confine less than they seem to. */
final class PodTraps {
    private static final String DEFAULT_PROFILE = "seccompProfile:\n  type: RuntimeDefault";

    private static final List<String> OF_BOTH = List.of(
            "appArmorProfile",
            "runAsGroup",
            "runAsNonRoot",
            "runAsUser",
            "seLinuxOptions",
            "seccompProfile",
            "windowsOptions");
    private static final List<String> OF_CONTAINER =
            List.of("allowPrivilegeEscalation", "capabilities", "privileged", "procMount", "readOnlyRootFilesystem");
    private static final List<String> OF_POD =
            List.of("hostIPC", "hostNetwork", "hostPID", "hostUsers", "runtimeClassName", "shareProcessNamespace");

    private final PodContainer container;
    private final Path file;
    private final List<Trap> traps = new ArrayList<>();
    private final List<String> ignoredKeys = new ArrayList<>();

    PodTraps(PodContainer container, Path file) throws PolicyException {
        this.container = container;
        this.file = file;
        if (container.isSet("privileged", true)) {
            privileged();
        } else {
            profile();
            capabilities();
        }
        for (String key : List.of("hostPID", "hostNetwork", "hostIPC")) {
            if (is(container.pod().find(key), true)) {
                add(
                        "host-namespace",
                        container.pod().child(key),
                        key + ": true puts every container of the pod in that namespace of the node's"
                                + (key.equals("hostPID") ? ", where it can act through the node's processes." : "."),
                        key + ": false");
            }
        }
        misplaced();
    }

    List<Trap> all() {
        return traps;
    }

    /** Warnings, since an assessment too must say what it passed over. */
    List<String> ignoredKeys() {
        return ignoredKeys;
    }

    private void privileged() throws PolicyException {
        List<String> lost = new ArrayList<>();
        container.profile().ifPresent(profile -> lost.add("seccompProfile"));
        if (!container.capabilities("drop").isEmpty()) {
            lost.add("capabilities.drop");
        }
        add(
                "privileged",
                container.setting("privileged").orElseThrow(),
                "privileged: true gives every capability and device, and no seccomp filter."
                        + (lost.isEmpty() ? "" : " It discards " + String.join(" and ", lost) + ".")
                        + " Add only the capabilities that it needs, and write:",
                "privileged: false");
    }

    private void profile() throws PolicyException {
        Optional<Node> profile = container.profile();
        if (profile.isPresent()) {
            if (ProfileType.of(profile.get()) == ProfileType.UNCONFINED) {
                add(
                        "unconfined",
                        profile.get(),
                        "type: Unconfined means no seccomp filter. In its place, write:",
                        DEFAULT_PROFILE);
            }
            return;
        }
        Optional<Node> annotation = container.oldAnnotation();
        annotation = annotation.isPresent() ? annotation : container.annotation(PodContainer.POD_ANNOTATION);
        if (annotation.isPresent()) {
            String value = annotation.get().text();
            add(
                    "seccomp-annotation",
                    annotation.get(),
                    "Kubernetes ignores this annotation since 1.27, so the container has no seccomp filter. In its securityContext, write:",
                    value.matches("localhost/[\\w./-]+")
                            ? "seccompProfile:\n  type: Localhost\n  localhostProfile: "
                                    + value.substring("localhost/".length())
                            : DEFAULT_PROFILE);
            return;
        }
        boolean hasContext = container.node().find("securityContext").isPresent();
        add(
                "no-seccomp-profile",
                container.context(),
                "With no seccompProfile the container has no seccomp filter, unless the kubelet runs with seccompDefault. In "
                        + (hasContext ? "its securityContext" : "the container") + ", write:",
                hasContext
                        ? DEFAULT_PROFILE
                        : "securityContext:\n" + DEFAULT_PROFILE.indent(2).stripTrailing());
    }

    private void capabilities() throws PolicyException {
        List<Node> added = container.capabilities("add");
        List<Node> dropped = container.capabilities("drop");
        spellings("add", added);
        spellings("drop", dropped);
        Optional<Node> profile = container.profile();
        boolean grows = profile.isPresent() && ProfileType.of(profile.get()) == ProfileType.RUNTIME_DEFAULT;
        for (Node node : added) {
            String name = bare(node.text());
            String rest = list("add", added, each -> bare(each).equals(name) ? "" : each);
            if (dropped.stream().anyMatch(each -> bare(each.value().asText()).equals(name))) {
                add(
                        "added-and-dropped",
                        node,
                        Text.quote(name) + " is both added and dropped. containerd and CRI-O drop it, and"
                                + " Docker adds it. In its place, write:",
                        rest);
            } else if (grows && (name.equals("SYS_ADMIN") || name.equals(CapabilityRequest.ALL))) {
                add(
                        "default-profile-widened",
                        node,
                        "RuntimeDefault grows with the capabilities: with SYS_ADMIN it allows mount,"
                                + " unshare, setns, bpf and perf_event_open. Unless the container needs them, write:",
                        rest);
            }
        }
    }

    private void spellings(String key, List<Node> names) throws PolicyException {
        for (Node node : names) {
            String name = node.text();
            String mend = list(key, names, PodTraps::bare);
            if (!isCapability(bare(name))) {
                add(
                        "unknown-capability",
                        node,
                        Text.quote(name) + " is no capability, so it " + key + "s none. Correct it, or write:",
                        mend);
            } else if (CapabilityRequest.isPrefixed(name)) {
                add(
                        "capability-prefix",
                        node,
                        "Under containerd a name with CAP_ does nothing, so " + Text.quote(name) + " is not "
                                + (key.equals("add") ? "added" : "dropped") + ". In its place, write:",
                        mend);
            }
        }
    }

    private static String list(String key, List<Node> names, UnaryOperator<String> change) {
        return key + ": "
                + names.stream()
                        .map(node -> change.apply(node.value().asText()))
                        .filter(name -> isCapability(bare(name)))
                        .distinct()
                        .toList();
    }

    private static String bare(String name) {
        return (CapabilityRequest.isPrefixed(name) ? name.substring(4) : name).toUpperCase(Locale.ROOT);
    }

    private static boolean isCapability(String name) {
        return name.equals(CapabilityRequest.ALL)
                || (!CapabilityRequest.isPrefixed(name)
                        && Capability.named(name).isPresent());
    }

    /** The API server drops a key that it does not know there, unless the client asks for strict validation. */
    private void misplaced() throws PolicyException {
        Node pod = container.pod();
        Node own = container.node();
        for (Node holder : List.of(pod, own)) {
            keys(holder, List.of("securityContext"), true, "");
            keys(holder, OF_POD, holder.equals(pod), "the pod's spec");
            keys(holder, OF_CONTAINER, false, "the container's securityContext");
            keys(holder, OF_BOTH, false, "securityContext");
            Optional<Node> context = holder.find("securityContext");
            if (context.isPresent()) {
                keys(context.get(), OF_BOTH, true, "");
                keys(context.get(), OF_CONTAINER, holder.equals(own), "the container's securityContext");
                keys(context.get(), OF_POD, false, "the pod's spec");
            }
        }
        keys(pod, List.of("initContainers", "volumes"), true, "");
        Optional<Node> capabilities = container.setting("capabilities");
        if (capabilities.isPresent()) {
            keys(capabilities.get(), List.of("add", "drop"), true, "");
        }
    }

    private void keys(Node holder, List<String> settings, boolean belongHere, String home) throws PolicyException {
        for (String key : holder.keys()) {
            for (String setting : settings) {
                if (key.replaceAll("[-_]", "").equalsIgnoreCase(setting) && !(belongHere && key.equals(setting))) {
                    Node node = holder.child(key);
                    String problem = belongHere
                            ? "Kubernetes does not know " + Text.quote(key) + ", which is spelt " + setting
                            : "Kubernetes does not know " + setting + " here; it belongs in " + home;
                    ignoredKeys.add(node.place() + ": " + problem);
                    add(
                            "ignored-setting",
                            node,
                            problem + ", as:",
                            setting + ": " + Text.printable(node.value().toString()));
                }
            }
        }
    }

    /** Keys of Docker's format in a Localhost profile. containerd reads the OCI format, and passes over them. */
    static List<Trap> inProfile(Path file, Node profile) throws PolicyException {
        List<Trap> traps = new ArrayList<>();
        Node root = profile.pick("archMap", "syscalls");
        root.find("archMap")
                .filter(map -> !map.value().isEmpty())
                .ifPresent(map -> traps.add(new Trap(
                        "profile-arch-map",
                        new Place(file, map.line()),
                        "containerd ignores archMap, so it kills 32-bit programs. To run them under the same rules, write in its place:",
                        Denial.EVERY_ABI)));
        for (Node item : root.list("syscalls", node -> node)) {
            Node entry = item.pick("name", "action", "includes", "excludes");
            Place place = new Place(file, item.line());
            if (entry.find("name").isPresent()) {
                traps.add(new Trap(
                        "profile-name",
                        new Place(file, entry.child("name").line()),
                        "containerd ignores \"name\", so this rule names no call. In its place, write:",
                        "\"names\": ["
                                + Text.printable(entry.child("name").value().toString()) + "]"));
            }
            for (String key : List.of("includes", "excludes")) {
                boolean gated = entry.child(key).value().valueStream().anyMatch(test -> !test.isEmpty());
                if (gated && entry.child("action").value().asText().matches("(?i)SCMP_ACT_(ALLOW|LOG)")) {
                    traps.add(new Trap(
                            "profile-condition",
                            place,
                            "containerd ignores \"" + key
                                    + "\", so this rule allows its calls in every container. Unless this one needs them,"
                                    + " remove the rule, or write in place of its names:",
                            "\"names\": []"));
                    break;
                }
            }
        }
        return traps;
    }

    private void add(String kind, Node at, String problem, String mend) {
        traps.add(new Trap(kind, new Place(file, at.line()), problem, mend));
    }
}
