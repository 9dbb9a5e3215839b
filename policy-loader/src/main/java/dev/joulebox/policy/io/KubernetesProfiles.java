package dev.joulebox.policy.io;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.PolicyException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The Security Profiles Operator's {@code SeccompProfile} objects in one file, which may hold other kinds too. */
final class KubernetesProfiles {
    /** The operator's own limit on a chain of base profiles. */
    private static final int MAX_BASES = 15;

    private final Map<String, Node> specs = new LinkedHashMap<>();

    KubernetesProfiles(List<Node> documents) throws PolicyException {
        for (Node document : documents) {
            collect(document);
        }
    }

    private void collect(Node object) throws PolicyException {
        String kind = object.value().path("kind").asText();
        if (kind.equals("List") || kind.equals("SeccompProfileList")) {
            for (Node item : object.list("items", node -> node)) {
                collect(item);
            }
        } else if (kind.equalsIgnoreCase("SeccompProfile")) {
            Node name = object.get("metadata").get("name");
            if (specs.put(name.text(), object.get("spec")) != null) {
                throw name.error("two profiles are named " + Text.quote(name.text()));
            }
        }
    }

    Set<String> names() {
        return specs.keySet();
    }

    /** A profile with the rules of its bases. How the operator orders them varies, so a base's denial is not relied on. */
    Profile read(String name, ReadOptions options, List<String> warnings) throws PolicyException {
        Node spec = Optional.ofNullable(specs.get(name)).orElseThrow();
        Profile own = parse(spec, options, warnings);
        List<Profile.Entry> entries = new ArrayList<>(own.entries());
        for (int depth = 0;
                !spec.optional("baseProfileName", Node::text).orElse("").isEmpty();
                depth++) {
            Node reference = spec.get("baseProfileName");
            if (depth == MAX_BASES) {
                throw reference.error("the base profiles form a loop, or a chain of more than " + MAX_BASES);
            }
            spec = reference.named(
                    "a profile in this file; append the base profile to it, after a line '---'",
                    base -> Optional.ofNullable(specs.get(base)));
            entries.addAll(
                    0,
                    parse(spec, options, warnings).entries().stream()
                            .map(entry -> entry.action().mayRun() ? entry : entry.inDoubt())
                            .toList());
        }
        return new Profile(own.source(), own.defaultAction(), own.abis(), entries);
    }

    private static Profile parse(Node spec, ReadOptions options, List<String> warnings) throws PolicyException {
        Node action = spec.get("defaultAction");
        ObjectNode profile = ((ObjectNode) spec.value()).deepCopy().remove(List.of("baseProfileName", "disabled"));
        return new ProfileParser(ProfileParser.Dialect.OCI, options, warnings)
                .parse(new Node(spec.document(), spec.pointer(), profile))
                .orElseThrow(() -> action.error("the default action is empty"));
    }
}
