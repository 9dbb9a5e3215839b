package dev.joulebox.policy.format.oci;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.format.PolicyFile;
import dev.joulebox.policy.format.PolicyFormat;
import dev.joulebox.policy.format.PolicySource;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.policy.format.seccomp.Dialect;
import dev.joulebox.policy.format.seccomp.ProfileFilters;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A container's whole {@code config.json}. It tells of no Landlock domain, and not always of the descriptors. */
public final class OciFormat extends PolicyFormat {
    /** The keys that decide the bundle, at any depth. */
    private static final Set<String> KEYS = Set.of(
            ("process capabilities bounding permitted effective inheritable ambient noNewPrivileges root readonly mounts"
                            + " destination type source options hooks annotations linux namespaces path devices resources"
                            + " allow major minor access rootfsPropagation readonlyPaths terminal seccomp defaultAction defaultErrnoRet"
                            + " architectures syscalls names action errnoRet args index op value valueTwo")
                    .split(" ", -1));

    /** libcap, and so crun, takes a number too, and ignores what follows a number or a name. */
    private static final Pattern LIBCAP_NAME =
            Pattern.compile("(?i)(0x[0-9a-f]{1,7}|0[0-7]{0,9}|[1-9]\\d{0,8})|(cap_[a-z_]+)");

    private static final int MAX_CAPABILITIES = 1000;

    public OciFormat() {
        super("oci", "an OCI config.json", "ociVersion");
    }

    @Override
    public Optional<PolicySource> recognise(PolicyFile file) throws PolicyException {
        return file.rootWith("ociVersion", "linux")
                .map(root -> file.source(PolicySource.Kind.OCI, (options, warnings) -> read(root, options, warnings))
                        .from(Origin.of(OciPhrases.of(root))));
    }

    private static Bundle read(Node source, ReadOptions options, List<String> warnings) throws PolicyException {
        Node root = source.pick("process", "root", "mounts", "hooks", "annotations", "linux");
        Node linux = root.get("linux")
                .pick("namespaces", "seccomp", "devices", "resources", "rootfsPropagation", "readonlyPaths");
        OciExtensions extensions = OciExtensions.of(root, warnings);
        OciEngine engine = new OciEngine(source.value());
        Bundle bundle = Bundle.of(FilterStack.EMPTY);
        Optional<Node> seccomp = linux.find("seccomp");
        if (seccomp.isPresent()) {
            Bundle filters = ProfileFilters.of(seccomp.get(), stated -> List.of(Dialect.OCI))
                    .bundle(options, warnings);
            bundle = options.nominal() || !extensions.replaceFilter() ? filters : bundle;
        }
        Set<Namespace> namespaces = namespaces(linux, engine, warnings);
        bundle = bundle.withNamespaces(namespaces);
        bundle = engine.streams().map(bundle::withDescriptors).orElse(bundle);
        boolean userNamespace = linux.list(
                        "namespaces", node -> namespace(node.pick("type").get("type")))
                .contains(Namespace.USER);
        // Without privilege, a runtime may be unable to apply the device rules, and go on without them.
        boolean deviceRules =
                (!userNamespace || engine.isKubelets()) && (options.nominal() || !extensions.allowDevices());
        boolean hostSysfs = !options.nominal() && (userNamespace || !namespaces.contains(Namespace.NET));
        List<Mount> mounts = OciMounts.read(root, linux, hostSysfs, options.nominal());
        if (options.nominal() || !extensions.changeMounts()) {
            bundle = bundle.withMounts(mounts);
            if (deviceRules && namespaces.contains(Namespace.PID) && !OciMounts.bindsCgroups(mounts)) {
                bundle =
                        OciMounts.allowedDevices(linux).map(bundle::withDevices).orElse(bundle);
            }
        }
        Optional<Node> process = root.optional("process", node -> node.pick("capabilities", "noNewPrivileges"));
        if (process.isPresent()) {
            bundle = bundle.withNoNewPrivileges(
                    process.get().optional("noNewPrivileges", Node::bool).orElse(false));
            // With no capabilities named, crun drops all and runc 1.3 drops none, so they stay unknown.
            bundle = process.get()
                    .optional("capabilities", node -> capabilities(node, warnings))
                    .map(bundle::withCapabilities)
                    .orElse(bundle);
        }
        Optional<Node> miscased = source.without("annotations").miscased(KEYS);
        miscased.ifPresent(key -> warnings.add(key.place()
                + ": runc reads this key and crun ignores it, because of its letter case; a verdict counts on"
                + " nothing but the capabilities until it is spelt as in the specification"));
        if (miscased.isEmpty() || options.nominal()) {
            return bundle;
        }
        // A set that crun does not see is empty, so the capabilities are no more than runc's.
        Bundle unknown = Bundle.of(FilterStack.EMPTY);
        return bundle.capabilities().map(unknown::withCapabilities).orElse(unknown);
    }

    private static Set<Namespace> namespaces(Node linux, OciEngine engine, List<String> warnings)
            throws PolicyException {
        Set<Namespace> own = EnumSet.noneOf(Namespace.class);
        for (Node item : linux.list("namespaces", node -> node.pick("type", "path"))) {
            Namespace namespace = namespace(item.get("type"));
            String path = item.optional("path", Node::text).orElse("");
            if (path.isEmpty() || engine.isOwn(namespace, path)) {
                own.add(namespace);
            } else {
                warnings.add(item.place() + ": the " + namespace
                        + " namespace is joined, not made, so it counts as the host's");
            }
        }
        return own;
    }

    private static Namespace namespace(Node type) throws PolicyException {
        return type.text().toLowerCase(Locale.ROOT).equals("network")
                ? Namespace.NET
                : type.oneOf(List.of(Namespace.values()));
    }

    /** All five sets together: a capability in any of them may be held now or after an exec. */
    private static Set<Capability> capabilities(Node node, List<String> warnings) throws PolicyException {
        List<Node> names = new ArrayList<>();
        if (node.value().isArray()) {
            names.addAll(node.atMost(MAX_CAPABILITIES).list(item -> item));
        } else {
            Node sets = node.lenient(warnings, "bounding", "permitted", "effective", "inheritable", "ambient");
            for (String set : sets.keys()) {
                names.addAll(
                        sets.optional(set, list -> list.atMost(MAX_CAPABILITIES).list(item -> item))
                                .orElse(List.of()));
            }
        }
        Set<Capability> held = EnumSet.noneOf(Capability.class);
        for (Node name : names) {
            Optional<Capability> capability = capability(name.text());
            capability.ifPresent(held::add);
            if (capability.isEmpty()) {
                warnings.add(name.place() + ": the runtime skips " + Text.quote(name.text())
                        + ", which is no capability that we know");
            }
        }
        return held;
    }

    static Optional<Capability> capability(String name) {
        Matcher start = LIBCAP_NAME.matcher(name);
        if (!start.lookingAt()) {
            return Capability.named(name);
        }
        return start.group(2) != null
                ? Capability.named(start.group(2))
                : Stream.of(Capability.values())
                        .skip(Integer.decode(start.group(1)))
                        .findFirst();
    }
}
