package dev.joulebox.policy.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.Instruction;
import dev.joulebox.policy.Instruction.Op;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.SyscallCall;
import dev.joulebox.policy.engine.Answer.Possible;
import dev.joulebox.policy.engine.Hole.Kind;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.policy.io.LoadedPolicy;
import dev.joulebox.policy.io.PolicyReader;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Policies that other tools, or their users, have misread. */
class KnownMistakesTest {
    private static final ReadOptions X86 = ReadOptions.NONE.withArch(Arch.X86_64);

    @TempDir
    Path folder;

    private static LoadedPolicy read(String name, ReadOptions options) throws PolicyException {
        return PolicyReader.read(Repository.fixture("policies/mistakes/" + name + ".json"), options);
    }

    private Bundle edited(String name, String from, String to) throws Exception {
        String text = Files.readString(Repository.fixture("policies/mistakes/" + name + ".json"));
        return PolicyReader.read(Files.writeString(folder.resolve(name), text.replace(from, to)), X86)
                .bundle();
    }

    private static EffectivePolicy of(Bundle bundle) {
        return EffectivePolicy.of(bundle, Optional.of(Arch.X86_64), Landlock.LATEST_ABI);
    }

    private static Action run(Bundle bundle, Abi abi, String name, long... args) {
        return bundle.stack().outcome(SyscallCall.of(abi, name, args));
    }

    private static List<Kind> holes(Bundle bundle) {
        return Hole.in(of(bundle)).stream().map(Hole::kind).toList();
    }

    @Test
    void aRepeatedIndexTurnsAndIntoOr() throws PolicyException {
        LoadedPolicy policy = read("repeated-index", X86);
        assertThat(run(policy.bundle(), Abi.X86_64, "socket", 38)).isEqualTo(Action.ALLOW);
        assertThat(run(policy.bundle(), Abi.X86_64, "socket", 40)).isEqualTo(Action.ALLOW);
        assertThat(policy.warnings()).singleElement().asString().contains(":4: /syscalls/0: an argument index repeats");
    }

    @Test
    void anIntComparedAs64BitsStaysReachable() throws Exception {
        Bundle bundle = read("int-argument", X86).bundle();
        List<ArgTest> which = List.of(ArgTest.lowHalf(0, 1));
        assertThat(((Possible) of(bundle).syscall(Abi.X86_64, "getpriority", which)).witness())
                .contains(SyscallCall.of(Abi.X86_64, "getpriority", 0x100000001L));
        assertThat(holes(bundle)).contains(Kind.INT_ARGUMENT);
        Bundle masked = edited(
                "int-argument",
                "\"SCMP_CMP_EQ\", \"value\": 1",
                "\"SCMP_CMP_MASKED_EQ\", \"value\": 4294967295, \"valueTwo\": 1");
        assertThat(of(masked).syscall(Abi.X86_64, "getpriority", which).isPossible())
                .isFalse();
        assertThat(holes(masked)).doesNotContain(Kind.INT_ARGUMENT);
    }

    @Test
    void socketcallStaysOpenWhenItsDenialEqualsTheDefault() throws Exception {
        LoadedPolicy policy = read("socketcall", X86);
        assertThat(run(policy.bundle(), Abi.X86_64, "socket", 2)).isEqualTo(Action.errno(1));
        assertThat(run(policy.bundle(), Abi.I386, "socket", 2)).isEqualTo(Action.errno(1));
        assertThat(run(policy.bundle(), Abi.I386, "socketcall", 1)).isEqualTo(Action.ALLOW);
        assertThat(policy.warnings()).singleElement().asString().contains("drops the rule for socketcall");
        assertThat(holes(policy.bundle())).containsExactly(Kind.MULTIPLEXER);
        Bundle enosys = edited("socketcall", "\"errnoRet\": 1", "\"errnoRet\": 38");
        assertThat(run(enosys, Abi.I386, "socketcall", 1)).isEqualTo(Action.errno(38));
        assertThat(holes(enosys)).isEmpty();
    }

