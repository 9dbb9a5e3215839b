package dev.joulebox.playd.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.playd.Settings;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.shell.job.Ending;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenApiTest {
    private static final JsonNode DOCUMENT = Contract.DOCUMENT;

    @Test
    void listsExactlyTheRoutes() {
        List<String> documented = new ArrayList<>();
        for (Map.Entry<String, JsonNode> path : DOCUMENT.get("paths").properties()) {
            path.getValue().properties().stream()
                    .filter(entry -> !entry.getKey().equals("parameters"))
                    .forEach(entry -> documented.add(String.join(
                            " ",
                            entry.getValue().get("operationId").asText(),
                            entry.getKey().toUpperCase(Locale.ROOT),
                            path.getKey(),
                            queryOf(path.getValue(), entry.getValue()).toString())));
        }
        assertThat(new Routes(null, null, new Metrics()).all())
                .map(route -> String.join(
                        " ",
                        route.operation(),
                        route.method(),
                        route.path().getDeclaration(),
                        route.query().toString()))
                .containsExactlyInAnyOrderElementsOf(documented);
    }

    @Test
    void onlyTheProbesAreWithoutSecurity() {
        assertThat(DOCUMENT.get("paths")
                        .propertyStream()
                        .filter(path -> path.getValue().findValue("security") != null))
                .map(Map.Entry::getKey)
                .containsExactlyInAnyOrderElementsOf(Routes.PROBES);
    }

    @Test
    void listsEveryEndingAndError() {
        assertThat(DOCUMENT.at("/components/schemas/Ending/enum").valueStream().map(JsonNode::asText))
                .containsExactlyInAnyOrderElementsOf(
                        Arrays.stream(Ending.values()).map(Ending::label).toList());
        assertThat(DOCUMENT.at("/components/schemas/Error/properties/error/properties/code/enum")
                        .valueStream()
                        .map(JsonNode::asText))
                .containsExactlyInAnyOrderElementsOf(Arrays.stream(ProblemDetail.values())
                        .map(ProblemDetail::code)
                        .toList());
    }

    @Test
    void anUndocumentedFieldBreaksTheContract() {
        JsonNode schema = ClientJson.object().put("$ref", "#/components/schemas/Event");
        assertThatThrownBy(() -> Contract.validate(
                        schema, ClientJson.object().put("event", "heartbeat").put("extra", 1)))
                .hasMessageContaining("extra");
    }

    @Test
    void everyOperationAnswersAsDocumented(@TempDir Path state) throws Exception {
        try (Served served = Served.start(Settings.in(state))) {
            Client client = served.client();
            assertThat(client.get("/openapi.json").is(200).json()).isEqualTo(DOCUMENT);
            String session = client.session();
            client.get("/health");
            client.get("/metrics");
            client.get("/v1/sessions");
            client.get(session);
            client.post(session + "/extend", Map.of("ttlSeconds", 600));
            client.write(session, "a", "a".getBytes(UTF_8));
            client.read(session, "a");
            client.get(session + "/files");
            client.get("/livez");
            client.get("/readyz");
            client.tool("get_status", Map.of());
            client.post(session + "/move", Map.of("from", "a", "to", "b/a"));
            client.send(
                    "PUT",
                    session + "/archive",
                    client.get(session + "/archive?path=b").response().body());
            client.delete(session + "/file?path=a");
            client.post(session + "/fork", Map.of("labels", Map.of("a", "b")));
            client.send(
                    "POST",
                    "/v1/import",
                    client.get(session + "/export").response().body());
            client.confinedTo(session);
            client.delete(session + "/token");
            client.get(client.detach(session, "echo") + "/output?waitSeconds=50");
            try (Client.Stream run = client.stream(session, Map.of("command", "cat", "keepStdinOpen", true))) {
                client.send("POST", run.path() + "/stdin", new byte[1]);
                client.post(run.path() + "/cancel", Map.of());
            }
            JsonNode run = client.run(session, Map.of("command", "true")).get("run");
            client.get(session + "/runs");
            client.get(session + "/runs/" + run.get("id").asText());
            client.get(session + "/runs/" + run.get("id").asText() + "/bundle");
            client.get(session + "/bundles/" + run.get("policyRevision").asText());
            assertThat(client.post(session + "/runs", Map.of("command", "true", "x", 1))
                            .refused(400)
                            .replaceFirst(".*the fields are ", "")
                            .split(", ", -1))
                    .containsExactlyInAnyOrderElementsOf(DOCUMENT.at("/components/schemas/RunRequest/properties")
                            .propertyStream()
                            .map(Map.Entry::getKey)
                            .toList());
            client.delete(session);
            client.get("/v1/replicas");
            client.get("/v1/bundles");
            client.delete("/v1/bundles?unusedSeconds=3600");
            // ReplicasTest has the answers of a playd with peers.
            client.post("/v1/replicas/a/drain", Map.of()).refused(404);
            client.delete("/v1/replicas/a/drain").refused(404);
            client.succeededOperations().addAll(List.of("drainReplica", "resumeReplica"));
            assertThat(client.succeededOperations())
                    .containsExactlyInAnyOrderElementsOf(DOCUMENT.findValuesAsText("operationId"));
        }
    }

    private static List<String> queryOf(JsonNode path, JsonNode operation) {
        return Stream.of(path, operation)
                .flatMap(node -> node.path("parameters").valueStream())
                .map(Contract::resolve)
                .filter(parameter -> parameter.get("in").asText().equals("query"))
                .map(parameter -> parameter.get("name").asText())
                .toList();
    }
}
