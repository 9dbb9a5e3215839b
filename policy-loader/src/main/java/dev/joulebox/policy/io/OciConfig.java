package dev.joulebox.policy.io;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.PolicyException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** A container's whole {@code config.json}. It does not tell what descriptors are passed in, nor any Landlock domain. */
final class OciConfig {
    private OciConfig() {}

    static Bundle read(Node source, ReadOptions options, List<String> warnings) throws PolicyException {
        Node root = source.pick("process", "root", "mounts", "hooks", "linux");
        Node linux = root.get("linux").pick("namespaces", "seccomp", "devices", "resources");
        Bundle bundle = Bundle.of(FilterStack.EMPTY);
        if (linux.find("seccomp").isPresent()) {
            Optional<Profile> profile =
                    new ProfileParser(ProfileParser.Dialect.OCI, options, warnings).parse(linux.get("seccomp"));
            bundle = Formats.compile(profile, options, warnings);
        }
        Set<Namespace> namespaces = namespaces(linux, warnings);
        boolean userNamespace = linux.list(
                        "namespaces", node -> namespace(node.pick("type").get("type")))
                .contains(Namespace.USER);
        bundle = bundle.withNamespaces(namespaces).withMounts(OciMounts.read(root, linux, userNamespace));
        Optional<Node> process = root.optional("process", node -> node.pick("capabilities", "noNewPrivileges"));
        if (process.isPresent()) {
            bundle = bundle.withNoNewPrivileges(
                    process.get().optional("noNewPrivileges", Node::bool).orElse(false));
            bundle = process.get()
                    .optional("capabilities", node -> capabilities(node, warnings))
                    .map(bundle::withCapabilities)
                    .orElse(bundle);
        }
        if (root.find("hooks").filter(hooks -> !hooks.value().isEmpty()).isPresent()) {
            warnings.add(root.get("hooks").place()
                    + ": hooks run on the host and may add mounts or devices, which are not counted");
        }
        return bundle;
    }

    private static Set<Namespace> namespaces(Node linux, List<String> warnings) throws PolicyException {
        Set<Namespace> own = EnumSet.noneOf(Namespace.class);
        for (Node item : linux.list("namespaces", node -> node.pick("type", "path"))) {
            Namespace namespace = namespace(item.get("type"));
            if (item.optional("path", Node::text).orElse("").isEmpty()) {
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
            names.addAll(node.list(item -> item));
        } else {
            Node sets = node.lenient(warnings, "bounding", "permitted", "effective", "inheritable", "ambient");
            for (String set : sets.keys()) {
                names.addAll(sets.list(set, item -> item));
            }
        }
        Set<Capability> held = EnumSet.noneOf(Capability.class);
        for (Node name : names) {
            Optional<Capability> capability = Capability.named(name.text());
            capability.ifPresent(held::add);
            if (capability.isEmpty()) {
                warnings.add(name.place() + ": the runtime skips " + Text.quote(name.text())
                        + ", which is no capability that we know");
            }
        }
        return held;
    }
}
