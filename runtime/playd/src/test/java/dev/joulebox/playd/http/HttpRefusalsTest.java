package dev.joulebox.playd.http;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.playd.Tuned;
import dev.joulebox.playd.api.ClientJson;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpRefusalsTest {
    private static Served served;
    private static Client client;
    private static String session;

    @BeforeAll
    static void start(@TempDir Path state) throws Exception {
        served = Served.start(Tuned.in(state, Tuned.disk(2 << 20)));
        client = served.client();
        session = client.session();
    }

    @AfterAll
    static void stop() throws Exception {
        served.close();
    }

    @Test
    void onlyTheProbesAnswerWithoutAToken() throws Exception {
        List<String> wrong = List.of(
                "",
                "Authorization: Bearer\r\n",
                "Authorization: Bearer " + Client.TOKEN + "x\r\n",
                "Authorization: Bearer " + Client.TOKEN.substring(1) + "\r\n",
                "Authorization: Basic " + Client.TOKEN + "\r\n",
                Served.AUTHORIZATION + "Authorization: Bearer other\r\n");
        for (Routes.Route route : new Routes(null, null, new Metrics()).all()) {
            String path = route.path()
                    .getDeclaration()
                    .replace("/v1/sessions/{session}", session)
                    .replaceAll("\\{\\w+}", "1");
            if (List.of("/livez", "/readyz").contains(path)) {
                assertThat(served.raw("GET " + path, ""))
                        .startsWith("HTTP/1.1 200")
                        .endsWith("\r\n\r\nok\n");
                assertThat(served.raw("POST " + path, "")).startsWith("HTTP/1.1 401");
                assertThat(served.raw("GET " + path + "/../health", "")).startsWith("HTTP/1.1 401");
                continue;
            }
            for (String headers : wrong) {
                assertThat(served.raw(route.method() + " " + path, headers))
                        .startsWith("HTTP/1.1 401")
                        .containsIgnoringCase("WWW-Authenticate: Bearer");
            }
        }
        assertThat(served.raw("GET /nowhere", "")).startsWith("HTTP/1.1 401");
        assertThat(served.raw("HEAD /health", "")).startsWith("HTTP/1.1 401");
        assertThat(served.raw("GET /health?access_token=" + Client.TOKEN, "")).startsWith("HTTP/1.1 401");
        assertThat(served.raw("GET " + session, "authorization: bearer " + Client.TOKEN + "\r\n"))
                .startsWith("HTTP/1.1 200");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"command": "ls",                            | not JSON, at line 1
            {"command": ls}                              | not JSON, at line 1
            {"command": "ls"} {}                         | more follows
            {"command": "a", "command": "b"}             | Duplicate field
            ["ls"]                                       | must be a JSON object
            {}                                           | exactly one of
            {"command": "ls", "source": ""}              | exactly one of
            {"command": ["ls"]}                          | 'command' must be a string
            {"command": "ls", "timeout": 5}              | unknown field 'timeout'
            {"command": "ls", "timeoutSeconds": -1}      | above zero
            {"command": "ls", "timeoutSeconds": 1e400}   | above zero
            {"command": "ls", "timeoutSeconds": 99999}   | at most
            {"command": "ls", "maxOutputBytes": 1.5}     | whole number
            {"command": "ls", "stdinBase64": "*"}        | not Base64
            {"command": "ls", "environment": {"A": 1}}   | values are strings
            {"command": "a\\u0000"}                      | NUL
            {"command": "a\\ud800"}                      | surrogate
            {"command": "ls", "directory": "/etc"}       | outside the home
            {"command": "", "detach": true, "stream": true} | not both
            {"source": "", "language": "rust"}           | go or python
            """)
    void aBadRunRequestSaysWhy(String body, String cause) throws Exception {
        assertThat(client.send("POST", session + "/runs", body.getBytes(UTF_8)).refused(400))
                .contains(cause)
                .doesNotContain("Source:", "Exception");
    }

    @Test
    void readsJsonAsEditorsSaveIt() throws Exception {
        client.send("POST", session + "/extend", "\uFEFF{\r\n\"ttlSeconds\": 9000\r\n}\r\n".getBytes(UTF_8))
                .is(200);
        client.send("POST", session + "/extend", "{\"ttlSeconds\": 9000}".getBytes(UTF_16))
                .is(200);
        client.send("POST", session + "/extend", new byte[0]).is(200);
    }

    @Test
    void refusesWhatIsPastTheLimits() throws Exception {
        assertThat(client.send("POST", session + "/runs", "[".repeat(100_000).getBytes(UTF_8))
                        .refused(400))
                .contains("32 levels");
        assertThat(client.send("POST", session + "/runs", new byte[ClientJson.MAX_BYTES + 1])
                        .refused(413))
                .contains("16777216");
        client.send("GET", "/health", new byte[0], "X-Padding", "x".repeat(Admission.MAX_HEADER_BYTES))
                .refused(431);
        try (Socket socket = served.begin("PUT " + session + "/file?path=huge", "", 1L << 40)) {
            assertThat(socket.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 413");
        }
        String own = client.session();
        client.write(own, "first", new byte[3 << 19]).is(204);
        client.write(own, "second", new byte[3 << 19]).refused(507);
    }

    @Test
    void namesTheWrongRouteMethodOrQuery() throws Exception {
        assertThat(served.raw("GET /v1/session", Served.AUTHORIZATION))
                .startsWith("HTTP/1.1 404")
                .contains("openapi.json");
        assertThat(served.raw("PUT /v1/sessions", Served.AUTHORIZATION))
                .startsWith("HTTP/1.1 405")
                .contains("Allow: GET, POST");
        assertThat(client.get(session + "/file").refused(400)).isEqualTo("'path' is missing");
        assertThat(client.get(session + "/files?folder=a").refused(400)).contains("takes path");
        assertThat(client.get(session + "/file?path=%ff").refused(400)).contains("not UTF-8");
        assertThat(client.get(session + "/runs?limit=many").refused(400)).contains("whole number");
        client.get(session + "/runs/nothing").refused(404);
        client.get(session + "/bundles/sha256:0").refused(404);
    }

    @Test
    void aConnectionServesOnAfterAnUnreadBodyAndRemembersNoToken() throws Exception {
        try (Socket socket = served.begin("GET /health", "", 2)) {
            assertThat(socket.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 200");
            String next = "GET /health HTTP/1.1\r\n" + Served.HOST + "Authorization: Bearer "
                    + Client.TOKEN.toUpperCase(Locale.ROOT) + "\r\n\r\n";
            socket.getOutputStream().write(("{}" + next).getBytes(UTF_8));
            assertThat(socket.getInputStream().readAllBytes()).asString(UTF_8).contains("HTTP/1.1 401");
        }
    }

    @Test
    void whatJettyRefusesIsAnsweredInJson() throws Exception {
        assertThat(served.raw("GET /health", Served.AUTHORIZATION + "no colon\r\n"))
                .startsWith("HTTP/1.1 400")
                .contains("application/json", "{\"code\":\"bad-request\",\"message\":\"not valid HTTP: ")
                .doesNotContainIgnoringCase("jetty");
        assertThat(served.raw("DELETE /" + "x".repeat(Admission.MAX_HEADER_BYTES), Served.AUTHORIZATION))
                .startsWith("HTTP/1.1 431")
                .contains("headers-too-large");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            path=%e2%82   | not UTF-8
            path=a\u00ffb | not UTF-8
            path=100%     | two hex digits
            path=%zz      | two hex digits
            path=a&path=b | twice
            PATH=a        | unknown query parameter
            """)
    void aQueryIsNeverGuessedAt(String query, String cause) throws Exception {
        assertThat(served.raw("GET " + session + "/file?" + query, Served.AUTHORIZATION))
                .startsWith("HTTP/1.1 400")
                .contains(cause);
    }

    @Test
    void aPathMayEscapeItsColon() throws Exception {
        assertThat(client.get(session + "/bundles/sha256%3A0").refused(404)).contains("'sha256:0'");
    }

    @Test
    void aDownloadMarksItsEndThoughTheConnectionCloses() throws Exception {
        String own = client.session();
        client.write(own, "é", "text".getBytes(UTF_8)).is(204);
        assertThat(served.raw("GET " + own + "/file?path=\u00c3\u00a9", Served.AUTHORIZATION))
                .endsWith("text\r\n0\r\n\r\n");
    }

    @Test
    void filesStayInTheHome() throws Exception {
        assertThat(client.read(session, "../../session.json").refused(400)).contains("outside the home");
        client.write(session, "/etc/new", new byte[1]).refused(400);
        client.read(session, "absent").refused(404);
        client.read(session, ".").refused(400);
    }

    @Test
    void anUploadThatBreaksOffChangesNothing() throws Exception {
        client.write(session, "kept", "old".getBytes(UTF_8)).is(204);
        try (Socket socket = served.begin("PUT " + session + "/file?path=kept", "new", 1000)) {
            socket.shutdownOutput();
            assertThat(socket.getInputStream().readAllBytes()).isEmpty();
        }
        Eventually.holds(
                "it is counted",
                () -> client.get("/metrics").text().contains("{code=\"499\",operation=\"writeFile\"} 1.0"));
        assertThat(client.get("/metrics").text()).doesNotContain("code=\"500\"");
        assertThat(client.read(session, "kept").text()).isEqualTo("old");
        assertThat(client.run(session, Map.of("command", "ls -A")).get("stdout").asText())
                .isEqualTo("kept\n");
    }
}
