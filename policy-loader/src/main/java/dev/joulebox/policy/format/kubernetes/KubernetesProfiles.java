package dev.joulebox.policy.format.kubernetes;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.PolicyException;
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
import java.util.stream.Stream;

/** The Security Profiles Operator's {@code SeccompProfile} objects in one file. */
final class KubernetesProfiles {
    /** The operator's own limit on a chain of base profiles. */
    private static final int MAX_BASES = 15;

    private static final int MAX_PROFILES = 500;

    private final Map<String, Node> objects = new LinkedHashMap<>();
    private final Path file;

    KubernetesProfiles(Path file) {
        this.file = file;
    }

    boolean isEmpty() {
        return objects.isEmpty();
    }

    /** The name of the one that the operator writes as {@code STEM.json}. */
    Optional<String> writtenAs(Optional<String> namespace, String stem) {
        return Stream.of(stem, stem + ".json")
                .filter(name -> {
                    Node object = objects.get(name);
                    return object != null
                            && (namespace(object).isEmpty()
                                    || namespace.map(namespace(object)::equals).orElse(true));
                })
                .findFirst();
    }

    OperatorProfile profile(String name) throws PolicyException {
        return new OperatorProfile(chain(name));
    }

    void add(Node object) throws PolicyException {
        Node name = object.get("metadata").get("name");
        if (objects.put(name.text(), object) != null) {
            throw name.error("two profiles are named " + Text.quote(name.text()));
        }
        if (objects.size() > MAX_PROFILES) {
            throw object.error("the file holds more than " + MAX_PROFILES + " profiles, which is the limit");
        }
    }

    /** Hands on each profile, or the wanted one of several. One that a container uses is a part of that subject. */
    void into(PolicySource.Sink sink, String stem, Set<String> used) throws PolicyException {
        Optional<String> wanted = sink.options().profile();
        Budget budget = new Budget();
        boolean several = objects.size() > 1;
        if (several && wanted.isPresent() && !objects.containsKey(wanted.get())) {
            throw new PolicyException(file + ": no profile is named " + Text.quote(wanted.get()) + "; the file has "
                    + Text.printable(String.join(", ", objects.keySet())));
        }
        for (String name : objects.keySet()) {
            if (!used.contains(name) && (!several || wanted.map(name::equals).orElse(true))) {
                OperatorProfile profile = profile(name);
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
