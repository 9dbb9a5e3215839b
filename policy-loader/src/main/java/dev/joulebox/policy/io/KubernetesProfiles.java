package dev.joulebox.policy.io;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.PolicyException;
import java.nio.file.Path;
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

    /** Kinds that neither run a container nor can hold a policy. A ConfigMap can. */
    private static final Set<String> INERT = Set.of(
            "Namespace",
            "Service",
            "ServiceAccount",
            "Role",
            "RoleBinding",
            "ClusterRole",
            "ClusterRoleBinding",
            "Ingress",
            "PersistentVolumeClaim",
            "PodDisruptionBudget",
            "HorizontalPodAutoscaler");

    private final Map<String, Node> specs = new LinkedHashMap<>();
    private final List<Node> others = new ArrayList<>();
    private final Path file;

    KubernetesProfiles(Path file, List<Node> documents) throws PolicyException {
        this.file = file;
        for (Node document : documents) {
            collect(document);
        }
    }

    static boolean recognises(Node document) {
        return holdsProfile(document.value());
    }

    private static boolean holdsProfile(JsonNode object) {
        return isProfile(object)
                || (isList(object) && object.path("items").valueStream().anyMatch(KubernetesProfiles::holdsProfile));
    }

    private static boolean isProfile(JsonNode object) {
        return object.path("kind").asText().equalsIgnoreCase("SeccompProfile");
    }

    private static boolean isList(JsonNode object) {
        return List.of("List", "SeccompProfileList")
                .contains(object.path("kind").asText());
    }

    private void collect(Node object) throws PolicyException {
        if (isList(object.value())) {
            for (Node item : object.list("items", node -> node)) {
                collect(item);
            }
        } else if (isProfile(object.value())) {
            Node name = object.get("metadata").get("name");
            if (specs.put(name.text(), object.get("spec")) != null) {
                throw name.error("two profiles are named " + Text.quote(name.text()));
            }
        } else if (!object.isBlank()) {
            others.add(object);
        }
    }

    /** Hands on each profile, or the wanted one of several, and names every other object as skipped. */
    void into(Source.Sink sink, String stem, Optional<String> wanted) throws PolicyException {
        boolean several = specs.size() > 1;
        if (several && wanted.isPresent() && !specs.containsKey(wanted.get())) {
            throw new PolicyException(file + ": no profile is named " + Text.quote(wanted.get()) + "; the file has "
                    + Text.printable(String.join(", ", specs.keySet())));
        }
        for (String name : specs.keySet()) {
            if (!several || wanted.map(name::equals).orElse(true)) {
                sink.accept(new Source(
                        file,
                        several ? stem + ":" + Text.printable(name) : stem,
                        Optional.of(name),
                        (options, warnings) ->
                                Formats.compile(Optional.of(read(name, options, warnings)), options, warnings)));
            }
        }
        for (Node other : others) {
            String kind = other.value().path("kind").asText();
            sink.skip(new PolicySet.Skipped(
                    file,
                    InputFile.withoutName(file, other.place()) + ": "
                            + (kind.isEmpty() ? "this document" : "an object of kind " + Text.quote(kind))
                            + " is not a SeccompProfile",
                    !INERT.contains(kind)));
        }
    }

    /** A profile with the rules of its bases. How the operator orders them varies, so a base's denial is not relied on. */
    private Profile read(String name, ReadOptions options, List<String> warnings) throws PolicyException {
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
