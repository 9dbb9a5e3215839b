package dev.joulebox.playd.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joulebox.playd.cli.PlaydProcess;
import dev.joulebox.playd.http.AgentRound;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.modern.client.transport.StdioMcpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The SDK's two clients, each with a real playd process. */
class McpClientsTest {
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final Set<String> used = new HashSet<>();
    private BiFunction<String, Map<String, Object>, Object> client;
    private String session;

    @TempDir
    Path state;

    @Test
    void anAgentWorksAfterAHandshake() {
        try (McpSyncClient sdk = McpClient.sync(new StdioClientTransport(playd(), McpJsonDefaults.getMapper()))
                .initializationTimeout(PATIENCE)
                .requestTimeout(PATIENCE)
                .build()) {
            assertThat(sdk.initialize().instructions()).contains("create_session");
            client = (name, arguments) -> sdk.callTool(
                    McpSchema.CallToolRequest.builder(name).arguments(arguments).build());
            writeRunFailFixAndCommit();
            useTheOtherTools();
            assertThat(sdk.listTools().tools()).map(McpSchema.Tool::name).containsExactlyInAnyOrderElementsOf(used);
            sdk.closeGracefully();
        }
    }

    @Test
    void anAgentWorksWithoutAHandshake() {
        try (StdioMcpClientTransport transport =
                StdioMcpClientTransport.builder(playd()).start()) {
            var sdk = io.modelcontextprotocol.modern.client.McpClient.sync(transport)
                    .clientInfo(io.modelcontextprotocol.modern.McpSchema.Implementation.builder("test", "1")
                            .build())
                    .roundTimeout(PATIENCE)
                    .build();
            assertThat(sdk.discover().instructions()).contains("create_session");
            client = (name, arguments) -> sdk.tool(name).arguments(arguments).call();
            writeRunFailFixAndCommit();
            useTheOtherTools();
            assertThat(sdk.listTools().list().tools())
                    .map(tool -> tool.name())
                    .containsExactlyInAnyOrderElementsOf(used);
        }
    }

    private void writeRunFailFixAndCommit() {
        session = call("create_session", Map.of()).get("id").asText();
        inSession("write_file", Map.of("path", "sum/go.mod", "content", AgentRound.MODULE));
        inSession("write_file", Map.of("path", "sum/main.go", "content", AgentRound.FAULTY));
        inSession("write_file", Map.of("path", "sum/main_test.go", "content", AgentRound.TEST));
        JsonNode failed = inSession("run_command", Map.of("command", "cd sum && go test"));
        assertThat(failed.at("/run/exitStatus").asInt()).isEqualTo(1);
        assertThat(failed.get("stdout").asText()).contains("got -1");

        inSession("write_file", Map.of("path", "sum/main.go", "content", AgentRound.FIXED));
        JsonNode committed = inSession(
                "run_command",
                Map.of(
                        "command",
                        "go test >&2 && git init -q && git add . && git commit -qm 'Add süm' && git log --format=%s"));
        assertThat(committed.get("stdout").asText()).as("%s", committed).isEqualTo("Add süm\n");
    }

    private void useTheOtherTools() {
        JsonNode ran = inSession("run_source", Map.of("language", "go", "source", AgentRound.FIXED));
        assertThat(ran.get("stdout").asText()).isEqualTo("42\n");
        String run = ran.at("/run/id").asText();
        assertThat(inSession("get_bundle", Map.of("run", run)))
                .isNotEmpty()
                .isEqualTo(inSession(
                        "get_bundle",
                        Map.of("policyRevision", ran.at("/run/policyRevision").asText())));
        assertThat(inSession("cancel_run", Map.of("run", run))).isEqualTo(ran.get("run"));
        assertThat(inSession("list_runs", Map.of("limit", 1)).get("runs")).containsExactly(ran.get("run"));
        assertThat(inSession("list_files", Map.of()).at("/files/0/name").asText())
                .isEqualTo("sum");

        // "abc€", and then a byte that is not UTF-8.
        inSession("write_file", Map.of("path", "mixed", "contentBase64", "YWJj4oKs/w=="));
        assertThat(inSession("read_file", Map.of("path", "mixed", "maxBytes", 4))
                        .toString())
                .isEqualTo("{\"size\":7,\"nextOffset\":3,\"content\":\"abc\"}");
        assertThat(blob("read_file", Map.of("session", session, "path", "mixed", "offset", 3)))
                .isEqualTo("4oKs/w==");
        useTheToolsOfFoldersAndDetachedRuns();
        assertThat(refusal("read_file", Map.of("session", session, "path", "absent")))
                .contains("not-found");
        assertThat(refusal("run_command", Map.of("session", session, "command", "ls", "timeout", 1)))
                .contains("timeout");

        JsonNode extended = inSession("extend_session", Map.of("ttlSeconds", 900));
        assertThat(call("list_sessions", Map.of()).get("sessions")).containsExactly(extended);
        inSession("delete_session", Map.of());
        assertThat(call("get_status", Map.of()).get("sessions").asInt()).isZero();
    }

    private void useTheToolsOfFoldersAndDetachedRuns() {
        String archive = blob("read_archive", Map.of("session", session, "path", "sum"));
        inSession("write_archive", Map.of("path", "copy", "contentBase64", archive));
        inSession("delete_file", Map.of("path", "sum", "recursive", true));
        inSession("move_file", Map.of("from", "copy", "to", "sum"));
        assertThat(inSession("issue_token", Map.of()).get("token").asText()).contains(session);
        inSession("revoke_token", Map.of());

        String original = session;
        String fork = inSession("fork_session", Map.of()).get("id").asText();
        String export = blob("export_session", Map.of("session", fork));
        session = call("import_session", Map.of("contentBase64", export))
                .get("id")
                .asText();
        String run = inSession("run_command", Map.of("command", "cat - go.mod", "detach", true, "keepStdinOpen", true))
                .get("id")
                .asText();
        inSession("write_input", Map.of("run", run, "stdin", "typed ", "close", true));
        assertThat(inSession("read_output", Map.of("waitSeconds", 50))
                        .get("stdout")
                        .asText())
                .isEqualTo("typed " + AgentRound.MODULE);
        call("delete_session", Map.of("session", original));
        call("delete_session", Map.of("session", fork));
    }

    private String blob(String tool, Map<String, Object> arguments) {
        used.add(tool);
        return MAPPER.valueToTree(client.apply(tool, arguments))
                .requiredAt("/content/1/resource/blob")
                .asText();
    }

    private ServerParameters playd() {
        List<String> command = PlaydProcess.command("--mcp", "--state", state.toString());
        return ServerParameters.builder(command.get(0))
                .args(command.subList(1, command.size()))
                .env(System.getenv())
                .build();
    }

    private JsonNode inSession(String tool, Map<String, Object> arguments) {
        Map<String, Object> all = new HashMap<>(arguments);
        all.put("session", session);
        return call(tool, all);
    }

    private JsonNode call(String tool, Map<String, Object> arguments) {
        used.add(tool);
        JsonNode result = MAPPER.valueToTree(client.apply(tool, arguments));
        assertThat(result.path("isError").asBoolean()).as("%s", result).isFalse();
        assertThat(result.at("/content/0/text").asText())
                .isEqualTo(result.get("structuredContent").toString());
        return result.get("structuredContent");
    }

    private String refusal(String tool, Map<String, Object> arguments) {
        JsonNode result = MAPPER.valueToTree(client.apply(tool, arguments));
        assertThat(result.path("isError").asBoolean()).as("%s", result).isTrue();
        return result.at("/content/0/text").asText();
    }
}
