package dev.joulebox.policy.format.bundle;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.LandlockRight.Kind;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.format.PolicyFile;
import dev.joulebox.policy.format.PolicyFormat;
import dev.joulebox.policy.format.PolicySource;
import java.util.Base64;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Reads a bundle strictly: what it does not understand, it refuses. */
public final class BundleFormat extends PolicyFormat {
    /** The newest {@code bundleVersion} that this release reads. */
    private static final int VERSION = 3;

    /** The engine holds each mount against the others. A busy Kubernetes node has a few thousand. */
    public static final int MAX_MOUNTS = 10_000;

    /** The launcher makes two. */
    private static final int MAX_STAGES = 64;

    public BundleFormat() {
        super("bundle", "a Joulebox bundle", "bundleVersion");
    }

    @Override
    public Optional<PolicySource> recognise(PolicyFile file) throws PolicyException {
        return file.rootWith("bundleVersion", "stages")
                .map(root -> file.source(PolicySource.Kind.EXACT, (options, warnings) -> parse(root))
                        .from(Origin.of(BundlePhrases.of(root))));
    }

    public static Bundle parse(Node root) throws PolicyException {
        Node version = root.get("bundleVersion");
        if (version.integer(1, Integer.MAX_VALUE) > VERSION) {
            throw version.error("version " + version.value() + " is newer than this release reads (" + VERSION
                    + "); upgrade Joulebox");
        }
        root.only(
                "bundleVersion",
                "arch",
                "program",
                "stages",
                "namespaces",
                "capabilities",
                "noNewPrivileges",
                "mounts",
                "devices",
                "landlock",
                "descriptors",
                "limits",
                "brokers",
                "tasks");
        Bundle bundle = new Bundle(
                root.optional("arch", node -> node.named("x86_64 or aarch64", Arch::named)),
                root.optional("program", BundleFormat::program),
                stages(root.get("stages").atMost(MAX_STAGES)),
                root.optional(
                        "namespaces", node -> Set.copyOf(node.list(item -> item.oneOf(List.of(Namespace.values()))))),
                root.optional(
                        "capabilities",
                        node -> Set.copyOf(node.list(item -> item.named("a capability", Capability::named)))),
                root.optional("noNewPrivileges", Node::bool),
                root.optional("mounts", node -> node.atMost(MAX_MOUNTS).list(BundleFormat::mount)),
                root.optional(
                        "devices", node -> Set.copyOf(node.atMost(MAX_MOUNTS).list(BundleFormat::device))),
                root.optional("landlock", BundleFormat::landlock),
                root.optional("descriptors", BundleFormat::descriptors),
                root.optional("limits", BundleFormat::limits),
                root.optional("brokers", node -> node.list(BundleFormat::broker)),
                root.optional("tasks", node -> node.integer(1, Integer.MAX_VALUE)));
        if (version.integer(1, VERSION) < versionOf(bundle)) {
            throw version.error(
                    versionOf(bundle) == 2
                            ? "the mount flag nopseudo needs version 2"
                            : "'devices', the mount flag ordinary and a descriptor of kind null or journal need version 3");
        }
        return bundle;
    }

    /** The oldest version that can say all of it, so that a policy keeps its revision when the format grows. */
    public static int versionOf(Bundle bundle) {
        if (bundle.devices().isPresent()
                || bundle.descriptors().orElse(List.of()).stream()
                        .anyMatch(descriptor ->
                                descriptor.is(Descriptor.Kind.NULL) || descriptor.is(Descriptor.Kind.JOURNAL))
                || bundle.mounts().orElse(List.of()).stream()
                        .anyMatch(mount -> mount.flags().contains(Mount.Flag.ORDINARY))) {
            return 3;
        }
        return bundle.mounts().orElse(List.of()).stream()
                        .anyMatch(mount -> mount.flags().contains(Mount.Flag.NOPSEUDO))
                ? 2
                : 1;
    }

    private static Bundle.Program program(Node node) throws PolicyException {
        node.only("sha256", "toolchain");
        return new Bundle.Program(
                node.get("sha256").text(), node.get("toolchain").text());
    }

    private static List<Bundle.Stage> stages(Node node) throws PolicyException {
        List<Bundle.Stage> stages = node.list(stage -> new Bundle.Stage(
                stage.only("name", "seccomp").get("name").text(),
                stage.get("seccomp").list(BundleFormat::filter)));
        try {
            return Bundle.of(stages).stages();
        } catch (IllegalArgumentException e) {
            throw node.error(String.valueOf(e.getMessage()));
        }
    }

    private static BpfProgram filter(Node node) throws PolicyException {
        String text = node.text();
        try {
            return BpfProgram.fromBytes(Base64.getDecoder().decode(text));
        } catch (IllegalArgumentException e) {
            throw node.error("a filter is cBPF in base64, and this is not base64");
        } catch (PolicyException e) {
            throw e.in(node.place());
        }
    }

