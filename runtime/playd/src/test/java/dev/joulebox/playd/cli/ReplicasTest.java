package dev.joulebox.playd.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.playd.http.Client;
import dev.joulebox.playd.http.Eventually;
import dev.joulebox.playd.http.PeerClient;
import dev.joulebox.playd.replica.Peering;
import dev.joulebox.playd.store.Store;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.testing.Released;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three playd processes. Each test leaves them all serving, and without sessions. */
class ReplicasTest {
    private static final String FILL = "mkdir -p d/e; head -c 300K /dev/urandom > d/e/f; ln d/e/f hard; ln -s d link;"
            + " mkfifo pipe; echo t > /tmp/t; chmod 500 d; export KEPT=yes; cd d";

    private static final String CENSUS =
            "echo $KEPT $PWD; find ~ /tmp -mindepth 1 -printf '%p %y %m %n %l\\n' | sort; sha256sum ~/hard /tmp/t";

    @TempDir
    static Path folder;

    private static ReplicaSet replicas;

    @BeforeAll
    static void start() throws Exception {
        replicas = new ReplicaSet(folder, "--max-sessions", "4", "--disk", "8MiB");
        replicas.start("a", "b", "c");
    }

    @AfterAll
    static void stop() throws Exception {
        replicas.close();
    }

    @AfterEach
    void deleteSessions() throws Exception {
        replicas.publish();
        for (JsonNode session : at("a").get("/v1/sessions").json().get("sessions")) {
            at("a").delete("/v1/sessions/" + session.get("id").asText()).is(204);
        }
    }

    @Test
    void anyReplicaAnswersForAnySession() throws Exception {
        String session = replicas.sessionOn("a");
        byte[] large = new byte[3 << 20];
        new Random(1).nextBytes(large);
        at("b").write(session, "é &+%.bin", large).is(204);
        assertThat(at("c").read(session, "é &+%.bin").is(200).response().body()).isEqualTo(large);
        at("b").write(session, "too-large", new byte[9 << 20]).refused(507);
        at("b").read(session, "absent").refused(404);
        at("b").get(session + "?x=1").refused(400);
        at("b").get("/v1/sessions/a-" + "0".repeat(24)).refused(404);
        at("b").get("/v1/sessions/localhost:1").refused(404);
        // Escaping for the hop triples it. That is the request's fault, and no sign that the replica is down.
        at("b").get(session + "/file?path=" + "[".repeat(6000)).refused(431);

        try (Client.Stream run = at("b").stream(session, Map.of("command", "cat", "keepStdinOpen", true))) {
            at("c").send("POST", run.path() + "/stdin", "one\n".getBytes(UTF_8)).is(204);
            assertThat(run.data()).isEqualTo("one\n");
            at("c").post(run.path() + "/cancel", Map.of()).is(200);
            assertThat(run.ending()).isEqualTo("cancelled");
        }
        Client.Stream left = at("b").stream(session, Map.of("command", "sleep 300"));
        left.close();

        JsonNode copy = at("b").send(
                        "POST",
                        "/v1/import",
                        at("c").get(session + "/export").response().body())
                .is(201)
                .json();
        assertThat(at("a").read(path(copy), "é &+%.bin").response().body()).isEqualTo(large);
        at("c").send(
                        "POST",
                        "/v1/import?keepId=true",
                        at("c").get(session + "/export").response().body())
                .refused(409);
        assertThat(at("c").get("/v1/sessions").json().findValuesAsText("replica"))
                .containsExactly("a", "b");
        assertThat(endOf(left.path())).isEqualTo("cancelled");
    }

    @Test
    void newSessionsGoWhereThereIsRoom() throws Exception {
        String first =
                at("a").post("/v1/sessions", Map.of("labels", Map.of("k", "v"))).header("Location");
        at("a").write(first, "f", "forked".getBytes(UTF_8)).is(204);
        for (int i = 0; i < 3; i++) {
            assertThat(at("b").post(first + "/fork", Map.of())
                            .is(201)
                            .json()
                            .get("replica")
                            .asText())
                    .isEqualTo("a");
        }
        JsonNode far = at("b").post(first + "/fork", Map.of("labels", Map.of("l", "w")))
                .is(201)
                .json();
        assertThat(far.get("replica").asText() + far.get("labels")).isEqualTo("b{\"k\":\"v\",\"l\":\"w\"}");
        assertThat(at("a").read(path(far), "f").text()).isEqualTo("forked");

        // One that a replica does not know of yet gets none, and nothing is said not to exist.
        replicas.mislead("a", "c", null);
        assertThat(at("c").session()).contains("/b-");
        at("a").get("/v1/sessions/c-" + "0".repeat(24)).refused(503);
        at("a").get("/v1/bundles").refused(503);
        replicas.publish();

        for (int i = 0; i < 6; i++) {
            at("a").session();
        }
        at("a").post("/v1/sessions", Map.of()).refused(429);
        assertThat(at("c").get("/v1/sessions?label=l").json().get("sessions")).hasSize(1);
    }

