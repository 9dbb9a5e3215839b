package dev.joulebox.playd.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import dev.joulebox.playd.api.ClientJson;
import java.io.ByteArrayOutputStream;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class McpOverHttpTest extends OnOneServer {
    private static final String PING = "{'jsonrpc':'2.0','id':1,'method':'ping'}";
    private static final String EVENTS = "application/json, text/event-stream";
    private static final String VERSION = "MCP-Protocol-Version";
    private static final String META = "'_meta':{'io.modelcontextprotocol/protocolVersion':'2026-07-28',"
            + "'io.modelcontextprotocol/clientCapabilities':{}}";

    @ParameterizedTest
    @CsvSource({
        "2024-11-05,2024-11-05",
        "2025-03-26,2025-03-26",
        "2025-06-18,2025-06-18",
        "2025-11-25,2025-11-25",
        "1,2025-11-25"
    })
    void negotiates(String asked, String agreed) throws Exception {
        Client.Reply reply = client.mcp("{'jsonrpc':'2.0','id':0,'method':'initialize','params':{'protocolVersion':'"
                + asked + "','capabilities':{},'clientInfo':{'name':'t','version':'1'}}}");
        assertThat(reply.json().at("/result/protocolVersion").asText()).isEqualTo(agreed);
        String[] headers = {VERSION, agreed, "Mcp-Session-Id", reply.header("Mcp-Session-Id")};
        client.mcp("{'jsonrpc':'2.0','method':'notifications/initialized'}", headers)
                .is(202);
        assertThat(client.mcp(PING, headers).json().get("result")).hasToString("{}");
        assertThat(client.mcp(PING.replace("ping", "nothing"), headers)
                        .is(200)
                        .json()
                        .at("/error/code")
                        .asInt())
                .isEqualTo(-32601);
    }

    @Test
    void refusesWhatTheTransportForbids() throws Exception {
        assertThat(served.raw("GET /mcp", Served.AUTHORIZATION)).startsWith("HTTP/1.1 405");
        assertThat(code(client.mcp("{"), 400)).isEqualTo(-32700);
        assertThat(code(client.mcp(PING, VERSION, "1999-01-01"), 400)).isEqualTo(-32022);
        String call = "{'jsonrpc':'2.0','id':1,'method':'tools/call','params':{'name':'get_status'," + META + "}}";
        client.mcp(call, stateless("tools/call", "=?base64?Z2V0X3N0YXR1cw==?=")).is(200);
        assertThat(code(client.mcp(call), 400)).isEqualTo(-32020);
        assertThat(code(client.mcp(call, stateless("tools/call", "read_file")), 400))
                .isEqualTo(-32020);
        assertThat(code(client.mcp(call, stateless("tools/list", "get_status")), 400))
                .isEqualTo(-32020);
        assertThat(code(client.mcp(call.replace("tools/call", "nothing"), stateless("nothing", "x")), 404))
                .isEqualTo(-32601);
        assertThat(code(
                        client.mcp(
                                call.replace("2026", "2099"),
                                VERSION,
                                "2099-07-28",
                                "Mcp-Method",
                                "tools/call",
                                "Mcp-Name",
                                "get_status"),
                        400))
                .isEqualTo(-32022);
    }

    @ParameterizedTest
    @CsvSource({
        "http://localhost:6274,200",
        "http://[::1],200",
        "https://app.example,403",
        "null,403",
        "http://playd,403",
        "http://localhost.app.example,403",
        "http://127.0.0.1:1@app.example,403"
    })
    void checksTheOrigin(String origin, int status) throws Exception {
        client.mcp(PING, "Origin", origin).is(status);
    }

    @Test
    void answersABatch() throws Exception {
        JsonNode replies = client.mcp("[" + PING + ",{'jsonrpc':'2.0','method':'notifications/initialized'},7,"
                        + PING.replace("1", "2").replace("ping", "initialize") + "," + call(3, "list_runs", "") + "]")
                .is(200)
                .json();
        assertThat(replies.valueStream()
                        .map(reply ->
                                reply.get("id") + " " + reply.at("/error/code").asInt()))
                .containsExactlyInAnyOrder("1 0", "null -32600", "2 -32600", "3 0");
        client.mcp("[{'jsonrpc':'2.0','method':'notifications/initialized'}]").is(202);
    }

    @Test
    void reportsProgressIfAsked() throws Exception {
        String slow = call(1, "run_command", ",'command':'sleep 2.5; echo done'");
        List<JsonNode> events =
                events(client.mcp(slow.replace("'name'", "'_meta':{'progressToken':'p'},'name'"), "Accept", EVENTS));
        assertThat(events.remove(events.size() - 1)
                        .at("/result/structuredContent/stdout")
                        .asText())
                .isEqualTo("done\n");
        assertThat(events)
                .hasSizeGreaterThan(1)
                .allMatch(event -> event.at("/params/progressToken").asText().equals("p"));
        assertThat(events.stream().map(event -> event.at("/params/progress").asInt()))
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(events(client.mcp(slow.replace("2.5", "1.5"), "Accept", EVENTS)))
                .hasSize(1);
    }

    @Test
    void afterAHandshakeOnlyItsOwnNotificationCancelsACall() throws Exception {
        String run = abandon(call(5, "run_command", ",'command':'echo so far; sleep 600'"), "Mcp-Session-Id: mine\r\n");
        String cancel = "{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':5}}";
        client.mcp(cancel, "Mcp-Session-Id", "theirs").is(202);
        client.confinedTo(client.session())
                .mcp(cancel, "Mcp-Session-Id", "mine")
                .is(202);
        assertThat(client.get(run + "/output?waitSeconds=3")
                        .json()
                        .get("running")
                        .asBoolean())
                .isTrue();
        client.mcp(cancel, "Mcp-Session-Id", "mine").is(202);
        JsonNode kept = inSession("read_output", Map.of("waitSeconds", 50)).get("structuredContent");
        assertThat(kept.at("/run/ending").asText() + " " + kept.get("stdout").asText())
                .isEqualTo("cancelled so far\n");
    }

    @Test
    void withoutAHandshakeLeavingCancelsACall() throws Exception {
        String run = abandon(
                call(5, "run_command", ",'command':'echo; sleep 600'").replace("'name'", META + ",'name'"),
                VERSION + ": 2026-07-28\r\nMcp-Method: tools/call\r\nMcp-Name: run_command\r\n");
        assertThat(client.get(run + "/output?waitSeconds=50")
                        .json()
                        .at("/run/ending")
                        .asText())
                .isEqualTo("cancelled");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'stdin':null,'stdinBase64':null,'environment':null,'timeoutSeconds':null,'directory':null,'detach':null,'x':null",
                "'stdin':'','stdinBase64':'','environment':{},'timeoutSeconds':0,'directory':'','detach':false",
                "'environment':'','timeoutSeconds':'','maxOutputBytes':'null','detach':'false'",
                "'environment':[],'timeoutSeconds':'30'"
            })
    void takesWhatClientsSendForAnUnsetOption(String options) throws Exception {
        JsonNode reply = client.mcp(call(1, "run_command", ",'command':'echo ok'," + options))
                .json();
        assertThat(reply.at("/result/structuredContent/stdout").asText())
                .as("%s", reply)
                .isEqualTo("ok\n");
    }

    @Test
    void anEmptyValueThatIsMeantStays() throws Exception {
        inSession("write_file", Map.of("path", "empty", "content", "", "contentBase64", ""));
        inSession("write_file", Map.of("path", "text", "content", "null", "contentBase64", ""));
        inSession("write_file", Map.of("path", "bytes", "content", "", "contentBase64", "MQ=="));
        assertThat(client.sh(session, "cat empty text bytes")).isEqualTo("null1");
        assertThat(inSession("delete_file", Map.of("path", "", "recursive", true))
                        .get("isError")
                        .asBoolean())
                .isTrue();
        assertThat(client.mcp("{'jsonrpc':'2.0','id':1,'method':'tools/list','params':{'cursor':null,'_meta':null}}")
                        .json()
                        .at("/result/tools"))
                .isNotEmpty();
    }

    @Test
    void binaryDataComesOnceInBoundedPages() throws Exception {
        byte[] data = new byte[3 << 20];
        new Random(1).nextBytes(data);
        client.write(session, "data", data).is(204);
        ByteArrayOutputStream pages = new ByteArrayOutputStream();
        for (JsonNode next = IntNode.valueOf(0); !next.isMissingNode(); ) {
            JsonNode result = inSession("read_file", Map.of("path", "data", "offset", next, "maxBytes", 4 << 20));
            byte[] page = Base64.getDecoder()
                    .decode(result.at("/content/1/resource/blob").asText());
            assertThat(page).hasSize(1 << 20);
            assertThat(result.toString()).hasSizeLessThan(page.length * 4 / 3 + 1000);
            pages.write(page);
            next = result.at("/structuredContent/nextOffset");
        }
        assertThat(pages.toByteArray()).isEqualTo(data);

        client.sh(
                session,
                "head -c 4000 /dev/zero > zeros; printf 'caf\\351 au lait' > latin; printf '\\211PNG\\r\\n\\032\\n' | cat - zeros > plot");
        assertThat(inSession("read_file", Map.of("path", "zeros")).toString()).hasSizeLessThan(6000);
        assertThat(inSession("read_file", Map.of("path", "latin"))
                        .at("/structuredContent/content")
                        .asText())
                .isEqualTo("caf\ufffd au lait");
        JsonNode image = inSession("read_file", Map.of("path", "plot")).at("/content/1");
        assertThat(image.get("type").asText() + " " + image.get("mimeType").asText())
                .isEqualTo("image image/png");
        assertThat(Base64.getDecoder().decode(image.get("data").asText()))
                .isEqualTo(client.read(session, "plot").response().body());
    }

    @Test
    void noResultIsLongerThanClientsTake() throws Exception {
        JsonNode result =
                inSession("run_command", Map.of("command", "head -c 3M /dev/zero", "maxOutputBytes", 4 << 20));
        assertThat(result.toString()).hasSizeLessThan(9 << 20);
        assertThat(result.at("/structuredContent/stdoutOmittedBytes").asInt()).isPositive();
    }

    /** Sends a call, and leaves once its run has written something. Returns the run's path. */
    private String abandon(String call, String headers) throws Exception {
        String run = session + "/runs/00000001";
        try (Socket socket =
                served.connect("POST /mcp HTTP/1.1\r\n" + Served.HOST + Served.AUTHORIZATION + headers + "Accept: "
                        + EVENTS + "\r\nContent-Length: " + call.length() + "\r\n\r\n" + call.replace('\'', '"'))) {
            assertThat(socket.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 200");
            Eventually.holds(
                    "it has written",
                    () -> client.get(run + "/output").json().path("stdoutBytes").asInt() > 0);
        }
        return run;
    }

    private String call(int id, String tool, String arguments) {
        return "{'jsonrpc':'2.0','id':" + id + ",'method':'tools/call','params':{'name':'" + tool
                + "','arguments':{'session':'" + idOf(session) + "'" + arguments + "}}}";
    }

    private JsonNode inSession(String tool, Map<String, Object> arguments) throws Exception {
        Map<String, Object> all = new HashMap<>(arguments);
        all.put("session", idOf(session));
        return client.tool(tool, all).required("result");
    }

    private static String[] stateless(String method, String name) {
        return new String[] {VERSION, "2026-07-28", "Mcp-Method", method, "Mcp-Name", name};
    }

    private static int code(Client.Reply reply, int status) {
        return reply.is(status).json().at("/error/code").asInt();
    }

    private static List<JsonNode> events(Client.Reply reply) {
        assertThat(reply.header("Content-Type")).isEqualTo("text/event-stream");
        return reply.text()
                .lines()
                .filter(line -> line.startsWith("data: "))
                .map(line -> ClientJson.parse(line.substring(6).getBytes(UTF_8)))
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
