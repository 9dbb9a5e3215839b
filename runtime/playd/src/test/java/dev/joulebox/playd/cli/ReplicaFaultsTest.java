package dev.joulebox.playd.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.playd.http.Client;
import dev.joulebox.playd.http.Eventually;
import dev.joulebox.playd.store.Store;
import dev.joulebox.plumbing.Threads;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Replicas that hang, or are killed in the middle of a move. MovesTest has the same steps without processes. */
@Tag("opt-in")
class ReplicaFaultsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"STAGING,a", "STAGING,b", "COMMIT,a", "COMMIT,b", "RECEIPT,a", "RECEIPT,b"})
    void aMoveThatIsCutLeavesOneCopy(Wire.Point point, String victim) throws Exception {
        try (ReplicaSet replicas = new ReplicaSet(folder)) {
            replicas.start("a", "b");
            String session = replicas.sessionOn("a");
            String token = replicas.client("a").confinedTo(session).token();
            String sum = replicas.client("a").sh(session, "head -c 1M /dev/urandom > f; sha256sum f");
            try (Wire wire = new Wire(replicas.client("b").base(), point)) {
                replicas.mislead("a", "b", wire.address());
                replicas.client("a").post("/v1/replicas/a/drain", Map.of()).is(200);
                wire.dead.get(1, TimeUnit.MINUTES);
                replicas.kill(victim);
            }
            if (point == Wire.Point.RECEIPT && victim.equals("a")) {
                // The source's copy is now out of date, and must not come back.
                sum += replicas.client("b").sh(session, "echo later | tee g");
            }
            replicas.start(victim);
            assertThat(replicas.command("b", "drain", "a")).startsWith("0 ");
            assertThat(replicas.state("a").resolve("sessions")).isEmptyDirectory();
            assertThat(replicas.client("a").get("/v1/sessions").json().findValuesAsText("replica"))
                    .containsExactly("b");
            assertThat(new Client(replicas.client("a").base(), token).sh(session, "sha256sum f; cat g 2>&- || :"))
                    .isEqualTo(sum);
            Eventually.holds(
                    "the receipt is gone",
                    () -> Store.namesIn(replicas.state("b").resolve("playd-receipts"))
                            .isEmpty());
        }
    }

    @Test
    void aReplicaThatHangsTakesNoPlacesFromOthers() throws Exception {
        try (ReplicaSet replicas = new ReplicaSet(folder, "--max-runs", "2", "--peer-timeout", "5s")) {
            replicas.start("a", "b", "c");
            Client client = replicas.client("a");
            List<String> sessions = List.of(replicas.sessionOn("a"), replicas.sessionOn("b"), replicas.sessionOn("c"));
            ExecutorService crowd = Executors.newCachedThreadPool();
            try (Wire wire = new Wire(replicas.client("c").base(), Wire.Point.ALWAYS)) {
                replicas.mislead("a", "c", wire.address());
                List<Future<Integer>> waiting = new ArrayList<>();
                for (int i = 0; i < 150; i++) {
                    waiting.add(crowd.submit(() -> client.get(sessions.get(2)).status()));
                }
                Thread.sleep(1000);
                assertThat(client.sh(sessions.get(0), "echo a") + client.sh(sessions.get(1), "echo b"))
                        .isEqualTo("a\nb\n");
                client.session();
                for (Future<Integer> status : waiting) {
                    assertThat(status.get(1, TimeUnit.MINUTES)).isEqualTo(503);
                }
                assertThat(client.get("/v1/sessions").json().get("unanswered")).hasToString("[\"c\"]");
            } finally {
                crowd.shutdownNow();
            }
            replicas.publish();
            client.get(sessions.get(2)).is(200);
        }
    }

    @Test
    void workGoesOnThroughADrain() throws Exception {
        try (ReplicaSet replicas = new ReplicaSet(folder)) {
            replicas.start("a", "b", "c");
            String session = replicas.sessionOn("a");
            Client agent = replicas.client("c").confinedTo(session);
            AtomicBoolean done = new AtomicBoolean();
            FutureTask<Integer> writer = new FutureTask<>(() -> {
                int written = 0;
                while (!done.get()) {
                    Client.Reply reply = agent.write(session, "f" + written, new byte[written % 2 == 0 ? 1 : 100_000]);
                    assertThat(reply.status()).as(reply.text()).isIn(204, 503);
                    written += reply.status() == 204 ? 1 : 0;
                }
                return written;
            });
            Threads.start("writer", writer);
            for (String name : List.of("a", "b", "c", "a")) {
                assertThat(replicas.command("c", "drain", name, "--grace", "1s"))
                        .startsWith("0 ");
                assertThat(replicas.command("c", "resume", name)).startsWith("0 ");
            }
            done.set(true);
            int written = writer.get();
            assertThat(written).isPositive();
            assertThat(agent.sh(session, "ls | wc -l")).isEqualTo(written + "\n");
        }
    }
}