    @Test
    void aTokenIsWorthTheSameEverywhere() throws Exception {
        String session = replicas.sessionOn("a");
        String beside = replicas.sessionOn("a");
        String local = replicas.sessionOn("b");
        Client agent = new Client(at("b").base(), at("c").confinedTo(session).token());
        assertThat(agent.sh(session, "echo hi")).isEqualTo("hi\n");
        assertThat(agent.tool("run_command", Map.of("command", "echo mcp"))
                        .at("/result/structuredContent/stdout")
                        .asText())
                .isEqualTo("mcp\n");
        for (String other : List.of(beside, local)) {
            agent.get(other).refused(404);
            assertThat(agent.tool("list_files", Map.of("session", id(other)))
                            .at("/result/isError")
                            .asBoolean())
                    .isTrue();
        }
        assertThat(agent.get("/v1/sessions").json().findValuesAsText("id")).containsExactly(id(session));
        agent.post("/v1/sessions", Map.of()).refused(403);
        agent.delete(session).refused(403);
        agent.get("/v1/bundles").refused(403);
        agent.post("/v1/replicas/b/drain", Map.of()).refused(403);
        new Client(at("b").base(), "session." + id(session) + "." + "0".repeat(64))
                .get(session)
                .refused(401);

        for (String guess : List.of(Client.TOKEN, agent.token())) {
            at("a").send("GET", session, new byte[0], Peering.TOKEN, guess, Peering.REPLICA, "a")
                    .refused(401);
        }
        assertThat(raw("a", "/peer/v1/status", "Authorization", "Bearer " + Client.TOKEN))
                .isEqualTo(404);
        assertThat(raw("a", "/peer/v1/status", Peering.TOKEN, ReplicaSet.PEER_TOKEN, Peering.REPLICA, "b"))
                .isEqualTo(401);
        assertThat(raw("a", session, Peering.TOKEN, ReplicaSet.PEER_TOKEN, Peering.REPLICA, "a"))
                .isEqualTo(401);
        // What a peer sends goes no further.
        assertThat(raw(
                        "b",
                        session,
                        "Authorization",
                        "Bearer " + Client.TOKEN,
                        Peering.TOKEN,
                        ReplicaSet.PEER_TOKEN,
                        Peering.REPLICA,
                        "b",
                        Peering.SESSION,
                        id(session)))
                .isEqualTo(Peering.MISDIRECTED);

        at("c").delete(session + "/token").is(204);
        agent.get(session).refused(401);
        agent.get(session).refused(401);
    }

    @Test
    void mcpReachesEachSessionAndItsCancellation() throws Exception {
        String one = replicas.sessionOn("a");
        String two = replicas.sessionOn("b");
        String call = "{'jsonrpc':'2.0','id':%d,'method':'tools/call','params':{'name':'run_command',"
                + "'arguments':{'session':'%s','command':'%s'}}}";
        JsonNode batch = at("b").mcp("[" + call.formatted(1, id(one), "echo 1") + ","
                        + call.formatted(2, id(two), "echo 2") + "," + call.formatted(3, "c-0", "echo 3") + "]")
                .json();
        assertThat(batch.findValuesAsText("stdout")).containsExactly("1\n", "2\n");
        assertThat(batch.at("/2/result/structuredContent/error/code").asText()).isEqualTo("not-found");
        assertThat(at("c").tool("create_session", Map.of())
                        .at("/result/structuredContent/replica")
                        .asText())
                .isEqualTo("c");
        String broken = call.formatted(4, id(one), "echo \\ud800");
        assertThat(at("b").mcp(broken).text()).contains("surrogate");
        assertThat(at("c").tool("list_sessions", Map.of()).at("/result/structuredContent/sessions"))
                .hasSize(3);

        // It comes in at b, runs on a, and is cancelled at c.
        FutureTask<Client.Reply> waiting = new FutureTask<>(() -> at("b").mcp(
                        call.formatted(7, id(one), "sleep 300"),
                        "Mcp-Session-Id",
                        "mine",
                        "Accept",
                        "text/event-stream"));
        Threads.start("call", waiting);
        Eventually.holds(
                "it runs",
                () -> !at("a").get(one + "/runs").json().get("running").isEmpty());
        String cancel = "{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':7}}";
        at("c").mcp(cancel, "Mcp-Session-Id", "mine").is(202);
        assertThat(waiting.get(1, TimeUnit.MINUTES).text()).doesNotContain("result");
        assertThat(endOf(one + "/runs/00000002")).isEqualTo("cancelled");
    }

