package dev.joulebox.policy.format.oci;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.format.container.StandardStreams;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a {@code config.json} tells by the marks of the engine that wrote it. */
record OciEngine(JsonNode root) {
    /** Docker's hook gives the network namespace to its daemon, and touches no mount. */
    static boolean isDockersHook(JsonNode hook) {
        return hook.path("args").path(0).asText().equals("libnetwork-setkey");
    }

    /** Unknown where they are those of whoever calls runc or crun. Standard input may be a pipe too, as the others are. */
    Optional<List<Descriptor>> streams() {
        if (environment().anyMatch(variable -> variable.startsWith("LISTEN_FDS="))) {
            return Optional.empty();
        }
        boolean terminal = root.path("process").path("terminal").asBoolean();
        boolean piped = isKubelets() || isDockers();
        return terminal || piped ? Optional.of(StandardStreams.of(terminal, false)) : Optional.empty();
    }

    /** Whether a namespace that is joined by this path is a pod's or a container's own. The host's is joined alike. */
    boolean isOwn(Namespace namespace, String path) {
        return switch (namespace) {
            // The host's user namespace has no mapping but the identity.
            case USER -> {
                JsonNode mappings = root.path("linux").path("uidMappings");
                yield !mappings.isEmpty()
                        && mappings.valueStream()
                                .allMatch(mapping -> mapping.path("hostID").asLong() > 0);
            }
            case NET, UTS -> hasOwnNetwork(namespace, path);
            // With hostIPC, containerd binds the node's /dev/shm in place of the sandbox's.
            case IPC ->
                (isContainerds()
                        && root.path("mounts")
                                .valueStream()
                                .anyMatch(mount ->
                                        mount.path("destination").asText().equals("/dev/shm")
                                                && mount.path("source")
                                                        .asText()
                                                        .endsWith("/sandboxes/"
                                                                + annotation("io.kubernetes.cri.sandbox-id")
                                                                + "/shm")));
            // Even a pod's own pid namespace holds the processes of containers that may be less confined.
            default -> false;
        };
    }

    /** A pod has its own uts namespace if and only if it has its own network. */
    private boolean hasOwnNetwork(Namespace namespace, String path) {
        return switch (annotation("io.container.manager")) {
            // CRI-O lists no network namespace for the node's.
            case "cri-o" ->
                root.path("linux").path("namespaces").findValuesAsText("type").contains("network");
            case "libpod" ->
                namespace == Namespace.NET && path.matches("(/var)?/run/(user/\\d+/)?netns/(netns|cni)-[0-9a-f-]{36}");
            // The kubelet names a sandbox after its pod, unless that is in the node's network.
            default ->
                isContainerds()
                        && environment().anyMatch(("HOSTNAME=" + annotation("io.kubernetes.cri.sandbox-name"))::equals);
        };
    }

    /** The kubelet's runtimes have the privilege to apply device rules, whatever the pod's user namespace. */
    boolean isKubelets() {
        return isContainerds() || annotation("io.container.manager").equals("cri-o");
    }

    private boolean isContainerds() {
        return !annotation("io.kubernetes.cri.sandbox-id").isEmpty();
    }

    private boolean isDockers() {
        return root.path("linux").path("cgroupsPath").asText().matches("(/docker/|.*:docker:)[0-9a-f]{64}");
    }

    private String annotation(String key) {
        return root.path("annotations").path(key).asText();
    }

    private Stream<String> environment() {
        return root.path("process").path("env").valueStream().map(JsonNode::asText);
    }
}
