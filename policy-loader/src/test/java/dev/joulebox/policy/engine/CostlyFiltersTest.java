package dev.joulebox.policy.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.Instruction;
import dev.joulebox.policy.Instruction.Op;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.SyscallCall;
import dev.joulebox.policy.engine.Answer.Possible;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The largest and hardest filters. The engine's limits are counts, so these results hold on every machine. */
class CostlyFiltersTest {
    private static final Instruction ALLOW = Instruction.of(Op.RET_K, Action.ALLOW.value());
    private static final Instruction DENY =
            Instruction.of(Op.RET_K, Action.errno(1).value());

    private final Random random = new Random(1);
    private final List<ArgTest> denied = new ArrayList<>();

    private static EffectivePolicy of(List<BpfProgram> filters) throws PolicyException {
        return EffectivePolicy.of(Bundle.of(FilterStack.of(filters)), Optional.empty(), 0);
    }

    /** Denies a list of random values of one argument, whatever the call. */
    private BpfProgram denyList(int index, int length) throws PolicyException {
        List<Instruction> program = new ArrayList<>(List.of(Instruction.of(Op.LD_ABS, 16 + 8 * index)));
        while (program.size() + 3 <= length) {
            int value = random.nextInt(1, Integer.MAX_VALUE);
            denied.add(ArgTest.lowHalf(index, value));
            program.addAll(List.of(new Instruction(Op.JEQ, false, 0, 1, value), DENY));
        }
        program.add(ALLOW);
        return BpfProgram.verify(program);
    }

    private void assertExact(EffectivePolicy policy) {
        for (int i = 0; i < denied.size(); i += 97) {
            assertThat(policy.syscall(Abi.X86_64, "ioctl", List.of(denied.get(i)))
                            .isPossible())
                    .isFalse();
        }
        assertThat(((Possible) policy.syscall(Abi.X86_64, "ioctl", List.of())).approximated())
                .isFalse();
    }

    @Test
    void theLongestFilterIsExact() throws PolicyException {
        BpfProgram filter = denyList(1, BpfProgram.MAX_INSTRUCTIONS);
        assertThat(filter.instructions()).hasSize(4096);
        assertExact(of(List.of(filter)));
    }

    @Test
    void aFullStackOfLongFiltersIsExact() throws PolicyException {
        List<BpfProgram> filters = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            filters.add(denyList(i, i < 5 ? 4096 : 1320));
        }
        assertExact(of(filters));
    }

    @Test
    void aFullStackOfShortFiltersIsExact() throws PolicyException {
        List<BpfProgram> filters = new ArrayList<>();
        for (int i = 0; i < 2520; i++) {
            filters.add(denyList(i % 6, 4));
        }
        assertExact(of(filters));
    }

    /** Allows only ioctl, and that only when an operation on its first two arguments gives 6. */
    private static BpfProgram onTwoArguments(Op op) throws PolicyException {
        return BpfProgram.verify(List.of(
                Instruction.of(Op.LD_ABS, 0),
                new Instruction(
                        Op.JEQ, false, 0, 6, SyscallCall.of(Abi.X86_64, "ioctl").number()),
                Instruction.of(Op.LD_ABS, 24),
                Instruction.of(Op.TAX, 0),
                Instruction.of(Op.LD_ABS, 16),
                new Instruction(op, true, 0, 0, 0),
                new Instruction(Op.JEQ, false, 0, 1, 6),
                ALLOW,
                DENY));
    }

    @Test
    void aSumOfTwoArgumentsIsExact() throws PolicyException {
        EffectivePolicy policy = of(List.of(onTwoArguments(Op.ADD)));
        assertThat(((Possible) policy.syscall(Abi.X86_64, "ioctl", List.of(ArgTest.lowHalf(0, 7)))).witness())
                .contains(SyscallCall.of(Abi.X86_64, "ioctl", 7, 0xffffffffL));
        assertThat(policy.syscall(Abi.X86_64, "ioctl", List.of(ArgTest.lowHalf(0, 7), ArgTest.lowHalf(1, 7)))
                        .isPossible())
                .isFalse();
    }

    @Test
    void aProductIsApproximatedOnlyWhereItIsComputed() throws PolicyException {
        EffectivePolicy policy = of(List.of(onTwoArguments(Op.MUL)));
        assertThat(((Possible) policy.syscall(Abi.X86_64, "ioctl", List.of(ArgTest.lowHalf(0, 3)))).approximated())
                .isTrue();
        assertThat(policy.syscalls()).contains("ioctl").doesNotContain("futex");
        assertThat(SeccompListing.of(policy).get(0).calls().get("ioctl").get(0)).startsWith("may run");
        PolicyDiff diff = PolicyDiff.of(Bundle.of(FilterStack.of(List.of(onTwoArguments(Op.ADD)))), policy.bundle());
        assertThat(diff.relation()).isEqualTo(PolicyDiff.Relation.UNDECIDED);
        assertThat(diff.widened()).isTrue();
    }
}
