package dev.joulebox.playd.session;

import static dev.joulebox.playd.session.Bench.sh;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.joulebox.playd.Settings;
import dev.joulebox.playd.Tuned;
import dev.joulebox.playd.run.RunRecord;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.shell.job.Ending;
import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Released;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The state folder that playd 0.1.0 left, opened on the next day. */
class ReleasedStateTest {
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();
    private Path state;
    private Supervisor supervisor;
    private Session shop;
    private Session second;

    @BeforeEach
    void open(@TempDir Path folder) throws Exception {
        Released.copy("0.1.0", folder);
        state = folder.resolve("playd");
        supervisor = Supervisor.open(
                Tuned.timeout(Settings.in(state), Bench.PATIENCE),
                Bench.shell(),
                Clock.offset(Clock.systemUTC(), Duration.between(Instant.now(), Instant.parse("2027-01-01T00:00:00Z"))),
                new PrintStream(log, true, UTF_8));
        shop = supervisor.find("eba28a7d3959d70337ce12c8").orElseThrow();
        second = supervisor.find("7c02c1069d176359027f0090").orElseThrow();
    }

    @AfterEach
    void close() throws IOException {
        supervisor.close();
        assertThat(log.toString(UTF_8)).doesNotContain("left out");
    }

    @Test
    void eachSessionHasItsTimesDirectoryVariablesAndFiles() throws Exception {
        assertThat(supervisor.list()).containsExactly(shop, second);
        assertThat(shop.info().created()).isEqualTo("2026-12-31T00:29:34.212Z");
        assertThat(shop.info().expires()).isEqualTo("2027-01-29T00:29:34.212Z");
        assertThat(sh(shop, """
                        echo "$PWD $OLDPWD $STAGE $GREETING"
                        cat notes* todo.txt /tmp/scratch.txt; bash job.sh; od -An -tx1 data.bin
                        stat -c '%a %F' job.sh data.bin; readlink link.go; rmdir empty
                        """).ok()).isEqualTo("""
                        /home/guest/shop /home/guest test grüß dich
                        "twice"
                        Prices in €
                        unsaved
                        kept
                        ran
                         00 ff 0a
                        750 regular file
                        400 regular file
                        hello.go
                        """);
        assertThat(sh(second, "echo $PWD $STAGE; cat *").ok()).isEqualTo("/home/guest\nsecond\n");
    }

    @Test
    void itsRepositoryIsSoundAndTakesACommit() throws Exception {
        Needs.program("git");
        String command = "git fsck --strict && git add todo.txt && git commit -qm More && git log --format=%s%d";
        assertThat(sh(shop, command).ok()).isEqualTo("More (HEAD -> main)\nAdd notes (tag: v1, draft)\nSay hello\n");
    }

    @Test
    void everyRunIsListedWithTheBundlesThatItRanUnder() throws Exception {
        assertThat(shop.runs()).extracting(RunRecord::exitStatus).containsExactly(0, 0, 0, 3);
        assertThat(second.runs())
                .extracting(RunRecord::kind, RunRecord::ending, RunRecord::message)
                .containsExactly(
                        tuple("go", Ending.EXITED, Optional.empty()),
                        tuple("go", Ending.REJECTED, Optional.of("main.go:2:15: undefined: missing")),
                        tuple("shell", Ending.TIMED_OUT, Optional.of("time limit: the run took more than 2 s")));
        RunRecord dispatched = shop.findRun("00000003").orElseThrow();
        assertThat(dispatched.command()).isEqualTo("go run hello.go");
        assertThat(dispatched.duration()).hasMillis(633);

        for (Optional<String> revision : List.of(
                dispatched.policyRevision(),
                dispatched.guests().get(0).policyRevision(),
                second.runs().get(0).policyRevision())) {
            assertThat(shop.bundle(revision.orElseThrow())).isPresent();
        }
        try (Stream<Path> files = Files.list(state.resolve("bundles"))) {
            List<Path> bundles = files.toList();
            assertThat(bundles).hasSize(5);
            for (Path file : bundles) {
                assertThat(BundleJson.revision(BundleJson.read(file)))
                        .startsWith(file.toString().replaceAll(".*-(\\w+)\\.json", "sha256:$1"));
            }
        }
    }

    @Test
    void theRunLogGoesOn() throws Exception {
        List<String> before = Files.readAllLines(state.resolve("runs.jsonl"));
        assertThat(before).hasSize(8).last().asString().contains("echo gone");
        assertThat(sh(shop, "true").record().id()).isEqualTo("00000005");
        assertThat(Files.readAllLines(state.resolve("runs.jsonl"))).hasSize(9).containsSequence(before);
    }
}
