package dev.joulebox.playd.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.playd.cli.PlaydProcess;
import dev.joulebox.playd.http.Eventually;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Lines that the SDK's clients would not send. Every line of standard output is read, and must be the one expected. */
@Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class McpStdioTest {
    private Process playd;
    private BufferedReader replies;
    private Path classes;

    @BeforeEach
    void start(@TempDir Path state) throws IOException {
        classes = state.resolve("classes.log");
        List<String> command = new ArrayList<>(PlaydProcess.command("--mcp", "--state", state + "/state"));
        command.add(1, "-Xlog:class+load:file=" + classes);
        playd = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        replies = playd.inputReader(UTF_8);
    }

    @AfterEach
    void stop() {
        playd.destroyForcibly().onExit().join();
    }

    @Test
    void survivesBadLinesAndEndsRunsThatNobodyAwaits() throws Exception {
        assertThat(errorOf("not json")).isEqualTo(-32700);
        assertThat(errorOf("[".repeat(10_000))).isEqualTo(-32700);
        assertThat(errorOf("[]")).isEqualTo(-32600);
        assertThat(errorOf(" ".repeat(ClientJson.MAX_BYTES) + "{}")).isEqualTo(-32600);
        assertThat(ask("{'jsonrpc':'2.0','id':1,'method':'ping'}").get("result"))
                .as("before the handshake")
                .hasToString("{}");
        assertThat(
                        ask("{'jsonrpc':'2.0','id':1,'method':'initialize','params':{'protocolVersion':'2025-03-26','capabilities':{},'clientInfo':{'name':'t','version':'1'}}}\r")
                                .at("/result/protocolVersion")
                                .asText())
                .isEqualTo("2025-03-26");
        send("\n{'jsonrpc':'2.0','method':'notifications/initialized'}");
        assertThat(errorOf("{'jsonrpc':'2.0','id':1,'method':'nothing'}")).isEqualTo(-32601);
        assertThat(errorOf(call(1, "nothing", ""))).isEqualTo(-32602);

        assertThat(ask("[" + call(1, "get_status", "") + ",{'jsonrpc':'2.0','id':2,'method':'ping'}]"))
                .extracting(reply -> reply.get("id") + " " + reply.has("result"))
                .containsExactly("1 true", "2 true");

        String session = "'session':'" + answer("create_session", "").get("id").asText() + "'";
        send(call(2, "run_command", session + ",'command':'sleep 300'"));
        Eventually.holds(
                "it runs", () -> answer("list_runs", session).get("running").size() == 1);
        send("{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':2}}");
        Eventually.holds(
                "it is cancelled",
                () -> answer("list_runs", session).at("/runs/0/ending").asText().equals("cancelled"));

        send(call(3, "run_command", session + ",'command':'touch up; sleep 300'"));
        Eventually.holds(
                "it runs", () -> answer("list_files", session).get("files").size() == 1);
        List<ProcessHandle> started = playd.descendants().toList();
        playd.getOutputStream().close();
        assertThat(reply().at("/result/structuredContent/run/ending").asText()).isEqualTo("cancelled");
        assertThat(replies.readLine()).isNull();
        assertThat(playd.waitFor()).isZero();
        assertThat(started).isNotEmpty().noneMatch(ProcessHandle::isAlive);
        assertThat(Files.readAllLines(classes))
                .anyMatch(line -> line.contains("McpStdio"))
                .noneMatch(line -> line.matches(".* (org.eclipse.jetty|io.prometheus).*"));
    }

    private static String call(int id, String tool, String arguments) {
        return "{'jsonrpc':'2.0','id':" + id + ",'method':'tools/call','params':{'name':'" + tool + "','arguments':{"
                + arguments + "}}}";
    }

    private JsonNode answer(String tool, String arguments) throws IOException {
        JsonNode reply = ask(call(1, tool, arguments));
        assertThat(reply.get("id").asInt()).isEqualTo(1);
        return reply.requiredAt("/result/structuredContent");
    }

    private int errorOf(String line) throws IOException {
        return ask(line).requiredAt("/error/code").asInt();
    }

    private JsonNode ask(String line) throws IOException {
        send(line);
        return reply();
    }

    private JsonNode reply() throws IOException {
        return ClientJson.parse(replies.readLine().getBytes(UTF_8));
    }

    private void send(String line) throws IOException {
        playd.getOutputStream().write((line.replace('\'', '"') + "\n").getBytes(UTF_8));
        playd.getOutputStream().flush();
    }
}
