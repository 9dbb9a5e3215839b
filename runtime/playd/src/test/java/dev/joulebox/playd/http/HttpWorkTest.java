package dev.joulebox.playd.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.playd.Tuned;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.policy.io.BundleJson;
import java.io.ByteArrayOutputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpWorkTest {
    private static Served served;
    private static Client client;
    private String session;

    @BeforeAll
    static void start(@TempDir Path state) throws Exception {
        served = Served.start(Tuned.in(state, Tuned.memory(256 << 20)));
        client = served.client();
    }

    @AfterAll
    static void stop() throws Exception {
        served.close();
    }

    @BeforeEach
    void createSession() throws Exception {
        session = client.session();
    }

    @Test
    void anAgentWritesRunsFailsFixesAndCommits(@TempDir Path folder) throws Exception {
        client.write(session, "sum/go.mod", AgentRound.MODULE.getBytes(UTF_8)).is(204);
        client.write(session, "sum/main.go", AgentRound.FAULTY.getBytes(UTF_8)).is(204);
        client.write(session, "sum/main_test.go", AgentRound.TEST.getBytes(UTF_8))
                .is(204);
        client.sh(session, "cd sum && export TASK=sum && git init -q && git add . && git commit -qm 'Add sum'");

        JsonNode failed = client.run(session, Map.of("command", "go test"));
        assertThat(failed.at("/run/exitStatus").asInt()).isEqualTo(1);
        assertThat(failed.get("stdout").asText()).contains("FAIL", "got -1");

        client.sh(session, "sed -i 's/a - b/a + b/' main.go");
        assertThat(client.read(session, "sum/main.go").is(200).text()).isEqualTo(AgentRound.FIXED);
        assertThat(client.sh(session, "go test")).contains("ok");
        JsonNode fixed = client.run(session, Map.of("command", "go run . | tr 4 7"));
        assertThat(fixed.get("stdout").asText()).isEqualTo("72\n");
        assertThat(client.sh(session, "git commit -qam \"Fix $TASK\" && git log --format=%s && git status --short"))
                .isEqualTo("Fix sum\nAdd sum\n");
        assertThat(client.get(session).json().get("directory").asText()).isEqualTo("/home/guest/sum");

        String ofGuest = fixed.requiredAt("/run/guests/0/policyRevision").asText();
        String ofShell = fixed.requiredAt("/run/policyRevision").asText();
        assertThat(revisionAt(session + "/bundles/" + ofGuest, folder))
                .isEqualTo(ofGuest)
                .isNotEqualTo(ofShell);
        assertThat(revisionAt(session + "/runs/" + fixed.at("/run/id").asText() + "/bundle", folder))
                .isEqualTo(ofShell);
    }

    @Test
    void runsSourceAndTypesItsEnding() throws Exception {
        String program = """
                package main

                import ("fmt"; "io"; "os")

                var kept [][]byte

                func main() {
                    for os.Args[1] == "hoard" { kept = append(kept, make([]byte, 1<<20)) }
                    input, _ := io.ReadAll(os.Stdin)
                    fmt.Print(os.Args[1], os.Getenv("B"), string(input))
                    os.Exit(3)
                }
                """;
        JsonNode exited = client.run(
                session,
                Map.of(
                        "language",
                        "go",
                        "source",
                        program,
                        "arguments",
                        List.of("a"),
                        "environment",
                        Map.of("B", "b"),
                        "stdin",
                        "ç"));
        assertThat(exited.get("stdout").asText()).isEqualTo("abç");
        assertThat(endOf(exited)).isEqualTo("exited 3");
        JsonNode hoarded = client.run(
                session, Map.of("language", "go", "files", Map.of("main.go", program), "arguments", List.of("hoard")));
        assertThat(endOf(hoarded)).startsWith("out-of-memory");

        JsonNode rejected =
                client.run(session, Map.of("language", "go", "source", "package main\nfunc main() { nope() }"));
        assertThat(endOf(rejected)).isEqualTo("rejected 126");
        assertThat(rejected.get("stderr").asText()).contains("main.go:2", "nope");
        assertThat(client.get(session + "/runs/" + rejected.at("/run/id").asText() + "/bundle")
                        .refused(404))
                .contains("launched nothing");
        assertThat(endOf(client.run(session, Map.of("command", "sleep 600", "timeoutSeconds", 0.3))))
                .isEqualTo("timed-out 124");
        assertThat(client.get(session + "/runs?limit=2").json().get("runs").findValuesAsText("ending"))
                .containsExactly("rejected", "timed-out");
        assertThat(client.get("/metrics").is(200).text())
                .contains("# TYPE playd_runs_total counter\n", "playd_runs_total{ending=\"timed-out\"} 1.0\n")
                .containsPattern("playd_http_responses_total\\{code=\"200\",operation=\"run\"} \\d+\\.0\n");
    }

    @Test
    void runsPythonSource() throws Exception {
        Map<String, String> files = Map.of(
                "main.py",
                "import loud\nprint(loud.shout(input()))\n",
                "loud.py",
                "def shout(text):\n    return text.upper()\n");
        JsonNode result = client.run(session, Map.of("language", "python", "files", files, "stdin", "quiet\n"));
        assertThat(result.get("stdout").asText()).as("%s", result).isEqualTo("QUIET\n");
        assertThat(result.at("/run/kind").asText()).isEqualTo("python");
    }

    @Test
    void streamsOutputWhileItTakesInput() throws Exception {
        String command = "echo ready; read -r word; echo \"$word\" >&2; printf 'a\\342\\202'; cat; printf '\\342'";
        try (Client.Stream run = client.stream(session, Map.of("command", command, "keepStdinOpen", true))) {
            assertThat(run.data()).isEqualTo("ready\n");
            assertThat(client.get(session + "/runs").json().get("running")).hasSize(1);
            assertThat(client.get(run.path()).refused(409)).contains("has not ended");
            client.send("POST", run.path() + "/stdin", "hello\n".getBytes(UTF_8))
                    .is(204);
            assertThat(List.of(run.next(), run.next()))
                    .containsExactlyInAnyOrder(
                            ClientJson.object().put("event", "stderr").put("data", "hello\n"),
                            ClientJson.object().put("event", "stdout").put("data", "a"));
            client.send("POST", run.path() + "/stdin?close=true", new byte[] {(byte) 0xac})
                    .is(204);
            assertThat(run.data()).as("a character that came in two writes").isEqualTo("€");
            assertThat(run.next().get("dataBase64").asText()).isEqualTo("4g==");
            assertThat(run.ending()).isEqualTo("exited");
            client.send("POST", run.path() + "/stdin", new byte[1]).refused(409);
        }
    }

    @Test
    void bytesThatAreNotTextSurvive() throws Exception {
        byte[] bytes = new byte[300_000];
        new Random(1).nextBytes(bytes);
        String encoded = Base64.getEncoder().encodeToString(bytes);
        String name = "a b/é+%&#?.bin";
        client.write(session, name, bytes).is(204);
        assertThat(client.read(session, "/home/guest/" + name)
                        .is(200)
                        .response()
                        .body())
                .isEqualTo(bytes);
        assertThat(client.get(session + "/files?path=a+b")
                        .json()
                        .at("/files/0/name")
                        .asText())
                .isEqualTo("é+%&#?.bin");
        assertThat(client.run(session, Map.of("command", "cat", "stdinBase64", encoded))
                        .get("stdoutBase64")
                        .asText())
                .isEqualTo(encoded);

        ByteArrayOutputStream streamed = new ByteArrayOutputStream();
        for (String line : client.post(session + "/runs", Map.of("command", "cat a*/*", "stream", true))
                .text()
                .lines()
                .toList()) {
            JsonNode event = ClientJson.parse(line.getBytes(UTF_8));
            streamed.write(
                    event.has("dataBase64")
                            ? event.get("dataBase64").binaryValue()
                            : event.path("data").asText().getBytes(UTF_8));
        }
        assertThat(streamed.toByteArray()).isEqualTo(bytes);
        client.write(session, "empty", new byte[0]).is(204);
        assertThat(client.read(session, "empty").is(200).text()).isEmpty();
    }

    @Test
    void longOutputKeepsItsStartAndEnd() throws Exception {
        JsonNode result = client.run(session, Map.of("command", "seq 100000", "maxOutputBytes", 14));
        assertThat(result.get("stdout").asText()).isEqualTo("1\n2\n3\n4\n[588881 bytes omitted]\n100000\n");
        assertThat(result.get("stdoutOmittedBytes").asLong()).isEqualTo(588_881);
    }

    @Test
    void cancelEndsARunWhoseInputIsOpen() throws Exception {
        try (Client.Stream run = client.stream(session, Map.of("command", "echo up; cat", "keepStdinOpen", true))) {
            run.data();
            client.post(run.path().replace(session, client.session()) + "/cancel", Map.of())
                    .refused(404);
            assertThat(client.post(run.path() + "/cancel", Map.of())
                            .is(200)
                            .json()
                            .get("ending")
                            .asText())
                    .isEqualTo("cancelled");
            assertThat(run.ending()).isEqualTo("cancelled");
            client.post(run.path() + "/cancel", Map.of()).is(200);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSilentRunIsCancelledWhenItsClientLeaves(boolean stream) throws Exception {
        String body = "{\"command\": \"sleep 600\", \"stream\": " + stream + "}";
        try (Socket socket = served.begin("POST " + session + "/runs", body, body.length())) {
            assertThat(socket.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 200");
        }
        Eventually.holds(
                "the run is cancelled",
                () -> client.get(session + "/runs")
                        .json()
                        .at("/runs/0/ending")
                        .asText()
                        .equals("cancelled"));
    }

    @Test
    void extendsAndDeletesASession() throws Exception {
        Instant before = Instant.parse(client.get(session).json().get("expires").asText());
        JsonNode extended = client.post(session + "/extend", Map.of("ttlSeconds", 200_000))
                .is(200)
                .json();
        assertThat(Instant.parse(extended.get("expires").asText())).isAfter(before.plusSeconds(100_000));
        assertThat(client.get("/v1/sessions").json().get("sessions")).contains(extended);
        try (Client.Stream run = client.stream(session, Map.of("command", "sleep 600"))) {
            client.delete(session).is(204);
            assertThat(run.ending()).isEqualTo("cancelled");
        }
        client.get(session).refused(404);
        client.delete(session).refused(404);
        String brief = client.post("/v1/sessions", Map.of("ttlSeconds", 0.1)).header("Location");
        Eventually.holds("the session expires", () -> client.get(brief).status() == 404);
    }

    private static String endOf(JsonNode result) {
        return result.at("/run/ending").asText() + " " + result.at("/run/exitStatus");
    }

    private static String revisionAt(String path, Path folder) throws Exception {
        return BundleJson.revision(BundleJson.read(Files.writeString(
                folder.resolve("bundle.json"), client.get(path).is(200).text())));
    }
}
