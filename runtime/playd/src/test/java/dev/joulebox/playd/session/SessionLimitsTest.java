package dev.joulebox.playd.session;

import static dev.joulebox.playd.session.Bench.sh;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.limits.SessionLimits;
import dev.joulebox.playd.run.Language;
import dev.joulebox.playd.run.RunHandle;
import dev.joulebox.playd.run.RunRecord;
import dev.joulebox.playd.run.RunRequest;
import dev.joulebox.shell.job.Ending;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each limit is first shown with a counted workload, and only then given one without an end. */
class SessionLimitsTest {
    private static final int MIB = 1 << 20;
    private static final SessionLimits SMALL = new SessionLimits(24, 128 * MIB, 8 * MIB, 200, MIB, 2);

    private static final String HOG =
            "package main\nvar kept [][]byte\nfunc main() { for range 100 { kept = append(kept, make([]byte, 1<<20)) } }";

    @TempDir
    Path folder;

    private Bench bench;
    private Session session;
    private Session neighbour;
    private RunHandle neighbours;

    @BeforeEach
    void open() throws Exception {
        bench = new Bench(folder, SMALL);
        session = bench.session();
        neighbour = bench.session();
        neighbours = Bench.started(neighbour, "mkfifo wait; echo kept > file; echo started; cat wait");
    }

    /** The neighbour's run went on throughout, and its files and room are whole. */
    @AfterEach
    void theNeighbourIsUnharmed() throws Exception {
        try {
            assertThat(sh(neighbour, "echo > wait; head -c 4M /dev/zero > room; cat file")
                            .ok())
                    .isEqualTo("kept\n");
            assertThat(neighbours.await())
                    .extracting(RunRecord::ending, RunRecord::exitStatus)
                    .containsExactly(Ending.EXITED, 0);
        } finally {
            bench.close();
        }
    }

    @Test
    void aForkLoopIsStopped() throws Exception {
        Bench.Ran counted = sh(session, "for i in $(seq 60); do sleep 600 & echo $i; done");
        assertThat(counted.ending()).isEqualTo(Ending.PROCESS_LIMIT);
        assertThat(counted.out().lines().count()).isBetween(10L, 23L);

        assertThat(sh(session, "f() { f | f & sleep 600; }; f").ending()).isEqualTo(Ending.PROCESS_LIMIT);
        assertThat(sh(session, "echo again").ok()).isEqualTo("again\n");
    }

    @Test
    void aDetachedHogInAForkIsStoppedToo() throws Exception {
        Session fork = bench.supervisor.maker().fork(session, NewSession.lasting(Optional.empty()));
        RunRequest filler = RunRequest.shell("for i in $(seq 99); do head -c 1M /dev/zero > $i; done")
                .detach();
        assertThat(Bench.run(fork, filler, "").ending()).isEqualTo(Ending.DISK_LIMIT);
        RunRequest forker = RunRequest.shell("f() { f | f & sleep 600; }; f").detach();
        assertThat(Bench.run(fork, forker, "").ending()).isEqualTo(Ending.PROCESS_LIMIT);
        assertThat(sh(session, "echo > room; ls").ok()).isEqualTo("room\n");
    }