    /** The session's replica is stopped meanwhile, so all the tokens are unchecked at once. */
    @Test
    void madeUpTokensDoNotGetAGoodOneRefused() throws Exception {
        String session = replicas.sessionOn("b");
        Client agent = new Client(at("a").base(), at("b").confinedTo(session).token());
        List<Socket> strangers = new ArrayList<>();
        FutureTask<Client.Reply> good = new FutureTask<>(() -> agent.get(session));
        replicas.signal("b", "STOP");
        try {
            for (int i = 0; i < 120; i++) {
                String token = "session.%s.%064x".formatted(i % 2 == 0 ? id(session) : "b-" + i, i);
                Socket socket = new Socket(agent.base().getHost(), agent.base().getPort());
                strangers.add(socket);
                socket.getOutputStream()
                        .write(("GET /health HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer " + token + "\r\n\r\n")
                                .getBytes(UTF_8));
            }
            at("a").get("/metrics").is(200);
            Threads.start("agent", good);
            Thread.sleep(300);
        } finally {
            replicas.signal("b", "CONT");
        }
        good.get().is(200);
        for (Socket socket : strangers) {
            try (socket) {
                assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                        .startsWith("HTTP/1.1 401");
            }
        }
    }

    @Test
    void aKilledReplicaHarmsNoOtherAndLosesNoFile() throws Exception {
        String session = replicas.sessionOn("c");
        String other = replicas.sessionOn("b");
        Client agent = at("a").confinedTo(session);
        agent.sh(session, FILL);
        String census = agent.sh(session, CENSUS);
        byte[] export = at("a").get(session + "/export").response().body();
        try (Client.Stream run = at("a").stream(session, Map.of("command", "sleep 300"))) {
            replicas.kill("c");
            assertThatIOException().isThrownBy(run::next);
        }
        for (Client client : List.of(agent, at("a"), at("b"), new Client(at("b").base(), agent.token()))) {
            assertThat(client.get(session).is(503).header("Retry-After")).isEqualTo("1");
        }
        assertThat(at("b").tool("list_files", Map.of("session", id(session)))
                        .at("/result/structuredContent/error/code")
                        .asText())
                .isEqualTo("unavailable");
        assertThat(new Client(at("a").base(), "session.made-up." + "0".repeat(64))
                        .get("/health")
                        .refused(503))
                .isEqualTo("this token cannot be checked just now; try again");
        at("a").send("POST", "/v1/import?keepId=true", export).refused(503);
        assertThat(at("a").sh(other, "echo fine")).isEqualTo("fine\n");
        assertThat(at("b").session()).contains("/a-");
        JsonNode list = at("a").get("/v1/sessions").is(200).json();
        assertThat(list.get("sessions").size() + " " + list.get("unanswered")).isEqualTo("2 [\"c\"]");
        assertThat(replicas.command("a", "bundles", folder + "/none"))
                .startsWith("1 ")
                .contains("c did not answer");
        assertThat(folder.resolve("none")).doesNotExist();

        replicas.start("c");
        assertThat(agent.sh(session, CENSUS)).isEqualTo(census);
    }

