package dev.joulebox.sandbox.probe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.golang.GoToolchain;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.SyscallCall;
import dev.joulebox.sandbox.probe.ProbeResult.Observation;
import dev.joulebox.sandbox.probe.ProbeResult.Status;
import dev.joulebox.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ProberTest {
    private static final Abi NATIVE = Arch.host().orElseThrow().nativeAbi();
    private static final SyscallCall GETPPID = SyscallCall.of(NATIVE, "getppid");

    private static Prober prober;

    @BeforeAll
    static void build() throws IOException {
        Needs.that(Files.exists(Path.of("/proc/sys/kernel/seccomp")), "Linux with seccomp");
        prober = Prober.provision(GoToolchain.provision(System.getenv(), System.err), System.err);
    }

    @Test
    void confirmsEachKindOfRefusalEvenWhenTheChildCannotExit() throws Exception {
        BpfProgram older = FilterBuilder.withDefault(Action.errno(1))
                .allow(NATIVE, "prctl")
                .build();
        BpfProgram newer = FilterBuilder.withDefault(Action.ALLOW)
                .rule(NATIVE, "getpid", Action.errno(0))
                .rule(NATIVE, "getuid", Action.trap(1))
                .rule(NATIVE, "getgid", Action.KILL_THREAD)
                .rule(NATIVE, "gettid", Action.errno(4001))
                .build();
        List<SyscallCall> calls = List.of("getppid", "getpid", "getuid", "getgid", "gettid", "seccomp").stream()
                .map(name -> SyscallCall.of(NATIVE, name))
                .toList();
        ProbeResult result = prober.probe(FilterStack.of(List.of(older, newer)), calls);
        assertThat(result.with(Status.CONFIRMED))
                .extracting(Observation::observed)
                .containsExactly("ERRNO(1)", "ERRNO(0)", "SIGSYS", "SIGSYS", "ERRNO(4001)", "ERRNO(1)");
    }

    @Test
    void passesEveryArgumentOnEachAbi() throws Exception {
        FilterBuilder builder = FilterBuilder.withDefault(Action.ALLOW);
        for (Abi abi : Abi.values()) {
            builder.rule(
                    abi,
                    "getppid",
                    Action.errno(7),
                    Condition.equalTo(0, 1),
                    Condition.equalTo(3, 4),
                    Condition.equalTo(5, -1));
        }
        List<SyscallCall> calls = List.of(Abi.values()).stream()
                .map(abi -> SyscallCall.of(abi, "getppid", 1, 2, 3, 4, 5, -1))
                .toList();
        ProbeResult result = prober.probe(FilterStack.of(List.of(builder.build())), calls);
        assertThat(result.agrees()).isTrue();
        assertThat(result.with(Status.CONFIRMED))
                .extracting(each -> each.call().abi())
                .contains(NATIVE);
        assertThat(result.with(Status.NOT_PROBED))
                .extracting(each -> each.call().abi())
                .contains(Abi.ARM);
    }

    @Test
    void aWrongPredictionIsADisagreementAndTheCallStillDoesNotRun() throws Exception {
        ProbeResult allowed = prober.probe(FilterStack.EMPTY, List.of(GETPPID), call -> Action.errno(1));
        assertThat(allowed.with(Status.DISAGREES))
                .extracting(Observation::observed)
                .containsExactly("not refused");
        assertThat(allowed.toJson("a", "sha256:0", "final").path("agrees").asBoolean())
                .isFalse();
        // Had exit_group run, the child could not have reported.
        assertThat(prober.probe(
                                FilterStack.EMPTY,
                                List.of(SyscallCall.of(NATIVE, "exit_group", 3)),
                                call -> Action.errno(1))
                        .observations())
                .extracting(Observation::observed)
                .containsExactly("not refused");
        FilterStack errno = FilterStack.of(
                List.of(FilterBuilder.withDefault(Action.errno(2)).abi(NATIVE).build()));
        assertThat(prober.probe(errno, List.of(GETPPID), call -> Action.errno(1))
                        .agrees())
                .isFalse();
    }

    @Test
    void refusesWhatItCannotProbe() throws PolicyException {
        assertThatIllegalArgumentException().isThrownBy(() -> prober.probe(FilterStack.EMPTY, List.of(GETPPID)));
        BpfProgram closed =
                FilterBuilder.withDefault(Action.errno(0)).abi(NATIVE).build();
        assertThatThrownBy(() -> prober.probe(FilterStack.of(List.of(closed, closed)), List.of(GETPPID)))
                .hasMessageStartingWith("filter 1 cannot be installed");
    }
}
