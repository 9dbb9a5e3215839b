package dev.joulebox.policy.format.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * One pod template, and the object that holds it.
 *
 * @param template has the pod's {@code metadata} and {@code spec}
 */
record Workload(Node object, String kind, String name, Node template) {
    static final List<String> KINDS = List.of(
            "Pod",
            "PodTemplate",
            "Deployment",
            "StatefulSet",
            "DaemonSet",
            "ReplicaSet",
            "ReplicationController",
            "Job",
            "CronJob");

    /** Groups whose objects hold schemas or patterns in the shape of a template. */
    private static final Pattern DESCRIBES_PODS =
            Pattern.compile("(apiextensions\\.k8s\\.io|.*kyverno\\.io|.*gatekeeper\\.sh)/.*");

    static boolean isBuiltIn(String kind) {
        return KINDS.stream().anyMatch(kind::equalsIgnoreCase);
    }

    /** Where a built-in kind lists its containers. */
    static String pathIn(String kind) {
        return switch (kind.toLowerCase(Locale.ROOT)) {
                    case "pod" -> "";
                    case "podtemplate" -> "template.";
                    case "cronjob" -> "spec.jobTemplate.spec.template.";
                    default -> "spec.template.";
                }
                + "spec.containers";
    }

    /** In any other kind than a pod, a template is known by its shape, so that custom resources are read too. */
    static List<Workload> in(Node object, String kind) throws PolicyException {
        List<Node> templates = new ArrayList<>();
        if (kind.equalsIgnoreCase("Pod")) {
            templates.addAll(hasContainers(object.value()) ? List.of(object) : List.of());
        } else if (kind.equalsIgnoreCase("PodTemplate")) {
            search(object.without("metadata"), templates);
        } else if (!kind.isEmpty()
                && !DESCRIBES_PODS
                        .matcher(object.value().path("apiVersion").asText())
                        .matches()) {
            search(object.child("spec"), templates);
        }
        List<Workload> workloads = new ArrayList<>();
        for (Node template : templates) {
            Node metadata = object.get("metadata");
            Node name = metadata.find("name").isEmpty()
                            && metadata.find("generateName").isPresent()
                    ? metadata.get("generateName")
                    : metadata.get("name");
            workloads.add(new Workload(object, kind, name.text(), template));
        }
        return workloads;
    }

    private static void search(Node node, List<Node> templates) throws PolicyException {
        if (node.value().isArray()) {
            for (Node item : node.list(each -> each)) {
                search(item, templates);
            }
        } else if (node.value().isObject()) {
            for (String key : node.keys()) {
                if (key.toLowerCase(Locale.ROOT).contains("template")
                        && hasContainers(node.value().get(key))) {
                    templates.add(node.child(key));
                } else {
                    search(node.child(key), templates);
                }
            }
        }
    }

    private static boolean hasContainers(JsonNode template) {
        JsonNode containers = template.path("spec").path("containers");
        return !containers.isMissingNode() && !containers.isNull() && !(containers.isArray() && containers.isEmpty());
    }

    Node spec() {
        return template.child("spec");
    }

    String namespace() {
        return object.value().path("metadata").path("namespace").asText("");
    }

    /** Whether the API server has kept it, and so every field that it still has. */
    boolean isStored() {
        return object.value().path("metadata").hasNonNull("resourceVersion");
    }

    boolean isForWindows() {
        return spec().value().path("os").path("name").asText().equals("windows");
    }

    List<PodContainer> containers() throws PolicyException {
        List<PodContainer> containers = new ArrayList<>();
        for (String list : List.of("initContainers", "containers", "ephemeralContainers")) {
            for (Node container : spec().list(list, node -> node)) {
                // A custom resource's controller may supply the name.
                String own = isBuiltIn(kind) || container.find("name").isPresent()
                        ? container.get("name").text()
                        : String.valueOf(containers.size());
                containers.add(new PodContainer(this, own, container));
            }
        }
        return containers;
    }
}