    @Test
    void aDiskFillerIsStoppedAndCanOnlyCleanUp() throws Exception {
        assertThat(sh(session, "head -c 20M /dev/zero > one").ending()).isEqualTo(Ending.DISK_LIMIT);
        assertThat(bench.home(session).resolve("one")).hasSize(8 * MIB);
        assertThat(sh(session, "echo more > two").ending()).isEqualTo(Ending.DISK_LIMIT);
        assertThat(sh(session, "ls; rm one").ok()).isEqualTo("one\n");

        assertThat(sh(session, "for i in $(seq 20); do head -c 1M /dev/zero > /tmp/$i; done; sleep 600")
                        .ending())
                .isEqualTo(Ending.DISK_LIMIT);
        sh(session, "rm /tmp/*").ok();
        assertThat(sh(session, "while :; do head -c 1M /dev/zero > f$i; let i++; done")
                        .ending())
                .isEqualTo(Ending.DISK_LIMIT);
        assertThat(session.info().diskBytes()).isGreaterThanOrEqualTo(8 * MIB);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "touch $(seq 300)",
                "for i in 1 2 3; do exec {fd}> f; rm f; head -c 4M /dev/zero >&$fd; done",
                "mkdir d; exec 3> d/a 4> d/b; chmod 0 d; head -c 5M /dev/zero >&3; head -c 5M /dev/zero >&4"
            })
    void countsFilesThatAreEmptyRemovedOrHidden(String command) throws Exception {
        assertThat(sh(session, command + "; sleep 600").ending()).isEqualTo(Ending.DISK_LIMIT);
        assertThat(bench.supervisor.delete(session.id())).isTrue();
    }

    @Test
    void anEndlessPrinterIsStopped() throws Exception {
        for (String printer : List.of("head -c 3M /dev/zero", "yes")) {
            Bench.Ran ran = sh(session, printer);
            assertThat(ran.ending()).isEqualTo(Ending.OUTPUT_LIMIT);
            assertThat(ran.out().length()).isEqualTo(MIB);
        }
    }

    @Test
    void memoryIsBoundedOverAllProcessesAndForEachGuest() throws Exception {
        String holders = "for i in 1 2 3 4; do { head -c 50M /dev/zero; sleep 600; } | tail -c 50M & done; wait";
        assertThat(sh(session, holders).ending()).isEqualTo(Ending.OUT_OF_MEMORY);

        Bench.Ran ran = Bench.run(session, RunRequest.source(Language.GO, HOG), "");
        assertThat(ran.ending()).isEqualTo(Ending.OUT_OF_MEMORY);
        assertThat(ran.record().message()).contains("memory limit: the program needed more than 64 MiB");
    }

    @Test
    void aPipelineThatLosesAMemberToTheMemoryLimitEndsSo() throws Exception {
        Bench.write(session, "hog.go", HOG);
        Bench.Ran ran = sh(session, "go run hog.go | wc -l");
        assertThat(ran.record())
                .extracting(RunRecord::ending, RunRecord::exitStatus)
                .containsExactly(Ending.OUT_OF_MEMORY, 137);
        assertThat(ran.record().notes()).singleElement().asString().contains("'go run hog.go' was stopped", "status 0");
    }

    @Test
    void whatAGuestWritesToTmpCounts() throws Exception {
        String filler = """
                package main
                import "os"
                func main() { for _, name := range []string{"a", "b", "c"} { os.WriteFile("/tmp/"+name, make([]byte, 4<<20), 0o600) } }
                """;
        assertThat(Bench.run(session, RunRequest.source(Language.GO, filler), "")
                        .ending())
                .isEqualTo(Ending.DISK_LIMIT);
    }

    /** Each round fills half of the room, so each has the session frozen for a count. */
    @Test
    void beingFrozenForACountChangesNothing() throws Exception {
        assertThat(sh(session, """
                set -em
                sleep 600 & held=$!; sleep 0.1; kill -STOP $held
                for i in $(seq 10); do head -c 5M /dev/zero | cat > f; sleep 0.05; rm f; sleep 0.05; done
                jobs -s | wc -l; kill -9 $held
                """).ok()).isEqualTo("1\n");
    }

    @Test
    void aRunTimesOutEvenIfNobodyTakesItsOutput() throws Exception {
        CountDownLatch released = new CountDownLatch(1);
        OutputStream stuck = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                try {
                    released.await();
                } catch (InterruptedException e) {
                    throw new IOException(e);
                }
            }
        };
        RunRequest request = RunRequest.shell("echo x; sleep 600").withTimeout(Duration.ofMillis(500));
        RunRecord record = session.run(request, InputStream.nullInputStream(), stuck, stuck);
        released.countDown();
        assertThat(record).extracting(RunRecord::ending, RunRecord::exitStatus).containsExactly(Ending.TIMED_OUT, 124);
    }

    @Test
    void aRunTooManyIsRefused() throws Exception {
        RunHandle first = Bench.started(session, "echo; sleep 600");
        Bench.started(session, "echo; sleep 600");
        assertThatThrownBy(() -> sh(session, "true")).isInstanceOf(OverloadException.class);
        assertThat(session.listFiles(".")).isEmpty();
        first.cancel();
        assertThat(first.await().ending()).isEqualTo(Ending.CANCELLED);
        sh(session, "true").ok();
        assertThat(bench.supervisor.statistics().overloads()).isEqualTo(1);
    }
}
