package dev.joulebox.playd.session;

import static dev.joulebox.playd.session.Bench.sh;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.playd.SessionException;
import dev.joulebox.playd.Tuned;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.run.RunHandle;
import dev.joulebox.playd.run.RunRecord;
import dev.joulebox.shell.job.Ending;
import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SupervisorTest {
    @TempDir
    Path folder;

    @Test
    void sessionsSeeNothingOfEachOther() throws Exception {
        try (Bench bench = new Bench(folder)) {
            Session one = bench.session();
            Session other = bench.session();
            sh(one, "export SECRET=1; touch mine /tmp/mine").ok();
            RunHandle sleeper = Bench.started(one, "echo; sleep 600");
            assertThat(sh(
                                    other,
                                    "ls -A ~ /tmp; echo $SECRET; kill -0 -1 || echo alone; ls " + bench.home(one)
                                            + " || :")
                            .ok())
                    .isEqualTo("/home/guest:\n\n/tmp:\n\nalone\n");

            assertThat(bench.supervisor.delete(one.id())).isTrue();
            assertThat(sleeper.await().ending()).isEqualTo(Ending.CANCELLED);
            assertThatThrownBy(() -> sh(one, "true")).isInstanceOf(SessionException.class);
            assertThat(bench.supervisor.list()).containsExactly(other);
            assertThat(bench.home(one)).doesNotExist();
            assertThat(Files.readString(folder.resolve("runs.jsonl"))).contains(one.id(), "policyRevision");
        }
    }

    @Test
    void aSessionExpiresUnlessItIsExtended() throws Exception {
        try (Bench bench = new Bench(Tuned.capacity(folder, 2, 8))) {
            Session expiring = bench.session();
            Session extended = bench.session();
            assertThatThrownBy(bench::session).isInstanceOf(OverloadException.class);
            sh(expiring, "mkdir -p $(printf 'deep-folder-name-%.0s/' $(seq 250)); chmod 0 deep*")
                    .ok();
            extended.extend(Duration.ofDays(3));
            assertThatThrownBy(() -> extended.extend(Duration.ofDays(31))).isInstanceOf(IllegalArgumentException.class);

            bench.ahead = Duration.ofDays(2);
            assertThat(bench.supervisor.list()).containsExactly(extended);
            Bench.await(() -> !Files.exists(bench.home(expiring)));
            assertThat(bench.supervisor.statistics().expired()).isEqualTo(1);
        }
        assertThat(folder.resolve("playd-scratch")).isEmptyDirectory();
    }

    @Test
    void aKilledSupervisorLeavesNothingRunningAndLosesNothing() throws Exception {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin/java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Victim.class.getName(),
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String id;
        List<ProcessHandle> started;
        try (BufferedReader said = process.inputReader(UTF_8)) {
            id = said.readLine();
            assertThatThrownBy(() -> new Bench(folder)).hasMessageContaining("another playd");
            started = process.descendants().toList();
        } finally {
            process.destroyForcibly().waitFor();
        }
        assertThat(started).hasSizeGreaterThan(5);
        // Whoever adopts the dead may be slow to reap them, and those have no command.
        Bench.await(() -> started.stream()
                .noneMatch(each -> each.isAlive() && each.info().command().isPresent()));

        try (Bench bench = new Bench(folder)) {
            Session session = bench.supervisor.find(id).orElseThrow();
            assertThat(sh(session, "echo $PWD $KEPT; cat before during").ok())
                    .isEqualTo("/home/guest/work yes\n1\n2\n");
            assertThat(session.runs())
                    .extracting(RunRecord::ending)
                    .containsExactly(Ending.EXITED, Ending.FAILED, Ending.EXITED);
            assertThat(session.runs().get(1).policyRevision()).isPresent();
        }
    }

    static final class Victim {
        private Victim() {}

        public static void main(String[] arguments) throws Exception {
            Session session = new Bench(Path.of(arguments[0])).session();
            sh(session, "mkdir work; cd work; export KEPT=yes; echo 1 > before");
            Bench.write(session, "work/echo.go", DispatcherTest.ECHO);
            RunHandle handle = Bench.started(session, "echo 2 > during; sleep 600 | go run echo.go");
            System.out.println(session.id());
            handle.await();
        }
    }

    @Test
    void opensTheFirstStoredFormatAndRefusesANewerOne() throws Exception {
        Path stored = folder.resolve("sessions/abc");
        Files.createDirectories(stored.resolve("files/home"));
        Files.createDirectories(stored.resolve("files/tmp"));
        String first = """
                {"version": 1, "created": "2026-01-01T00:00:00Z", "expires": "2999-01-01T00:00:00Z", "diskBytes": 0,
                 "directory": "/tmp", "environment": {"A": "b"}}
                """;
        Files.writeString(stored.resolve("session.json"), first);
        try (Bench bench = new Bench(folder)) {
            assertThat(sh(bench.supervisor.find("abc").orElseThrow(), "echo $A $PWD")
                            .ok())
                    .isEqualTo("b /tmp\n");
        }
        Files.writeString(stored.resolve("session.json"), first.replace(": 1,", ": 2,"));
        assertThatThrownBy(() -> new Bench(folder)).hasMessageContainingAll("session.json", "version is 2");

        Files.writeString(stored.resolve("session.json"), "{");
        try (Bench bench = new Bench(folder)) {
            assertThat(bench.supervisor.list()).isEmpty();
            assertThat(bench.log.toString(UTF_8)).contains("its files are kept");
        }
        assertThat(stored.resolve("files/home")).exists();
    }
}
