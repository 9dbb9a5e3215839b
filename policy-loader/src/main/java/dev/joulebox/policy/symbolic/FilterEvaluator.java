package dev.joulebox.policy.symbolic;

import static dev.joulebox.policy.symbolic.Liveness.A;
import static dev.joulebox.policy.symbolic.Liveness.X;

import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Instruction;
import dev.joulebox.policy.Instruction.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Runs one filter on every call at once. Jumps only go forward, so one pass in order visits each instruction once, with
 * the set of calls that reach it and the registers as functions of the call. Paths merge where they meet.
 */
final class FilterEvaluator {
    /** Enough for sums of arguments and for products and quotients with small constants. */
    private static final long STEPS_PER_OPERATION = 1_000_000;

    private record State(int calls, List<Word> registers) {
        IntStream nodes() {
            return IntStream.concat(
                    IntStream.of(calls), registers.stream().distinct().flatMapToInt(Word::nodes));
        }
    }

    private final Space space;
    private final Bdd bdd;
    private final Alu alu;
    private final List<Instruction> program;
    private final int[] live;
    private final NavigableMap<Integer, State> pending = new TreeMap<>();
    private Word returned = Word.ZERO;
    private int approximated = Bdd.FALSE;

    private FilterEvaluator(Space space, BpfProgram filter) {
        this.space = space;
        this.bdd = space.bdd;
        this.alu = space.alu;
        this.program = filter.instructions();
        this.live = Liveness.of(program);
    }

    static Outcome evaluate(Space space, BpfProgram filter) {
        return new FilterEvaluator(space, filter).run();
    }

    private Outcome run() {
        pending.put(0, new State(Bdd.TRUE, Collections.nCopies(Liveness.REGISTERS, Word.ZERO)));
        while (!pending.isEmpty()) {
            bdd.collect(this::roots);
            int pc = pending.firstKey();
            step(pc, pending.firstEntry().getValue());
            pending.remove(pc);
        }
        return new Outcome(returned, approximated);
    }

    private IntStream roots() {
        return IntStream.concat(
                new Outcome(returned, approximated).nodes(),
                pending.values().stream().flatMapToInt(State::nodes));
    }

    private void step(int pc, State state) {
        Instruction insn = program.get(pc);
        List<Word> registers = new ArrayList<>(state.registers());
        Word a = registers.get(A);
        Word operand = insn.useX() ? registers.get(X) : Word.constant(insn.k());
        int calls = state.calls();
        int next = pc + 1;
        switch (insn.op()) {
            case LD_ABS -> registers.set(A, space.load(insn.k()));
            case LD_LEN -> registers.set(A, Word.constant(BpfProgram.DATA_BYTES));
            case LDX_LEN -> registers.set(X, Word.constant(BpfProgram.DATA_BYTES));
            case LD_IMM -> registers.set(A, operand);
            case LDX_IMM -> registers.set(X, operand);
            case LD_MEM -> registers.set(A, registers.get(insn.k()));
            case LDX_MEM -> registers.set(X, registers.get(insn.k()));
            case ST -> registers.set(insn.k(), a);
            case STX -> registers.set(insn.k(), registers.get(X));
            case TAX -> registers.set(X, a);
            case TXA -> registers.set(A, registers.get(X));
            case ADD, SUB, MUL, DIV, OR, AND, LSH, RSH, XOR, NEG -> {
                if ((live[next] >>> A & 1) == 1) {
                    registers.set(A, arithmetic(insn.op(), a, operand, calls));
                }
                if (insn.op() == Op.DIV) {
                    // Division by zero returns 0, which those calls already have in the result.
                    calls = bdd.without(calls, alu.equal(operand, 0));
                }
            }
            case JA -> next += insn.k();
            case JEQ, JGT, JGE, JSET -> {
                int holds = alu.test(insn.op(), a, operand);
                flow(next + insn.jt(), bdd.and(calls, holds), registers);
                calls = bdd.without(calls, holds);
                next += insn.jf();
            }
            case RET_K, RET_A -> {
                Word value = insn.op() == Op.RET_A ? a : operand;
                returned = alu.bitwise(returned, value, (before, bit) -> bdd.or(before, bdd.and(state.calls(), bit)));
                return;
            }
        }
        flow(next, calls, registers);
    }

    private Word arithmetic(Op op, Word a, Word operand, int calls) {
        try {
            return bdd.within(STEPS_PER_OPERATION, () -> alu.apply(op, a, operand));
        } catch (Bdd.TooCostly e) {
            if (!space.mayApproximate) {
                throw e;
            }
            // The current state is still among the pending ones, so its registers survive this.
            bdd.collect(this::roots);
            approximated = bdd.or(approximated, calls);
            return space.standIn(calls);
        }
    }

    private void flow(int target, int calls, List<Word> registers) {
        if (calls == Bdd.FALSE) {
            return;
        }
        State earlier = pending.get(target);
        List<Word> merged = new ArrayList<>(Liveness.REGISTERS);
        for (int r = 0; r < Liveness.REGISTERS; r++) {
            Word word = registers.get(r);
            if ((live[target] >>> r & 1) == 0) {
                word = Word.ZERO;
            } else if (earlier != null && !word.equals(earlier.registers().get(r))) {
                word = alu.select(calls, word, earlier.registers().get(r));
            }
            merged.add(word);
        }
        pending.put(target, new State(earlier == null ? calls : bdd.or(earlier.calls(), calls), merged));
    }
}
