package dev.joulebox.release;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The objects that a release has left, behind as much of an API server as Helm asks for. */
record LeftInACluster(Optional<JsonNode> peers, List<String> claims) {
    private static final String NAMESPACE = "/api/v1/namespaces/agents";

    /** By API group. Helm wants to know of all that the chart makes. */
    private static final Map<String, List<String>> KINDS = Map.of(
            "", List.of("ConfigMap", "PersistentVolumeClaim", "Service"),
            "apps", List.of("DaemonSet", "StatefulSet"),
            "networking.k8s.io", List.of("NetworkPolicy"),
            "policy", List.of("PodDisruptionBudget"));

    /** Renders the chart against them. */
    Output render(Path folder, boolean upgrade, String... settings) throws IOException {
        Map<String, Object> answers = answers();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            Object found = answers.get(exchange.getRequestURI().getPath());
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(found == null ? 404 : 200, found == null ? -1 : 0);
            if (found != null) {
                new JsonMapper().writeValue(exchange.getResponseBody(), found);
            }
            exchange.close();
        });
        server.start();
        try {
            Path config = Files.writeString(folder.resolve("kubeconfig"), """
                    clusters: [{name: own, cluster: {server: "http://127.0.0.1:%d"}}]
                    contexts: [{name: own, context: {cluster: own}}]
                    current-context: own
                    """.formatted(
                            server.getAddress().getPort()));
            List<String> verb = new ArrayList<>(List.of("template", "playd", "--dry-run=server"));
            verb.addAll(List.of("--kubeconfig=" + config, "--is-upgrade=" + upgrade));
            verb.add("--disable-openapi-validation");
            return Chart.helm(verb, settings);
        } finally {
            server.stop(0);
        }
    }

    private Map<String, Object> answers() {
        Map<String, Object> answers = new HashMap<>();
        answers.put("/version", Map.of("major", "1", "minor", "34", "gitVersion", "v1.34.0"));
        answers.put("/api", Map.of("versions", List.of("v1")));
        List<Object> groups = new ArrayList<>();
        KINDS.forEach((group, kinds) -> {
            String version = group.isEmpty() ? "v1" : group + "/v1";
            List<?> resources = kinds.stream()
                    .map(kind -> Map.of("name", kind.toLowerCase(Locale.ROOT) + "s", "kind", kind, "namespaced", true))
                    .toList();
            answers.put(
                    (group.isEmpty() ? "/api/" : "/apis/") + version,
                    Map.of("groupVersion", version, "resources", resources));
            if (!group.isEmpty()) {
                groups.add(
                        Map.of("name", group, "versions", List.of(Map.of("groupVersion", version, "version", "v1"))));
            }
        });
        answers.put("/apis", Map.of("groups", groups));
        peers.ifPresent(rendered -> {
            // Helm marks what it installs, and takes over only what has its marks.
            JsonNode installed = rendered.deepCopy();
            installed
                    .withObject("/metadata/annotations")
                    .put("meta.helm.sh/release-name", "playd")
                    .put("meta.helm.sh/release-namespace", "agents");
            answers.put(NAMESPACE + "/configmaps/playd-peers", installed);
        });
        List<?> items = claims.stream()
                .map(name -> Map.of("metadata", Map.of("name", name)))
                .toList();
        answers.put(
                NAMESPACE + "/persistentvolumeclaims",
                Map.of("apiVersion", "v1", "kind", "PersistentVolumeClaimList", "items", items));
        return answers;
    }
}
