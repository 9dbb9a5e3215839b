package dev.joulebox.playd.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.playd.http.Client;
import dev.joulebox.playd.http.Eventually;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestartTest {
    private static final String WAITING = """
            package main

            import ("fmt"; "os"; "time")

            func main() {
                os.WriteFile("by-guest", []byte("guest\\n"), 0o644)
                fmt.Println("up")
                time.Sleep(5 * time.Minute)
            }
            """;

    @Test
    void aKilledPlaydLeavesNothingRunningAndLosesNoFile(@TempDir Path folder) throws Exception {
        String session;
        String token;
        String agentToken;
        String detached;
        try (PlaydProcess playd = PlaydProcess.start(folder)) {
            Client client = playd.client();
            token = Files.readString(folder.resolve("state/token"));
            session = client.post("/v1/sessions", Map.of("labels", Map.of("user", "ada")))
                    .header("Location");
            agentToken = client.confinedTo(session).token();
            client.write(session, "work/wait.go", WAITING.getBytes(UTF_8)).is(204);
            client.sh(session, "cd work && export KEPT=yes && git init -q && git add . && git commit -qm First");
            detached = client.detach(session, "echo so far; sleep 300");
            client.get(detached + "/output?waitSeconds=50&until=output").is(200);
            String command = "trap '' HUP TERM; echo shell > by-shell; sleep 300 & sleep 300 | go run wait.go";
            try (Client.Stream run = client.stream(session, Map.of("command", command, "timeoutSeconds", 300))) {
                assertThat(run.data()).isEqualTo("up\n");
                List<ProcessHandle> started = playd.process().descendants().toList();
                assertThat(started)
                        .as("two launchers, bash, two sleeps, go and the guest")
                        .hasSizeGreaterThanOrEqualTo(7);

                assertThat(playd.process().destroyForcibly().waitFor()).isEqualTo(128 + 9);

                Eventually.holds(
                        "all that playd started is gone", () -> started.stream().noneMatch(PlaydProcess::isRunning));
            }
        }
        assertThat(Files.readString(Path.of("/proc/self/mountinfo"))).doesNotContain(folder.toString());

        try (PlaydProcess playd = PlaydProcess.start(folder)) {
            Client client = playd.client();
            assertThat(folder.resolve("state/token")).hasContent(token);
            assertThat(Files.getPosixFilePermissions(folder.resolve("state/token")))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
            assertThat(client.get("/v1/sessions?label=user=ada").json().get("sessions"))
                    .hasSize(1);
            JsonNode cut = new Client(client.base(), agentToken)
                    .get(detached + "/output")
                    .is(200)
                    .json();
            assertThat(cut.at("/run/ending").asText() + " " + cut.get("stdout").asText())
                    .isEqualTo("failed so far\n");
            assertThat(client.read(session, "work/wait.go").text()).isEqualTo(WAITING);
            assertThat(client.sh(session, "echo $KEPT; cat by-shell by-guest; git log --format=%s"))
                    .isEqualTo("yes\nshell\nguest\nFirst\n");
            assertThat(client.get(session + "/runs")
                            .json()
                            .at("/runs/0/command")
                            .asText())
                    .contains("git init");

            // And SIGTERM tells the clients, and leaves nothing behind when it exits.
            try (Client.Stream run = client.stream(session, Map.of("command", "echo up; sleep 300"))) {
                assertThat(run.data()).isEqualTo("up\n");
                List<ProcessHandle> started = playd.process().descendants().toList();
                playd.process().destroy();
                assertThat(run.ending()).isEqualTo("cancelled");
                assertThat(playd.process().waitFor(2, TimeUnit.MINUTES)).isTrue();
                assertThat(playd.process().exitValue()).isZero();
                assertThat(started).isNotEmpty().noneMatch(PlaydProcess::isRunning);
            }
            assertThat(Files.readString(playd.log()))
                    .endsWith("playd: stopped\n")
                    .doesNotContain(token.strip());
        }
    }
}
