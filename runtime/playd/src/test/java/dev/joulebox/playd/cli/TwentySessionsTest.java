package dev.joulebox.playd.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.playd.http.Client;
import dev.joulebox.playd.http.Eventually;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TwentySessionsTest {
    private static final int SESSIONS = 20;
    private static final String SHOUT = """
            package main

            import ("bytes"; "io"; "os")

            func main() {
                input, _ := io.ReadAll(os.Stdin)
                os.Stdout.Write(bytes.ToUpper(input))
            }
            """;

    /** Three for any tool, and a linker. */
    private static final int GO_SPARES = 4;

    @TempDir
    Path folder;

    @Test
    void workAtOnceForOneRound() throws Exception {
        work(1, Duration.ofMinutes(5));
    }

    @Test
    @Tag("opt-in")
    void workAtOnceForAMinute() throws Exception {
        work(1000, Duration.ofMinutes(1));
    }

    private void work(int mostRounds, Duration length) throws Exception {
        ExecutorService agents = Executors.newFixedThreadPool(SESSIONS);
        try (PlaydProcess playd = PlaydProcess.start(folder)) {
            Client client = playd.client();
            Path proc = Path.of("/proc/" + playd.process().pid());
            // Whatever playd opens once and keeps is open after this.
            agent(client, "first", 1, System.nanoTime());
            String builder = client.session();
            client.run(builder, Map.of("language", "go", "source", SHOUT + "// " + UUID.randomUUID()));
            client.delete(builder).is(204);
            playd.awaitOnlySpares(GO_SPARES);
            List<String> descriptors = descriptors(proc);
            List<String> mounts = Files.readAllLines(proc.resolve("mountinfo"));

            long end = System.nanoTime() + length.toNanos();
            List<Callable<Integer>> tasks = IntStream.range(0, SESSIONS)
                    .<Callable<Integer>>mapToObj(n -> () -> agent(client, "agent" + n, mostRounds, end))
                    .toList();
            int rounds = 0;
            for (Future<Integer> done : agents.invokeAll(tasks, 10, TimeUnit.MINUTES)) {
                rounds += done.get();
            }
            System.out.println(SESSIONS + " sessions made " + rounds + " rounds");

            assertThat(client.get("/metrics").text())
                    .contains("playd_sessions 0.0\n", "playd_runs_active 0.0\n", "playd_overloads_total 0.0\n")
                    .contains("playd_runs_total{ending=\"cancelled\"} " + (rounds + 1) + ".0\n");
            playd.awaitOnlySpares(GO_SPARES);
            assertThat(processesNaming(folder)).containsExactly(playd.process().pid());
            assertThat(Files.readAllLines(proc.resolve("mountinfo"))).isEqualTo(mounts);
            assertThat(folder.resolve("state/sessions")).isEmptyDirectory();
            assertThat(folder.resolve("state/playd-scratch")).isEmptyDirectory();
            // A spare's pipes and result are new when it has been replaced.
            Eventually.holds(
                    "playd holds what it held at first",
                    () -> kinds(descriptors(proc)).equals(kinds(descriptors)));
            if (mostRounds > 1) {
                // The clients' idle connections are closed after half a minute.
                Eventually.holds(
                        "the connections are closed", 2, () -> descriptors(proc).size() <= descriptors.size());
            }
            assertThat(descriptors(proc)).hasSizeLessThanOrEqualTo(descriptors.size() + 2 * SESSIONS);
            assertThat(Files.readString(playd.log())).doesNotContain("failed", "error");
        } finally {
            agents.shutdownNow();
        }
    }

    /** Every answer holds the agent's name and the round, so one that is stale or another's is wrong. */
    private static int agent(Client host, String name, int mostRounds, long end) throws Exception {
        String session = host.session();
        Client client = host.confinedTo(session);
        client.write(session, "shout.go", SHOUT.getBytes(UTF_8)).is(204);
        client.sh(session, "export NAME=" + name + "; git init -q");
        int round = 0;
        do {
            String word = name + "-" + ++round;
            client.write(session, "word", word.getBytes(UTF_8)).is(204);
            assertThat(
                            client.sh(
                                    session,
                                    "go run shout.go < word | tee loud; git add . && git commit -qm x; echo \" $NAME $(git rev-list --count HEAD)\""))
                    .isEqualTo(word.toUpperCase(Locale.ROOT) + " " + name + " " + round + "\n");
            assertThat(client.read(session, "loud").is(200).text()).isEqualTo(word.toUpperCase(Locale.ROOT));
            JsonNode failed = client.run(session, Map.of("command", "cat >&2; exit 7", "stdin", word));
            assertThat(failed.get("stderr").asText() + " " + failed.at("/run/exitStatus"))
                    .isEqualTo(word + " 7");
            try (Client.Stream run = client.stream(session, Map.of("command", "sleep 300 & cat word; wait"))) {
                assertThat(run.data()).isEqualTo(word);
                client.post(run.path() + "/cancel", Map.of()).is(200);
                assertThat(run.ending()).isEqualTo("cancelled");
            }
            String detached = client.detach(session, "cat word");
            assertThat(client.tool("read_output", Map.of("waitSeconds", 50))
                            .at("/result/structuredContent/stdout")
                            .asText())
                    .isEqualTo(word);
            client.get(detached).is(200);
        } while (round < mostRounds && System.nanoTime() - end < 0);
        String fork = host.post(session + "/fork", Map.of()).is(201).header("Location");
        host.send(
                        "PUT",
                        fork + "/archive?path=copy",
                        client.get(session + "/archive").is(200).response().body())
                .is(204);
        assertThat(host.sh(fork, "echo $NAME; cat word copy/word"))
                .isEqualTo(name + "\n" + (name + "-" + round).repeat(2));
        host.delete(fork).is(204);
        host.delete(session).is(204);
        return round;
    }

    private static List<String> kinds(List<String> targets) {
        return targets.stream()
                .filter(target -> !target.startsWith("socket:"))
                .map(target -> target.replaceAll("^pipe:.*|.*/joulebox-run.*", "a spare's"))
                .sorted()
                .toList();
    }

    private static List<String> descriptors(Path proc) throws IOException {
        List<String> targets = new ArrayList<>();
        try (Stream<Path> links = Files.list(proc.resolve("fd"))) {
            for (Path link : links.toList()) {
                try {
                    targets.add(Files.readSymbolicLink(link).toString());
                } catch (NoSuchFileException e) {
                    // It was closed meanwhile.
                }
            }
        }
        return targets;
    }

    /** An orphan is no descendant, but its arguments or its mounts would still name the state folder. */
    private static List<Long> processesNaming(Path folder) {
        return ProcessHandle.allProcesses()
                .map(ProcessHandle::pid)
                .filter(pid -> names(pid, "cmdline", folder) || names(pid, "mountinfo", folder))
                .toList();
    }

    private static boolean names(long pid, String file, Path folder) {
        try {
            return new String(Files.readAllBytes(Path.of("/proc/" + pid, file)), UTF_8)
                    .contains(folder.getFileName() + "/state");
        } catch (IOException e) {
            return false;
        }
    }
}