    @Test
    void aGatedRuleFollowsTheBoundingSet() throws PolicyException {
        LoadedPolicy assumed = read("capability-gate", X86.withNominal(true));
        assertThat(run(assumed.bundle(), Abi.X86_64, "setns")).isEqualTo(Action.errno(1));
        assertThat(assumed.warnings()).singleElement().asString().contains("AUDIT_WRITE, CHOWN");
        Bundle admin = read("capability-gate", X86.withCapabilities(Set.of(Capability.SYS_ADMIN)))
                .bundle();
        assertThat(run(admin, Abi.X86_64, "setns")).isEqualTo(Action.ALLOW);
        assertThat(of(read("capability-gate", X86).bundle()).syscalls()).containsExactly("setns");
    }

    @Test
    void numbersAreNamedByTheirOwnAbi() throws PolicyException {
        List<Instruction> program = List.of(
                Instruction.of(Op.LD_ABS, 4),
                new Instruction(Op.JEQ, false, 0, 3, 0x40000003),
                Instruction.of(Op.LD_ABS, 0),
                new Instruction(Op.JEQ, false, 0, 1, 11),
                Instruction.of(Op.RET_K, Action.ALLOW.value()),
                Instruction.of(Op.RET_K, Action.KILL_PROCESS.value()));
        Bundle bundle = Bundle.of(FilterStack.of(List.of(BpfProgram.verify(program))));
        assertThat(SeccompListing.of(of(bundle)).stream()
                        .flatMap(table -> table.calls().entrySet().stream()
                                .filter(call -> call.getValue().equals(List.of("ALLOW")))
                                .map(call -> table.abi() + " " + call.getKey())))
                .containsExactly("i386 execve");
        assertThat(holes(bundle)).containsExactly(Kind.COMPAT_ABI);
        assertThat(holes(Bundle.of(FilterStack.of(List.of(BpfProgram.verify(program.subList(2, 6)))))))
                .contains(Kind.NO_ARCHITECTURE_CHECK);
    }

    @Test
    void landlocksTcpRulesDoNotCoverMptcp() throws PolicyException {
        Bundle bundle = read("landlock-tcp", X86).bundle().withDescriptors(List.of());
        assertThat(of(bundle).landlockPort(LandlockRight.BIND_TCP, 80).isPossible())
                .isFalse();
        assertThat(((Possible) of(bundle).port(LandlockRight.BIND_TCP, 80)).witness())
                .contains(SyscallCall.of(Abi.X86_64, "socket", 2, 1, 262));
        assertThat(holes(bundle)).contains(Kind.LANDLOCK_TCP);
        Bundle noSockets =
                bundle.withStages(read("capability-gate", X86).bundle().stages());
        assertThat(of(noSockets).port(LandlockRight.BIND_TCP, 80).isPossible()).isFalse();
    }

    @Test
    void aDeeperLandlockRuleCannotSubtract() throws PolicyException {
        Bundle bundle = read("landlock-deeper-rule", X86).bundle();
        assertThat(of(bundle).path("/srv/a/s/f", PathAccess.WRITE).isPossible()).isTrue();
        assertThat(holes(bundle)).containsExactly(Kind.LANDLOCK_TRUNCATE, Kind.LANDLOCK_DEEPER_RULE);
        Landlock.Layer one = bundle.landlock().orElseThrow().layers().get(0);
        Bundle layered = bundle.withLandlock(new Landlock(
                1,
                one.paths().stream()
                        .map(rule -> new Landlock.Layer(one.handled(), List.of(rule), List.of()))
                        .toList()));
        assertThat(((Answer.Excluded) of(layered).path("/srv/a/s/f", PathAccess.WRITE)).rule())
                .isEqualTo("layer 1");
        assertThat(of(layered).path("/srv/a/s/f", PathAccess.READ).isPossible()).isTrue();
    }
}
