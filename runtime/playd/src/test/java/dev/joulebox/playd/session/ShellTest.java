package dev.joulebox.playd.session;

import static dev.joulebox.playd.session.Bench.sh;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.joulebox.playd.run.RunRequest;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.sandbox.Streams;
import dev.joulebox.shell.job.Ending;
import dev.joulebox.shell.policy.ShellPolicy;
import dev.joulebox.testing.Needs;
import java.io.ByteArrayOutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class ShellTest extends InOneSession {

    @Test
    void theUsualToolsWork() throws Exception {
        Needs.program("patch");
        Bench.Ran ran = sh(session, """
                set -euo pipefail
                mkdir -p a/b
                cat > a/b/one.txt <<END
                pear 3
                äpple $((1 + 1))
                END
                sed 's/pear/plum/' a/b/one.txt > two.txt
                diff -u a/b/one.txt two.txt > change.patch || true
                patch -s a/b/one.txt change.patch
                cmp <(sort a/b/one.txt) <(sort two.txt)
                awk '{ sum += $2 } END { print sum }' two.txt
                tar czf a.tgz a && cp -a a c && rm -r a && tar xzf a.tgz && mv c /tmp/c
                find a /tmp/c -name '*.txt' -print0 | xargs -0 grep -c plum
                mkfifo queue; echo queued > queue & cat queue
                echo ä | wc -m
                timeout 0.1 sleep 100 || echo $?
                ls -l a > /dev/null; head -c 4 /dev/urandom | wc -c
                whoami > /dev/stdout
                """);
        assertThat(ran.ok()).isEqualTo("5\na/b/one.txt:1\n/tmp/c/b/one.txt:1\nqueued\n2\n124\n4\nguest\n");
        assertThat(ran.err()).isEmpty();
    }

    @Test
    void knowsTheHostsTimeZones() throws Exception {
        assumeTrue(Files.exists(Path.of("/usr/share/zoneinfo/Asia/Tokyo")), "the host has no time zones");
        assertThat(sh(session, "TZ=Asia/Tokyo date -d @0 +%H%Z; date -d @0 +%H%Z")
                        .ok())
                .isEqualTo("09JST\n00UTC\n");
    }

    @Test
    void gitBisectsAndMergesSeveralBranches() throws Exception {
        Needs.program("git");
        assertThat(sh(session, """
                set -e
                git init -q repo && cd repo
                for n in 1 2 3 4; do echo $n > n; git add n; git commit -qm "step $n"; done
                { git bisect start HEAD HEAD~3; git bisect run grep -q '[12]' n; } > /dev/null
                git log -1 --format=%s refs/bisect/bad; git bisect reset > /dev/null
                for side in a b c; do git checkout -qb $side main; touch $side; git add $side; git commit -qm $side; done
                git merge -q a b > /dev/null; git submodule status; ls
                """).ok()).isEqualTo("step 3\na\nb\nc\nn\n");
    }

    @Test
    void localGitWorksAndRunsNoHook() throws Exception {
        Needs.program("git");
        assertThat(sh(session, """
                set -e
                git init -q repo && cd repo
                printf '#!/bin/sh\\ntouch ~/hooked\\n' > .git/hooks/pre-commit; chmod +x .git/hooks/pre-commit
                echo one > a; git add a; git commit -qm first
                git checkout -qb side; echo two > b; git add b; git commit -qm second
                git checkout -q main; echo three >> a; git diff --numstat
                git stash -q; git stash pop -q; git commit -qam third
                git merge -q side > /dev/null; git branch -qd side; git gc -q
                git clone -q . ../copy; git -C ../copy log --oneline | wc -l; ls ~
                """).ok()).isEqualTo("1\t0\ta\n4\ncopy\nrepo\n");
    }

    @Test
    void nothingWritableCanBeExecutedAndNothingElseWritten() throws Exception {
        String said = sh(session, """
                for place in ~ /tmp; do
                  cp /usr/bin/true $place/mine; $place/mine; echo $?
                  $(find /usr/lib /usr/lib64 -name 'ld-linux*' | head -1) $place/mine || echo refused
                done
                for place in / /usr/bin /etc /run/joulebox /dev; do touch $place/new || echo refused; done
                chmod u+s mine || echo refused
                cat /.proc/self/status || echo refused
                """).ok();
        assertThat(said).isEqualTo("126\nrefused\n126\nrefused\n" + "refused\n".repeat(7));
    }

    @Test
    void aRefusedCallFailsAndKillsNothing() throws Exception {
        try (ServerSocket own = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Bench.Ran ran = sh(
                    session,
                    "echo > /dev/tcp/" + own.getInetAddress().getHostAddress() + "/" + own.getLocalPort()
                            + "; ulimit -c 0; echo alive");
            assertThat(ran.ok()).isEqualTo("alive\n");
            assertThat(ran.err()).contains("socket: Address family not supported", "Operation not permitted");
        }
    }

    @Test
    void runsUnderTheBundleThatIsAssessed() throws Exception {
        Bundle assessed = ShellPolicy.bundle(Sandbox.hostArch(), Bench.shell().landlockAbi());
        String revision = sh(session, "true").record().policyRevision().orElseThrow();
        assertThat(revision).isEqualTo(BundleJson.revision(assessed));
        assertThat(session.bundle(revision)).contains(BundleJson.write(assessed));
        assertThat(session.bundle("../lock")).isEmpty();
    }

    @Test
    void theDirectoryAndVariablesPersist() throws Exception {
        sh(session, "mkdir 'a b' && cd 'a b' && export KEPT=$'x\\ny' GONE=1; LOCAL=1; echo t > /tmp/t; exit 3");
        sh(session, "unset GONE; trap 'echo mine' EXIT");
        RunRequest once = RunRequest.shell("echo $ONCE $1; cat")
                .withEnvironment(Map.of("ONCE", "once"))
                .withArguments(List.of("arg"));
        assertThat(Bench.run(session, once, "input").ok()).isEqualTo("once arg\ninput");
        assertThat(sh(session, "echo \"$PWD|$KEPT|$GONE|$LOCAL|$ONCE\"; cat /tmp/t")
                        .ok())
                .isEqualTo("/home/guest/a b|x\ny|||\nt\n");

        assertThat(sh(session, "set -eux; rmdir \"$PWD\"; false").record().exitStatus())
                .isEqualTo(1);
        Bench.Ran after = sh(session, "pwd");
        assertThat(after.ok()).isEqualTo("/home/guest\n");
        assertThat(after.err()).contains("a b is gone");
    }

    @Test
    void theResultNamesTheBackgroundJobsThatItsEndKilled() throws Exception {
        Bench.Ran ran = sh(session, "mkfifo a b; (cat <> b > a &); echo up > b; read < a; exec true");
        assertThat(ran.ending()).isEqualTo(Ending.EXITED);
        assertThat(ran.record().notes()).singleElement().asString().contains("were killed", "cat", "'wait'");
        assertThat(session.findRun(ran.record().id())).contains(ran.record());
        assertThat(sh(session, "sleep 0.1 & wait; yes | head -1; cat <(echo)")
                        .record()
                        .notes())
                .isEmpty();
    }

    @Test
    void aFileThatCannotBeExecutedGetsANoteAndBashsOwnMessage() throws Exception {
        Bench.Ran ran = sh(
                session,
                "printf '#!/bin/sh\\n' | tee run.sh > /tmp/job.py; chmod +x run.sh; ./run.sh; env /tmp/job.py 2>&1");
        assertThat(ran.err()).isEqualTo("bash: line 1: ./run.sh: Permission denied\n");
        assertThat(ran.record().notes())
                .hasSize(2)
                .anyMatch(note -> note.endsWith("Use `bash run.sh`."))
                .anyMatch(note -> note.endsWith("Use `python3 /tmp/job.py`."));
        assertThat(sh(session, "chmod 0 run.sh; cat ./run.sh").record().notes()).isEmpty();
    }

    @Test
    void aCommandCanBeLongerThanAnArgument() throws Exception {
        assertThat(sh(session, "wc -c <<END\n" + "x".repeat(300_000) + "\nEND").ok())
                .isEqualTo("300001\n");
    }

    @Test
    void onATerminalCtrlCEndsTheGuestAndNotTheShell() throws Exception {
        List<Turn> turns = List.of(
                new Turn("guest@joulebox:~$ ", "go run echo.go\n"),
                new Turn("ready", "typed\n"),
                new Turn("TYPED", "\u0003"),
                new Turn("^C\r\n", "exit $?\n"));
        assertEndsOnATerminal(turns, 130);
    }

    /** The key and the line come in one write, so the line is there before any thread has acted on the key. */
    @Test
    void aLineTypedStraightAfterCtrlZOrCtrlCIsTheShells() throws Exception {
        int rounds = 20;
        List<Turn> turns = new ArrayList<>(
                List.of(new Turn("guest@joulebox:~$ ", "go run echo.go\n"), new Turn("ready", "guest 0.\n")));
        for (int i = 0; i < rounds; i++) {
            turns.add(new Turn("GUEST " + i + ".", "\u001aecho shell $((++n)).; fg\n"));
            turns.add(new Turn("shell " + (i + 1) + ".\r\ngo run", "guest " + (i + 1) + ".\n"));
        }
        turns.add(new Turn("GUEST " + rounds + ".", "\u0003exit $n\n"));
        assertEndsOnATerminal(turns, rounds);
    }

    /** Keys to type once the screen shows a text. */
    private record Turn(String shown, String keys) {}

    private void assertEndsOnATerminal(List<Turn> turns, int expected) throws Exception {
        Files.writeString(bench.home(session).resolve("echo.go"), DispatcherTest.ECHO);
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        PipedOutputStream keys = new PipedOutputStream();
        Streams streams = Streams.of(new PipedInputStream(keys), screen, screen);
        FutureTask<Integer> status = new FutureTask<>(() -> Bench.shell()
                .run(Optional.of(bench.home(session)), List.of(), Optional.of("dumb"), streams, System.err::println));
        Threads.start("test", status);
        try (keys) {
            for (Turn turn : turns) {
                Bench.await(() -> screen.toString(UTF_8).contains(turn.shown()) || status.isDone());
                keys.write(turn.keys().getBytes(UTF_8));
                keys.flush();
            }
            Bench.await(status::isDone);
        } catch (AssertionError e) {
            throw new AssertionError(screen.toString(UTF_8), e);
        }
        assertThat(status.get()).as(screen.toString(UTF_8)).isEqualTo(expected);
    }

    @Test
    void aHomeMayNotContainTheCache() {
        assertThatThrownBy(() -> Bench.shell()
                        .run(
                                Optional.of(Path.of("/")),
                                List.of("-c", ":"),
                                Optional.empty(),
                                Streams.inherit(),
                                System.err::println))
                .hasMessageContaining("cannot be a home");
    }
}
