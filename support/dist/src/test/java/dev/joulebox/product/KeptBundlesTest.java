package dev.joulebox.product;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joulebox.assess.AssessMain;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.playd.Settings;
import dev.joulebox.playd.run.RunRecord;
import dev.joulebox.playd.run.RunRequest;
import dev.joulebox.playd.session.Session;
import dev.joulebox.playd.session.Supervisor;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeptBundlesTest {
    @Test
    void theAnalyzerAssessesAllThatRanInASessionThatIsGone(@TempDir Path state) throws Exception {
        PrintStream log = System.err;
        RunRecord run;
        try (Supervisor supervisor = Supervisor.open(Settings.in(state), System.getenv(), log)) {
            Session session = supervisor.create(Optional.empty());
            ByteArrayOutputStream output = new ByteArrayOutputStream();
            String command = "echo 'package main; func main() { println(42) }' > a.go; go run a.go";
            run = session.run(RunRequest.shell(command), InputStream.nullInputStream(), output, output);
            assertThat(output.toString(UTF_8)).isEqualTo("42\n");
            supervisor.delete(session.id());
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
