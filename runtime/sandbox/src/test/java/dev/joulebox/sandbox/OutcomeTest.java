package dev.joulebox.sandbox;

import static dev.joulebox.sandbox.Rig.run;
import static dev.joulebox.sandbox.Rig.standard;
import static dev.joulebox.sandbox.Rig.subject;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutcomeTest {
    @TempDir
    Path home;

    @Test
    void theProgramGetsItsRequestAndNothingOfTheHost() throws Exception {
        String sha256 =
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(Rig.SUBJECT)));
        Rig.Ran ran = run(
                Rig.withHome(standard()).withProgram(new Bundle.Program(sha256, "go")),
                subject("context")
                        .withEnvironment(Map.of("B", "é \"2\"", "A", "1\\"))
                        .withDirectory("/home")
                        .withContent("home", home));
        assertThat(ran.outcome()).isEqualTo(new Termination.Exited(0));
        assertThat(ran.output()).startsWith("subject [A=1\\ B=é \"2\"] /home joulebox 1 1000\n");
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 124, 125, 159})
    void noStatusOrOutputPassesForTheLaunchers(int status) throws IOException {
        Termination outcome = run(standard(), subject("stderr {\"outcome\":\"violation\"}", "exit " + status))
                .outcome();
        assertThat(outcome).isEqualTo(new Termination.Exited(status));
        assertThat(outcome.message()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"raise 6", "raise 15", "raise 24", "raise 31", "fault 11"})
    void pidOneDiesOfSignalsLikeAnyProcess(String action) throws IOException {
        int signal = Integer.parseInt(action.substring(6));
        assertThat(run(standard(), subject(action)).outcome()).isEqualTo(new Termination.Signalled(signal));
    }

    @ParameterizedTest
    @ValueSource(strings = {"syscall", "thread-syscall"})
    void aViolationNamesTheCallOfWhicheverThreadMadeIt(String how) throws IOException {
        Termination outcome = run(
                        standard(Rig.refusing("getppid", Action.KILL_PROCESS)),
                        subject(how + " " + Rig.number("getppid")))
                .outcome();
        assertThat(outcome).isEqualTo(new Termination.Violation(Optional.of("getppid"), Optional.of(Rig.ABI)));
        assertThat(outcome.exitStatus()).isEqualTo(159);
        assertThat(outcome.message())
                .contains("policy violation: the program made the system call getppid, which its policy refuses");
    }

    @Test
    void aKilledThreadEndsTheProgram() throws IOException {
        Rig.Ran ran = run(
                standard(Rig.refusing("getppid", Action.KILL_THREAD)),
                subject("thread-syscall " + Rig.number("getppid")));
        assertThat(ran.outcome()).isEqualTo(new Termination.Violation(Optional.of("getppid"), Optional.of(Rig.ABI)));
    }

    @Test
    void aCallOutsideTheNativeTableIsNamedToo() throws IOException {
        int number = Rig.ARCH == Arch.X86_64 ? Abi.X32.number("getppid").orElseThrow() : 9999;
        BpfProgram filter =
                Rig.filter(FilterBuilder.withDefault(Action.ALLOW).rule(Rig.ABI, 9999, Action.KILL_PROCESS, List.of()));
        assertThat(run(standard(filter), subject("syscall " + number))
                        .outcome()
                        .message()
                        .orElseThrow())
                .contains(Rig.ARCH == Arch.X86_64 ? "getppid through the x32 ABI" : "call 9999,");
    }

    @Test
    void filtersAreReadBackOldestFirst() throws Exception {
        BpfProgram first = Rig.refusing("getppid", Action.KILL_PROCESS);
        BpfProgram second = Rig.refusing("sync", Action.errno(1));
        BpfProgram own = Rig.refusing("acct", Action.errno(2));
        Launch launch = subject("filter " + Rig.base64(own));
        CommandLine line = CommandLine.prepare(home, BundleJson.write(standard(first, second)), launch, 0);
        Files.writeString(
                home.resolve("request"),
                launch.request().put("readFilters", true).toString());
        assertThat(line.shell(CommandLine.words()).start().waitFor()).isZero();

        JsonNode result = ResultJson.MAPPER.readTree(home.resolve("result").toFile());
        Needs.that(!result.has("filtersError"), "the host's root, to read filters back");
        assertThat(result.path("filters"))
                .map(JsonNode::asText)
                .containsExactly(Rig.base64(first), Rig.base64(second), Rig.base64(own));
    }

    @Test
    void wallTimeEndsASleeper() throws IOException {
        Result result = run(Rig.limited(Limit.WALL_TIME, 250), subject("sleep")).result();
        assertThat(result.outcome().message()).contains("time limit: the program ran for more than 0.25 s");
        assertThat(result.outcome().exitStatus()).isEqualTo(124);
        assertThat(result.wallTime()).isGreaterThanOrEqualTo(Duration.ofMillis(250));
    }

    @Test
    void cpuTimeEndsASpinner() throws IOException {
        Result result = run(Rig.limited(Limit.CPU_TIME, 200), subject("spin")).result();
        assertThat(result.outcome().message()).contains("CPU time limit: the program computed for more than 0.2 s");
        assertThat(result.outcome().exitStatus()).isEqualTo(124);
        assertThat(result.cpuTime()).isGreaterThan(Duration.ofMillis(50));
    }

    @Test
    void outputStopsExactlyAtItsLimit() throws IOException {
        Rig.Ran ran = run(Rig.limited(Limit.OUTPUT_SIZE, 2048), subject("flood"));
        assertThat(ran.outcome().message()).contains("output limit: the program printed more than 2 KiB");
        assertThat(ran.outcome().exitStatus()).isEqualTo(153);
        assertThat(ran.output()).hasSize(2048);
    }

    @Test
    void outputMayFillItsLimitButNotPassIt() throws IOException {
        assertThat(run(Rig.limited(Limit.OUTPUT_SIZE, 7), subject("stderr abc")).outcome())
                .isEqualTo(new Termination.Exited(0));
        assertThat(run(Rig.limited(Limit.OUTPUT_SIZE, 6), subject("stderr abc")).outcome())
                .isEqualTo(new Termination.LimitExceeded(Limit.OUTPUT_SIZE, 6));
    }

    @Test
    void aFileStopsAtItsLimit() throws IOException {
        Rig.Ran ran = run(
                Rig.withHome(Rig.limited(Limit.FILE_SIZE, 1000)),
                subject("write /home/fits 1000", "write /home/large 1001").withContent("home", home));
        assertThat(ran.lines()).containsExactly("ok");
        assertThat(ran.outcome().message()).contains("file size limit: the program grew a file past 1000 bytes");
        assertThat(home.resolve("large")).hasSize(1000);
    }

    @Test
    void resourceLimitsReachTheKernelAndCannotBeRaised() throws IOException {
        Limits limits = Limits.DEFAULT
                .with(Limit.OPEN_FILES, 77)
                .with(Limit.PROCESSES, 55)
                .with(Limit.DATA_SIZE, 1L << 32)
                .with(Limit.ADDRESS_SPACE, 1L << 33);
        assertThat(run(Rig.withProc(standard()).withLimits(limits.byKey()), subject("read /proc/self/limits"))
                        .output()
                        .replaceAll(" +", " "))
                .contains(
                        "Max open files 77 77",
                        "Max processes 55 55",
                        "Max data size 4294967296 4294967296",
                        "Max address space 8589934592 8589934592",
                        "Max cpu time 30 31");
    }

    @Test
    void theProcessLimitBindsWhoeverLaunches() throws IOException {
        assertThat(run(Rig.limited(Limit.PROCESSES, 1), subject("exit 0")).output())
                .contains("failed to create new OS thread");
    }
}
