package dev.joulebox.playd.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.plumbing.Threads;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each test goes through all routes or all tools, so one that is added later is tried too. */
class SessionTokenTest extends OnOneServer {
    private static final Set<String> OF_THE_SERVER = Set.of(
            "getMetrics",
            "createSession",
            "listReplicas",
            "drainReplica",
            "resumeReplica",
            "getBundles",
            "pruneBundles",
            "importSession",
            "deleteSession",
            "extendSession",
            "forkSession",
            "exportSession",
            "issueToken",
            "revokeToken");
    private static final String LIST_TOOLS = "{'jsonrpc':'2.0','id':1,'method':'tools/list'}";

    private Client agent;
    private String other;
    private String othersRun;

    @BeforeEach
    void giveOutAToken() throws Exception {
        agent = client.confinedTo(session);
        other = client.session();
        client.write(other, "a", "theirs".getBytes(UTF_8)).is(204);
        othersRun = client.detach(other, "sleep 600");
    }

    @AfterEach
    void theOtherSessionIsUntouched() throws Exception {
        client.get(othersRun).refused(409);
        assertThat(client.read(other, "a").text()).isEqualTo("theirs");
        client.delete(other).is(204);
    }

    @Test
    void noRouteReachesOrRevealsAnotherSession() throws Exception {
        String absent = "/v1/sessions/" + "0".repeat(24);
        for (Routes.Route route : new Routes(null, null, new Metrics()).all()) {
            if (OF_THE_SERVER.contains(route.operation())) {
                for (String target : List.of(session, other, absent)) {
                    attempt(route, target).refused(403);
                }
            } else if (route.path().getDeclaration().contains("{session}")) {
                assertThat(attempt(route, other).refused(404).replace(idOf(other), "ID"))
                        .isEqualTo(attempt(route, absent).refused(404).replace(idOf(absent), "ID"));
                assertThat(attempt(route, session).status()).isNotIn(401, 403);
            } else {
                assertThat(attempt(route, session).text()).doesNotContain(idOf(other));
            }
        }
        assertThat(agent.get("/v1/sessions").json().findValuesAsText("id")).containsExactly(idOf(session));
        JsonNode health = agent.get("/health").json();
        assertThat(health.get("sessions") + " " + health.get("activeRuns")).isEqualTo("1 0");
        String bearer = "Authorization: Bearer " + agent.token() + "\r\n";
        for (String detour : List.of("/../", "/%2e%2e/", "%2f..%2f", ";/../")) {
            assertThat(served.raw("GET " + session + detour + idOf(other), bearer))
                    .matches("(?s)HTTP/1.1 40[04].*");
        }
        agent.get(session + "/runs/" + idOf(othersRun) + "/output").refused(404);
    }

    @Test
    void noToolReachesOrRevealsAnotherSession() throws Exception {
        List<String> offered = agent.mcp(LIST_TOOLS)
                .json()
                .at("/result/tools")
                .valueStream()
                .map(tool -> tool.get("name").asText())
                .toList();
        assertThat(offered).contains("run_command").doesNotContain("create_session", "issue_token", "export_session");
        for (JsonNode tool : client.mcp(LIST_TOOLS).json().at("/result/tools")) {
            String name = tool.get("name").asText();
            Map<String, String> arguments = new HashMap<>();
            tool.at("/inputSchema/required").forEach(field -> arguments.put(field.asText(), "go"));
            arguments.replace("session", idOf(other));
            arguments.replace("run", idOf(othersRun));
            JsonNode reply = agent.tool(name, arguments);
            if (!offered.contains(name)) {
                assertThat(reply.at("/error/code").asInt()).as(name).isEqualTo(-32602);
            } else if (arguments.containsKey("session")) {
                assertThat(reply.at("/result/structuredContent/error/message").asText())
                        .as(name)
                        .startsWith("there is no session");
            } else {
                assertThat(reply.toString()).doesNotContain(idOf(other));
            }
        }
        assertThat(agent.tool("get_status", Map.of())
                        .at("/result/structuredContent/sessions")
                        .asInt())
                .isEqualTo(1);
        assertThat(agent.tool("run_command", Map.of("command", "echo mine"))
                        .at("/result/structuredContent/stdout")
                        .asText())
                .isEqualTo("mine\n");
    }