    private static Mount mount(Node node) throws PolicyException {
        node.only("target", "type", "content", "source", "link", "flags", "options");
        String type = node.get("type").text();
        Optional<String> link = node.optional("link", Node::text);
        if (type.equals(Mount.SYMLINK) != link.isPresent()) {
            throw node.error("a mount has a 'link' if and only if its type is symlink");
        }
        Mount mount = new Mount(
                absolutePath(node.get("target")),
                type,
                node.optional("content", Node::text),
                node.optional("source", Node::text),
                link,
                Set.copyOf(node.list("flags", flag -> flag.oneOf(List.of(Mount.Flag.values())))),
                node.optional("options", Node::text));
        if (mount.holdsNoPseudo() && !mount.bindsFiles()) {
            throw node.error("only a bind of files can be nopseudo or ordinary");
        }
        return mount;
    }

    private static String device(Node node) throws PolicyException {
        if (!node.text().startsWith("/dev/")) {
            throw node.error(Text.quote(node.text()) + " is not the usual path of a device, such as /dev/null");
        }
        return node.text();
    }

    private static String absolutePath(Node node) throws PolicyException {
        String path = node.text();
        if (!path.startsWith("/") || path.indexOf('\0') >= 0) {
            throw node.error(Text.quote(path) + " is not an absolute path");
        }
        return path;
    }

    private static Landlock landlock(Node node) throws PolicyException {
        int abi = node.only("abi", "layers").get("abi").integer(0, Landlock.LATEST_ABI);
        List<Landlock.Layer> layers = node.get("layers").list(layer -> layer(layer, abi));
        if (layers.size() > Landlock.MAX_LAYERS) {
            throw node.get("layers").error("the kernel takes at most 16 layers, and here are " + layers.size());
        }
        return new Landlock(abi, layers);
    }

    private static Landlock.Layer layer(Node node, int abi) throws PolicyException {
        node.only("handledFs", "handledNet", "scoped", "paths", "ports");
        Set<LandlockRight> handled = EnumSet.noneOf(LandlockRight.class);
        handled.addAll(node.list("handledFs", item -> right(item, Kind.FS, abi)));
        handled.addAll(node.list("handledNet", item -> right(item, Kind.NET, abi)));
        handled.addAll(node.list("scoped", item -> right(item, Kind.SCOPE, abi)));
        return new Landlock.Layer(
                handled,
                node.list(
                        "paths",
                        rule -> new Landlock.PathRule(
                                rule.only("path", "access").get("path").text(), granted(rule, Kind.FS, abi, handled))),
                node.list(
                        "ports",
                        rule -> new Landlock.PortRule(
                                rule.only("port", "access").get("port").integer(0, 65535),
                                granted(rule, Kind.NET, abi, handled))));
    }

    private static Set<LandlockRight> granted(Node rule, Kind kind, int abi, Set<LandlockRight> handled)
            throws PolicyException {
        return Set.copyOf(rule.get("access").list(item -> {
            LandlockRight right = right(item, kind, abi);
            if (!handled.contains(right)) {
                throw item.error("the kernel refuses to grant " + right + " in a layer that does not handle it");
            }
            return right;
        }));
    }

    private static LandlockRight right(Node node, Kind kind, int abi) throws PolicyException {
        LandlockRight right = node.oneOf(LandlockRight.ofAbi(Landlock.LATEST_ABI, kind));
        if (right.sinceAbi() > abi) {
            throw node.error(right + " needs Landlock ABI " + right.sinceAbi() + ", and the bundle states " + abi);
        }
        return right;
    }

    private static List<Descriptor> descriptors(Node node) throws PolicyException {
        List<Descriptor> descriptors = node.list(item -> new Descriptor(
                item.only("fd", "kind").get("fd").integer(0, Integer.MAX_VALUE),
                item.optional("kind", kind -> kind.oneOf(List.of(Descriptor.Kind.values())))));
        if (descriptors.stream().map(Descriptor::fd).distinct().count() != descriptors.size()) {
            throw node.error("a descriptor is listed twice");
        }
        return descriptors;
    }

    private static Map<String, Long> limits(Node node) throws PolicyException {
        Map<String, Long> limits = new TreeMap<>();
        for (String key : node.keys()) {
            limits.put(key, node.child(key).number(0, Long.MAX_VALUE));
        }
        return limits;
    }

    private static Bundle.Broker broker(Node node) throws PolicyException {
        node.only("name", "description");
        return new Bundle.Broker(
                node.get("name").text(),
                node.optional("description", Node::text).orElse(""));
    }
}
