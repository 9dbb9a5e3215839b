package dev.joulebox.sandbox;

import static dev.joulebox.sandbox.Rig.standard;
import static dev.joulebox.sandbox.Rig.subject;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.io.BundleJson;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Nothing outlives its launcher or supervisor. A survivor would sleep past the timeout. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LifetimeTest {
    @TempDir
    Path folder;

    private final CountDownLatch printed = new CountDownLatch(1);
    private final OutputStream watcher = new OutputStream() {
        @Override
        public void write(int b) {
            if (b == 's') { // of "sleeping"
                printed.countDown();
            }
        }
    };

    /** With no limits, nothing else ends the program, and it holds the caller's own pipes. */
    private static Bundle bundle() throws IOException {
        return Confinement.mount(
                standard().withLimits(Map.of()),
                Rig.bindOf(Rig.SUBJECT, "/subject"),
                Set.of(LandlockRight.READ_FILE, LandlockRight.EXECUTE));
    }

    /** Clears its parent-death signal, then starts a child. */
    private static Launch stubborn() {
        return subject("syscall " + Rig.number("prctl") + " 1 0", "run /subject sleep");
    }

    @Test
    void cancellingEndsEverythingBeforeItReturns() throws Exception {
        try (Run run = start()) {
            List<ProcessHandle> inside = run.launcher().descendants().toList();
            run.cancel();
            assertThat(run.await().outcome()).isEqualTo(new Termination.Cancelled(15));
            assertThat(inside).hasSize(2).noneMatch(ProcessHandle::isAlive);
        }
    }

    @Test
    void aKilledLauncherTakesEverythingAlong() throws Exception {
        try (Run run = start()) {
            List<ProcessHandle> inside = run.launcher().descendants().toList();
            run.launcher().destroyForcibly();
            assertThat(run.await().outcome())
                    .isEqualTo(new Termination.LaunchFailed("launcher", "it ended with status 137 and no result"));
            assertThat(inside).hasSize(2).allSatisfy(LifetimeTest::awaitDeath);
        }
    }

    @Test
    void aKilledSupervisorTakesEverythingAlong() throws Exception {
        CommandLine line = CommandLine.prepare(folder, BundleJson.write(bundle()), stubborn(), 0);
        Process supervisor = line.shell(CommandLine.words() + "; :").start();
        assertThat(supervisor.inputReader(UTF_8).lines().limit(2)).containsExactly("ok", "sleeping");
        List<ProcessHandle> below = supervisor.descendants().toList();
        supervisor.toHandle().destroyForcibly();
        assertThat(below).hasSize(3).allSatisfy(LifetimeTest::awaitDeath);
        assertThat(line.outcome()).isEqualTo(new Termination.Cancelled(1));
    }

    @Test
    void aSupervisorThatIsAlreadyGoneGetsNoLaunch() throws Exception {
        long other = ProcessHandle.current().pid();
        CommandLine line = CommandLine.prepare(folder, BundleJson.write(bundle()), stubborn(), other);
        assertThat(line.shell(CommandLine.words() + "; exit $?").start().waitFor())
                .isEqualTo(125);
        assertThat(line.outcome().message().orElseThrow()).contains("not the launcher's parent");
    }

    /** The pipe to cat ends only when no process holds it. */
    @Test
    void aLauncherKilledAtAnyMomentOfTheLaunchLeavesNothing() throws Exception {
        CommandLine line = CommandLine.prepare(folder, BundleJson.write(bundle()), stubborn(), 0);
        StringBuilder script = new StringBuilder("{ ");
        new Random(7)
                .ints(60, 0, 15_000)
                .forEach(micros -> script.append(CommandLine.words())
                        .append(" & sleep 0.%06d; kill -9 $!; wait; ".formatted(micros)));
        Process shell = line.shell(script + "} 2>&1 | cat >/dev/null").start();
        assertThat(shell.waitFor()).isZero();
    }

    @Test
    void suspendingTheLauncherSuspendsTheProgram() throws Exception {
        try (Run run = start()) {
            ProcessHandle program = run.launcher().children().findFirst().orElseThrow();
            signal("TSTP", run.launcher());
            awaitState(run.launcher(), "(stopped)");
            awaitState(program, "(tracing stop)");
            signal("CONT", run.launcher());
            awaitState(program, "(sleeping)");
            assertThat(program.isAlive()).isTrue();
        }
    }

    @Test
    void theLaunchersFilesAreGoneBeforeTheProgramStarts() throws Exception {
        try (Run run = start()) {
            String[] arguments = run.launcher().info().arguments().orElseThrow();
            assertThat(Path.of(arguments[3])).hasFileName("result.json");
            assertThat(Path.of(arguments[3]).getParent()).doesNotExist();
        }
    }

    private Run start() throws Exception {
        Run run = Rig.SANDBOX.start(bundle(), stubborn(), Streams.of(InputStream.nullInputStream(), watcher, watcher));
        printed.await();
        return run;
    }

    private static void signal(String name, ProcessHandle process) throws Exception {
        assertThat(new ProcessBuilder("/bin/sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    /** An orphan may stay a zombie, if this machine's init is slow to reap it. */
    private static void awaitDeath(ProcessHandle process) {
        awaitState(process, "(zombie)");
    }

    private static void awaitState(ProcessHandle process, String state) {
        Path status = Path.of("/proc/" + process.pid() + "/status");
        try {
            while (process.isAlive() && !Files.readString(status).contains(state)) {
                LockSupport.parkNanos(5_000_000);
            }
        } catch (IOException e) {
            assertThat(process.isAlive()).isFalse();
        }
    }
}