    @Test
    void itGetsOnlyTheBundlesOfItsOwnRuns() throws Exception {
        Map<String, String> request = Map.of("command", "true");
        String bundle = session + "/bundles/"
                + client.run(other, request).at("/run/policyRevision").asText();
        agent.get(bundle).refused(404);
        agent.run(session, request);
        agent.get(bundle).is(200);
    }

    @Test
    void itEndsWhenItIsReplacedOrRevokedOrItsSessionEnds() throws Exception {
        client.confinedTo(other);
        new Client(client.base(), agent.token().replace(idOf(session), idOf(other)))
                .get(other)
                .refused(401);
        assertThat(Files.readString(state.resolve("sessions/" + idOf(session) + "/session.json")))
                .doesNotContain(agent.token().substring(agent.token().lastIndexOf('.') + 1));
        Client second = client.confinedTo(session);
        agent.get(session).refused(401);
        second.get(session).is(200);
        client.delete(session + "/token").is(204);
        second.get(session).refused(401);
        Client third = client.confinedTo(session);
        client.delete(session).is(204);
        third.get("/health").refused(401);
    }

    @Test
    void aRequestThatBeganEarlierGainsNothingAfterTheTokensEnd() throws Exception {
        String late = "{\"command\": \"touch late\"}";
        Eventually.holds("none is being served", () -> served.api().requestsInProgress() == 0);
        try (Socket run = stalled("POST " + session + "/runs", late);
                Socket upload = stalled("PUT " + session + "/file?path=late", late)) {
            Eventually.holds("they are being served", () -> served.api().requestsInProgress() == 2);
            String call =
                    "{'jsonrpc':'2.0','id':1,'method':'tools/call','params':{'name':'run_command','arguments':{'command':'%s'}}}";
            FutureTask<Client.Reply> batch = new FutureTask<>(
                    () -> agent.mcp("[" + call.formatted("touch up; until [ -e go ]; do sleep 0.1; done") + ","
                            + call.formatted("touch late") + "]"));
            Threads.start("batch", batch);
            Eventually.holds(
                    "the batch has begun", () -> client.read(session, "up").status() == 200);

            client.delete(session + "/token").is(204);

            client.write(session, "go", new byte[0]).is(204);
            assertThat(batch.get().json().at("/1/result/isError").asBoolean()).isTrue();
            for (Socket socket : List.of(run, upload)) {
                socket.getOutputStream().write('}');
                assertThat(socket.getInputStream().readAllBytes()).isEmpty();
            }
        }
        client.read(session, "late").refused(404);
    }

    @Test
    void itCannotTakeAllRoomForRequests() throws Exception {
        List<Socket> stalled = new ArrayList<>();
        try {
            Eventually.holds("none is being served", () -> served.api().requestsInProgress() == 0);
            for (int i = 0; i < 16; i++) {
                stalled.add(stalled("POST /mcp", "{}"));
            }
            Eventually.holds("they are being served", () -> served.api().requestsInProgress() == 16);
            assertThat(agent.get(session).refused(429)).contains("this token");
            try (Socket surplus = stalled("POST /mcp", "{}")) {
                surplus.setSoTimeout(20_000);
                assertThat(surplus.getInputStream().readAllBytes())
                        .asString(UTF_8)
                        .startsWith("HTTP/1.1 429");
            }
            client.get(session).is(200);
        } finally {
            for (Socket socket : stalled) {
                socket.close();
            }
        }
        Eventually.holds("there is room again", () -> agent.get(session).status() == 200);
    }

    /** A request of the agent's, without its last byte. */
    private Socket stalled(String methodAndPath, String body) throws IOException {
        return served.connect(methodAndPath + " HTTP/1.1\r\n" + Served.HOST + "Authorization: Bearer " + agent.token()
                + "\r\nContent-Length: " + body.length() + "\r\n\r\n" + body.substring(0, body.length() - 1));
    }

    private Client.Reply attempt(Routes.Route route, String target) throws Exception {
        String path = route.path()
                .getDeclaration()
                .replace("/v1/sessions/{session}", target)
                .replaceAll("\\{\\w+}", idOf(othersRun));
        return agent.send(route.method(), path + (route.query().contains("path") ? "?path=a" : ""), new byte[0]);
    }
}