    @Test
    void idsTokensFilesAndBundlesOutliveTheirReplica() throws Exception {
        String session = replicas.sessionOn("c");
        String full = replicas.sessionOn("c");
        String token = at("a").confinedTo(session).token();
        at("a").sh(session, FILL);
        String census = at("a").sh(session, CENSUS);
        // Past its limit, its shell is under a policy that has run nowhere else.
        at("a").run(full, Map.of("command", "head -c 5M /dev/zero > a; head -c 5M /dev/zero > b"));
        String sizes = at("a").sh(full, "wc -c a b");
        String busy = at("a").detach(session, "echo so far; sleep 300");
        at("a").get(busy + "/output?waitSeconds=50&until=output");
        List<String> ran = Store.namesIn(replicas.state("c").resolve("bundles"));

        assertThat(replicas.command("a", "drain", "c", "--grace", "1s"))
                .startsWith("0 ")
                .endsWith("drained: c\n");
        assertThat(replicas.state("c").resolve("sessions")).isEmptyDirectory();
        assertThat(new Client(at("c").base(), token).sh(session, CENSUS)).isEqualTo(census);
        replicas.remove("c");
        assertThat(at("b").get(busy + "/output").json().get("stdout").asText()).isEqualTo("so far\n");
        assertThat(endOf(busy)).isEqualTo("cancelled");

        // The second drain, and a restart of the only replica that is left with anything.
        assertThat(replicas.command("b", "drain", "a")).startsWith("0 ");
        replicas.kill("b");
        replicas.start("b", "c");
        assertThat(at("a").get("/v1/replicas").json().findValuesAsText("state").get(2))
                .startsWith("drain");
        assertThat(replicas.command("a", "resume", "a", "c")).startsWith("0 ");
        for (String name : List.of("a", "b", "c")) {
            assertThat(new Client(at(name).base(), token).sh(session, CENSUS)).isEqualTo(census);
        }
        assertThat(at("c").sh(full, "wc -c a b")).isEqualTo(sizes);
        at("c").get(busy + "/bundle").is(200);
        assertThat(at("c").session()).contains("/c-");
        assertThat(Store.namesIn(replicas.state("b").resolve("bundles"))).containsAll(ran);

        assertThat(replicas.command("c", "bundles", folder + "/all", "--prune", "1d"))
                .startsWith("0 ")
                .contains("from a, b, c", "pruned: 0");
        for (String name : ran) {
            assertThat(BundleJson.read(folder.resolve("all/" + name)))
                    .isEqualTo(BundleJson.read(replicas.state("c").resolve("bundles/" + name)));
        }
    }

    @Test
    void whatTheFirstReleaseStoredIsForwardedAndDrained(@TempDir Path own) throws Exception {
        Released.copy("0.1.0", own);
        try (ReplicaSet pair = new ReplicaSet(own)) {
            Files.createDirectories(own.resolve("a"));
            Path state = Files.move(own.resolve("playd"), pair.state("a"));
            for (String id : Store.namesIn(state.resolve("sessions"))) {
                Path file = state.resolve("sessions/" + id + "/session.json");
                String tomorrow = Instant.now().plus(Duration.ofDays(1)).toString();
                Files.writeString(file, Files.readString(file).replaceFirst("2027-01-29T[^\"]+", tomorrow));
            }
            List<String> ran = Store.namesIn(state.resolve("bundles"));
            pair.start("a", "b");
            Client client = pair.client("b");
            String shop = "/v1/sessions/eba28a7d3959d70337ce12c8";
            String survey = "echo $PWD $GREETING; find ~ /tmp -mindepth 1 -printf '%p %y %m %l\\n' | sort;"
                    + " find ~ /tmp -type f -exec sha256sum {} + | sort";
            String census = client.sh(shop, survey);
            JsonNode runs = client.get(shop + "/runs").is(200).json();

            assertThat(pair.command("b", "drain", "a")).startsWith("0 ");
            pair.remove("a");
            assertThat(client.get(shop + "/runs").json()).isEqualTo(runs);
            assertThat(client.sh(shop, survey)).contains("notes für später").isEqualTo(census);
            assertThat(client.get("/v1/sessions").json().get("sessions")).hasSize(2);
            assertThat(pair.command("b", "bundles", own + "/all")).startsWith("0 ");
            assertThat(Store.namesIn(own.resolve("all"))).containsAll(ran);
        }
    }

    private static Client at(String name) {
        return replicas.client(name);
    }

    private static String id(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private static String path(JsonNode session) {
        return "/v1/sessions/" + session.get("id").asText();
    }

    private static String endOf(String run) throws Exception {
        return at("a").get(run + "/output?waitSeconds=50")
                .json()
                .at("/run/ending")
                .asText();
    }

    private static int raw(String name, String path, String... headers) throws Exception {
        return new PeerClient(Optional.empty(), Duration.ofMinutes(1))
                .get()
                .send(
                        HttpRequest.newBuilder(at(name).base().resolve(path))
                                .headers(headers)
                                .build(),
                        HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }
}
