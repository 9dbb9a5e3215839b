package dev.joulebox.policy.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.Instruction.Op;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.RandomFilters;
import dev.joulebox.policy.SyscallCall;
import dev.joulebox.policy.symbolic.Alu;
import dev.joulebox.policy.symbolic.Bdd;
import dev.joulebox.policy.symbolic.Outcome;
import dev.joulebox.policy.symbolic.Space;
import dev.joulebox.policy.symbolic.StackEvaluator;
import dev.joulebox.policy.symbolic.VariableOrder;
import dev.joulebox.policy.symbolic.Word;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Holds the symbolic evaluation against the interpreter. */
class SymbolicTest {
    private static final List<Op> ALL = List.of(Op.values());
    private static final List<Op> CHEAP = Arrays.stream(Op.values())
            .filter(op -> op != Op.MUL && op != Op.DIV && op != Op.LSH && op != Op.RSH)
            .toList();

    @Property(tries = 150, seed = "1", shrinking = ShrinkingMode.OFF)
    void agreesWithTheInterpreter(@ForAll long seed) throws PolicyException {
        agree(new RandomFilters(seed), CHEAP);
    }

    @Property(tries = 40, seed = "2", shrinking = ShrinkingMode.OFF)
    void agreesOrSaysThatItApproximates(@ForAll long seed) throws PolicyException {
        agree(new RandomFilters(seed), ALL);
    }

    @Property(tries = 300, seed = "3", shrinking = ShrinkingMode.OFF)
    void circuitsComputeWhatJavaDoes(@ForAll int a, @ForAll int b) {
        Alu alu = new Alu(new Bdd(1, 100));
        Word x = Word.constant(a);
        Word y = Word.constant(b);
        assertThat(alu.apply(Op.MUL, x, y).value()).hasValue(a * b);
        assertThat(alu.apply(Op.SUB, x, y).value()).hasValue(a - b);
        assertThat(alu.apply(Op.LSH, x, y).value()).hasValue(a << b);
        assertThat(alu.apply(Op.RSH, x, y).value()).hasValue(a >>> b);
        assertThat(alu.apply(Op.DIV, x, Word.constant(b | 1)).value()).hasValue(Integer.divideUnsigned(a, b | 1));
    }

    private static void agree(RandomFilters random, List<Op> ops) throws PolicyException {
        FilterStack stack = random.stack(ops);
        List<SyscallCall> calls =
                IntStream.range(0, 200).mapToObj(i -> random.call()).toList();
        int compared = Space.solve(List.of(stack), space -> {
            Outcome outcome = StackEvaluator.evaluate(space, stack).outcome();
            Word effect = outcome.effect(space.alu);
            for (SyscallCall call : calls) {
                if (at(space, outcome.approximated(), call) == Bdd.FALSE) {
                    int value =
                            Word.of(i -> at(space, effect.bit(i), call)).value().orElseThrow();
                    assertThat(new Action(value))
                            .as("%s on %s", call, stack)
                            .isEqualTo(stack.run(call).effect());
                }
            }
            return calls.size();
        });
        assertThat(compared).isPositive();
        SeccompEngine engine = SeccompEngine.of(stack);
        for (SyscallCall call : calls) {
            long mask = call.abi() == Abi.X86_64 ? -1L : random.value();
            List<ArgTest> tests = List.of(
                    new ArgTest(0, mask, call.args().get(0) & mask),
                    new ArgTest(1, -1L, call.args().get(1)));
            // The engine itself checks each witness and each refusal with the interpreter.
            Answer answer = engine.ask(
                    call.abi(), call.name(), call.abi().number(call.name()).orElseThrow(), tests, String::valueOf);
            assertThat(answer.isPossible() || !stack.run(call).mayRun())
                    .as("%s on %s", call, stack)
                    .isTrue();
        }
    }

    private static int at(Space space, int set, SyscallCall call) {
        boolean[] bits = new boolean[VariableOrder.VARIABLES];
        for (int value = 0; value < VariableOrder.VALUES; value++) {
            long word = value == VariableOrder.INSTRUCTION_POINTER
                    ? call.instructionPointer()
                    : call.args().get(value);
            for (int bit = 0; bit < Long.SIZE; bit++) {
                bits[space.layout.valueLevel(value, bit)] = (word >>> bit & 1) == 1;
            }
        }
        int node = space.cofactor(set, call.abi(), call.number());
        while (node > Bdd.TRUE) {
            node = space.bdd.child(node, bits[space.bdd.levelOf(node)]);
        }
        return node;
    }
}
