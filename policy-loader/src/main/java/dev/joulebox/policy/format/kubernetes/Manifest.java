package dev.joulebox.policy.format.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.InputFile;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.format.PolicySource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The objects of one file, sorted into workloads, profiles and the rest. */
final class Manifest {
    private static final int MAX_OTHERS = 5000;
    private static final int MAX_CONTAINERS = 5000;

    /** Groups in which only the workloads that we read run containers: Kubernetes' own, and some for routing and secrets. */
    private static final Pattern INERT_GROUP = Pattern.compile("v1|(apps|autoscaling|policy|(?!kustomize).*\\.k8s\\.io"
            + "|cert-manager\\.io|external-secrets\\.io|(networking|security)\\.istio\\.io|traefik\\.io|cilium\\.io"
            + "|route\\.openshift\\.io)/.*");

    private static final Set<String> INERT_KINDS = Set.of(
            "Namespace", "Service", "ServiceMonitor", "PodMonitor", "PrometheusRule", "SealedSecret", "ScaledObject");

    private record Other(Node object, String kind) {}

    private final Path file;
    private final KubernetesProfiles profiles;
    private final List<Workload> workloads = new ArrayList<>();
    private final Map<String, String> handlers = new HashMap<>();
    private final List<Other> others = new ArrayList<>();

    Manifest(Path file, List<Node> documents) throws PolicyException {
        this.file = file;
        this.profiles = new KubernetesProfiles(file);
        for (Node document : documents) {
            collect(document, "");
        }
    }

    static boolean holdsObjects(JsonNode document) {
        String kind = document.path("kind").asText();
        return document.isArray()
                ? document.valueStream().anyMatch(Manifest::holdsObjects)
                : (!kind.isEmpty() && document.has("apiVersion"))
                        || kind.matches("(?i)(SeccompProfile)?(List)?(?<=.)")
                        || Workload.isBuiltIn(kind);
    }

    KubernetesProfiles profiles() {
        return profiles;
    }

    /** @param implied the API leaves out the kind of a typed list's items */
    private void collect(Node object, String implied) throws PolicyException {
        String kind = object.value().path("kind").asText(implied);
        if (object.value().isArray() || (kind.endsWith("List") && object.value().has("items"))) {
            Node items = object.value().isArray() ? object : object.child("items");
            for (Node item : items.isBlank() ? List.<Node>of() : items.list(node -> node)) {
                collect(item, kind.replaceFirst("List$", ""));
            }
        } else if (kind.equalsIgnoreCase("SeccompProfile")) {
            profiles.add(object);
        } else if (!object.isBlank()) {
            List<Workload> found = Workload.in(object, kind);
            workloads.addAll(found);
            if (kind.equals("RuntimeClass")) {
                handlers.put(
                        object.get("metadata").get("name").text(),
                        object.get("handler").text());
            }
            if (found.isEmpty()) {
                others.add(new Other(object, kind));
            }
            if (others.size() > MAX_OTHERS) {
                throw object.error("the file holds more than " + MAX_OTHERS + " other objects, which is the limit");
            }
        }
    }

    /** Hands on each container, and each profile that none of them uses, and names every other object as skipped. */
    void into(PolicySource.Sink sink, String stem) throws PolicyException {
        LocalhostProfiles localhost =
                new LocalhostProfiles(file, profiles, sink.options().seccompRoot());
        boolean oneProfile = sink.options().profile().isPresent()
                && sink.options().container().isEmpty()
                && !profiles.isEmpty();
        List<PodContainer> containers = new ArrayList<>();
        for (Workload workload : workloads) {
            if (oneProfile) {
                skip(sink, workload.object(), "--profile names a SeccompProfile, and this is a workload", true);
            } else if (workload.isForWindows()) {
                skip(sink, workload.object(), "this workload is for Windows", false);
            } else {
                containers.addAll(workload.containers());
            }
            if (containers.size() > MAX_CONTAINERS) {
                throw workload.object()
                        .error("the file holds more than " + MAX_CONTAINERS + " containers, which is the limit");
            }
        }
        List<String> names = ContainerNames.of(containers);
        for (int i = 0; i < containers.size(); i++) {
            if (sink.wants(names.get(i))) {
                sink.accept(new PodReader(containers.get(i), file, localhost, handlers, sink.options())
                        .source(names.get(i)));
            }
        }
        if (sink.options().container().isEmpty()) {
            profiles.into(sink, stem, localhost.used());
        }
        skipOthers(sink);
    }

    private void skipOthers(PolicySource.Sink sink) {
        Set<String> inert = new TreeSet<>();
        for (Other other : others) {
            String kind = Text.quote(other.kind());
            if (isInert(other)) {
                inert.add(Text.shortened(Text.printable(other.kind()), 64));
            } else if (other.kind().isEmpty()) {
                skip(sink, other.object(), "this document has no kind", true);
            } else if (other.kind().equals("Kustomization")) {
                skip(
                        sink,
                        other.object(),
                        "a Kustomization may change the workloads; give the output of 'kubectl kustomize'",
                        true);
            } else if (Workload.isBuiltIn(other.kind())) {
                skip(
                        sink,
                        other.object(),
                        "this " + kind + " has no containers at " + Workload.pathIn(other.kind()),
                        true);
            } else {
                skip(
                        sink,
                        other.object(),
                        "an object of kind " + kind + " may start pods or hold a profile, in a way that we do not read",
                        true);
            }
        }
        if (!inert.isEmpty()) {
            sink.skip(file, "objects that run no container: " + String.join(", ", inert), false);
        }
    }

    private static boolean isInert(Other other) {
        JsonNode object = other.object().value();
        String group = object.path("apiVersion").asText();
        return (INERT_GROUP.matcher(group).matches()
                        || (INERT_KINDS.contains(other.kind()) && !group.contains("knative")))
                && !other.kind().isEmpty()
                && !Workload.isBuiltIn(other.kind())
                && object.findValues("containers").stream().noneMatch(JsonNode::isArray)
                && !object.path("data").toString().contains("SCMP_ACT_");
    }

    private void skip(PolicySource.Sink sink, Node object, String reason, boolean mayBePolicy) {
        sink.skip(file, InputFile.withoutName(file, object.place()) + ": " + reason, mayBePolicy);
    }
}
