package dev.joulebox.playd.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.playd.Tuned;
import dev.joulebox.playd.limits.SessionLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DetachedRunsTest extends OnOneServer {
    @Override
    SessionLimits limits() {
        return Tuned.output(1 << 20);
    }

    @Test
    void aRunIsFollowedFromAnOffsetAndCancelled() throws Exception {
        client.sh(session, "mkfifo next");
        String run =
                client.detach(session, "printf 'a\\342\\202'; cat next; printf '\\254b'; echo oops >&2; sleep 600");
        JsonNode first = output(run, "waitSeconds=50&until=output");
        assertThat(first.get("stdout").asText())
                .as("half a character is held back")
                .isEqualTo("a");
        assertThat(first.get("stdoutNextOffset").asInt()).isEqualTo(1);
        assertThat(output(run, "stdoutOffset=1&waitSeconds=1").get("running").asBoolean())
                .isTrue();
        client.get(run).refused(409);

        client.sh(session, ": > next");
        Eventually.holds(
                "it has written more", () -> output(run, "").get("stderrBytes").asInt() == 5);
        assertThat(output(run, "stdoutOffset=1").get("stdout").asText()).isEqualTo("€b");
        assertThat(output(run, "stdoutOffset=-3").get("stdout").asText()).isEqualTo("b");
        assertThat(output(run, "maxOutputBytes=3").get("stdout").asText()).isEqualTo("a");
        assertThat(output(run, "stdoutOffset=99").get("stdoutNextOffset").asInt())
                .isEqualTo(5);

        client.post(run + "/cancel", Map.of()).is(200);
        JsonNode last = output(run, "waitSeconds=50");
        assertThat(last.get("running").asBoolean()).isFalse();
        assertThat(last.at("/run/ending").asText()).isEqualTo("cancelled");
        assertThat(last.get("stdout").asText() + last.get("stderr").asText()).isEqualTo("a€boops\n");
    }

    @Test
    void itLeavesTheSessionAsItWas() throws Exception {
        String run = client.detach(session, "cd /tmp; export LEFT=1; exit 3");
        assertThat(output(run, "waitSeconds=50").at("/run/exitStatus").asInt()).isEqualTo(3);
        assertThat(client.sh(session, "echo $PWD $LEFT")).isEqualTo("/home/guest\n");
    }

    @Test
    void aClientThatLeftFindsTheOutput() throws Exception {
        String run;
        try (Client.Stream stream = client.stream(session, Map.of("command", "echo so far; sleep 600"))) {
            run = stream.path();
            stream.data();
        }
        JsonNode kept = output(run, "waitSeconds=50");
        assertThat(kept.at("/run/ending").asText()).isEqualTo("cancelled");
        assertThat(kept.get("stdout").asText()).isEqualTo("so far\n");
    }

    @Test
    void theOutputThatEndedFirstMakesRoom() throws Exception {
        String slow = client.detach(session, "echo slow; sleep 600");
        output(slow, "waitSeconds=50&until=output");
        List<String> floods = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            floods.add(client.detach(session, "yes"));
            JsonNode flood = output(floods.get(i), "waitSeconds=50&maxOutputBytes=0");
            assertThat(flood.at("/run/ending").asText()).isEqualTo("output-limit");
            assertThat(flood.get("stdoutBytes").asInt()).isEqualTo(1 << 20);
        }
        client.post(slow + "/cancel", Map.of()).is(200);
        assertThat(client.get(floods.get(0) + "/output").refused(404)).contains("no longer kept");
        client.get(floods.get(0)).is(200);
        assertThat(output(floods.get(2), "stdoutOffset=-4").get("stdout").asText())
                .isEqualTo("y\ny\n");
        assertThat(output(slow, "").get("stdout").asText()).isEqualTo("slow\n");
    }

    @Test
    void aRunsDirectoryIsItsAlone() throws Exception {
        client.sh(session, "mkdir a b; echo in-b > b/name; cd a");
        assertThat(client.run(session, Map.of("command", "pwd; cd /tmp; export KEPT=1", "directory", "b"))
                        .get("stdout")
                        .asText())
                .isEqualTo("/home/guest/b\n");
        String cat = "package main\nimport \"os\"\nfunc main() { b, _ := os.ReadFile(\"name\"); os.Stdout.Write(b) }";
        assertThat(client.run(session, Map.of("language", "go", "source", cat, "directory", "/home/guest/b"))
                        .get("stdout")
                        .asText())
                .isEqualTo("in-b\n");
        assertThat(client.post(session + "/runs", Map.of("command", "rm -r ~/b", "directory", "c"))
                        .refused(404))
                .isEqualTo("/home/guest/c: no such file or folder");
        assertThat(client.sh(session, "echo $PWD $KEPT; ls ~")).isEqualTo("/home/guest/a 1\na\nb\n");
    }

    @Test
    void nothingRunsIfItsDirectoryCannotBeEntered() throws Exception {
        client.sh(session, "mkdir -m 600 shut; touch kept");
        assertThat(client.post(session + "/runs", Map.of("command", "rm -f *", "directory", "shut"))
                        .refused(400))
                .contains("cannot be entered");
        client.read(session, "kept").is(200);
    }

    @Test
    void theRecordOfManyGuestsIsSmall() throws Exception {
        String command = "printf -v name %02000d 0; for i in {1..100}; do dispatch $name 2>/dev/null; done";
        JsonNode guests = client.run(session, Map.of("command", command)).at("/run/guests");
        assertThat(guests).hasSize(100);
        assertThat(guests.toString()).hasSizeLessThan(150_000);
    }

    private JsonNode output(String run, String query) throws Exception {
        return client.get(run + "/output?" + query).is(200).json();
    }
}
