package dev.joulebox.policy.format.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.InputFile;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.format.PolicySource;
import dev.joulebox.policy.format.seccomp.Budget;
import dev.joulebox.policy.format.seccomp.ProfileFilters;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The Security Profiles Operator's {@code SeccompProfile} objects in one file, which may hold other kinds too. */
final class KubernetesProfiles {
    /** The operator's own limit on a chain of base profiles. */
    private static final int MAX_BASES = 15;

    private static final int MAX_PROFILES = 500;
    private static final int MAX_OTHERS = 5000;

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

    private final Map<String, Node> objects = new LinkedHashMap<>();
    private final List<Node> others = new ArrayList<>();
    private final Path file;

    KubernetesProfiles(Path file, List<Node> documents) throws PolicyException {
        this.file = file;
        for (Node document : documents) {
            collect(document);
        }
    }

    static boolean holdsProfile(JsonNode object) {
        return isProfile(object)
                || isProfileList(object)
                || (isList(object) && object.path("items").valueStream().anyMatch(KubernetesProfiles::holdsProfile));
    }

    private static boolean isProfile(JsonNode object) {
        return object.path("kind").asText().equalsIgnoreCase("SeccompProfile");
    }

    private static boolean isList(JsonNode object) {
        return object.path("kind").asText().equals("List") || isProfileList(object);
    }

    private static boolean isProfileList(JsonNode object) {
        return object.path("kind").asText().equals("SeccompProfileList")
                && !object.path("items").isEmpty();
    }

    private void collect(Node object) throws PolicyException {
        if (isList(object.value())) {
            for (Node item : object.list("items", node -> node)) {
                // The API leaves out the kind of a typed list's items.
                if (isProfileList(object.value()) && !item.value().has("kind")) {
                    add(item);
                } else {
                    collect(item);
                }
            }
        } else if (isProfile(object.value())) {
            add(object);
        } else if (!object.isBlank()) {
            others.add(object);
            if (others.size() > MAX_OTHERS) {
                throw object.error("the file holds more than " + MAX_OTHERS + " other objects, which is the limit");
            }
        }
    }

    private void add(Node object) throws PolicyException {
        Node name = object.get("metadata").get("name");
        if (objects.put(name.text(), object) != null) {
            throw name.error("two profiles are named " + Text.quote(name.text()));
        }
        if (objects.size() > MAX_PROFILES) {
            throw object.error("the file holds more than " + MAX_PROFILES + " profiles, which is the limit");
        }
    }

    /** Hands on each profile, or the wanted one of several, and names every other object as skipped. */
    void into(PolicySource.Sink sink, String stem) throws PolicyException {
        Optional<String> wanted = sink.options().profile();
        Budget budget = new Budget();
        boolean several = objects.size() > 1;
        if (several && wanted.isPresent() && !objects.containsKey(wanted.get())) {
            throw new PolicyException(file + ": no profile is named " + Text.quote(wanted.get()) + "; the file has "
                    + Text.printable(String.join(", ", objects.keySet())));
        }
        for (String name : objects.keySet()) {
            if (!several || wanted.map(name::equals).orElse(true)) {
                OperatorProfile profile = new OperatorProfile(chain(name));
                sink.accept(new PolicySource(
                        file,
                        several ? stem + ":" + Text.printable(name) : stem,
                        PolicySource.Kind.OCI,
                        Optional.of(name),
                        new ProfileFilters(profile, budget)::bundle,
                        new Origin(
                                Optional.of(new Origin.Place(
                                        file, profile.chain().get(0).get("spec").line())),
                                List.of(),
                                profile.phrases())));
            }
        }
        for (Node other : others) {
            String kind = other.value().path("kind").asText();
            sink.skip(
                    file,
                    InputFile.withoutName(file, other.place()) + ": "
                            + (kind.isEmpty() ? "this document" : "an object of kind " + Text.quote(kind))
                            + " is not a SeccompProfile",
                    !INERT.contains(kind));
        }
    }

    /** The profile, then its base, then that one's. */
    private List<Node> chain(String name) throws PolicyException {
        List<Node> chain = new ArrayList<>();
        Node object = Objects.requireNonNull(objects.get(name));
        while (true) {
            chain.add(object);
            Node spec = object.get("spec");
            if (spec.optional("baseProfileName", Node::text).orElse("").isEmpty()) {
                return chain;
            }
            Node reference = spec.get("baseProfileName");
            if (chain.size() > MAX_BASES) {
                throw reference.error("the base profiles form a loop, or a chain of more than " + MAX_BASES);
            }
            object = reference.named(
                    "a profile in this file; append the base profile to it, after a line '---'",
                    base -> Optional.ofNullable(objects.get(base)));
            String ours = namespace(chain.get(0));
            if (!ours.isEmpty() && !namespace(object).isEmpty() && !ours.equals(namespace(object))) {
                throw reference.error("the profile of that name in this file is in another namespace");
            }
        }
    }

    private static String namespace(Node object) {
        return object.value().path("metadata").path("namespace").asText();
    }
}
