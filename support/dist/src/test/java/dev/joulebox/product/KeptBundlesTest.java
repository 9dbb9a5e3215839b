package dev.joulebox.product;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joulebox.assess.AssessMain;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.playd.Settings;
import dev.joulebox.playd.api.Operations;
import dev.joulebox.playd.cli.PlaydMain;
import dev.joulebox.playd.http.HttpAccess;
import dev.joulebox.playd.http.HttpApi;
import dev.joulebox.playd.http.HttpLimits;
import dev.joulebox.playd.http.Token;
import dev.joulebox.playd.replica.SinglePlayd;
import dev.joulebox.playd.run.RunRecord;
import dev.joulebox.playd.run.RunRequest;
import dev.joulebox.playd.session.Session;
import dev.joulebox.playd.session.Supervisor;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeptBundlesTest {
    @Test
    void theAnalyzerAssessesAllThatRanInASessionThatIsGone(@TempDir Path state, @TempDir Path fetched)
            throws Exception {
        PrintStream log = System.err;
        RunRecord run;
        try (Supervisor supervisor = Supervisor.open(Settings.in(state), System.getenv(), log)) {
            Session session = supervisor.maker().create(Optional.empty());
            ByteArrayOutputStream output = new ByteArrayOutputStream();
            String command = "echo 'package main; func main() { println(42) }' > a.go; go run a.go";
            run = session.run(RunRequest.shell(command), InputStream.nullInputStream(), output, output);
            assertThat(output.toString(UTF_8)).isEqualTo("42\n");
            supervisor.delete(session.id());
            fetch(new Operations(supervisor, log), fetched);
        }

        JsonNode report = assess(List.of("--kernel", "6.18.56", "--format", "json", "--policy", state + "/bundles"));

        Map<String, JsonNode> subjects = new HashMap<>();
        report.get("subjects")
                .forEach(subject -> subjects.put(subject.get("policyRevision").asText(), subject));
        String ofShell = run.policyRevision().orElseThrow();
        String ofGuest = run.guests().get(0).policyRevision().orElseThrow();
        assertThat(subjects).containsKeys(ofShell, ofGuest);
        assertThat(subjects.get(ofShell).get("syscalls")).map(JsonNode::asText).contains("execve");
        assertThat(subjects.get(ofGuest).get("syscalls"))
                .map(JsonNode::asText)
                .contains("write")
                .doesNotContain("execve");
        assertThat(report.get("findings"))
                .isNotEmpty()
                .allMatch(finding -> finding.get("subjects").size() == subjects.size());

        JsonNode ofFetched = assess(List.of("--kernel", "6.18.56", "--format", "json", "--policy", fetched.toString()));
        assertThat(ofFetched.get("subjects"))
                .map(subject -> subject.get("policyRevision").asText())
                .containsExactlyInAnyOrderElementsOf(subjects.keySet());
    }

    private static void fetch(Operations operations, Path folder) throws Exception {
        String token = "the-token-of-this-test";
        try (HttpApi api = new HttpApi(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                HttpAccess.plain(Token.of(token, "the test")),
                operations,
                new SinglePlayd(operations),
                HttpLimits.forRuns(1, Duration.ofMinutes(1)))) {
            ProcessBuilder command = new ProcessBuilder(
                            System.getProperty("java.home") + "/bin/java",
                            "-cp",
                            System.getProperty("java.class.path"),
                            PlaydMain.class.getName(),
                            "bundles",
                            "--url=" + api.uri(),
                            folder.toString())
                    .redirectErrorStream(true);
            command.environment().put("PLAYD_TOKEN", token);
            Process process = command.start();
            String said = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.waitFor()).as(said).isZero();
        }
    }

    private static JsonNode assess(List<String> line) throws Exception {
        StringWriter out = new StringWriter();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Invocation invocation = new Invocation(
                InputStream.nullInputStream(),
                new PrintWriter(out),
                new PrintStream(err, true, UTF_8),
                System.getenv(),
                false,
                false);
        assertThat(AssessMain.run(line, invocation)).as("%s", err).isZero();
        return new ObjectMapper().readTree(out.toString());
    }
}
