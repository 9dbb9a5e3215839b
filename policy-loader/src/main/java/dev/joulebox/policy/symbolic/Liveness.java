package dev.joulebox.policy.symbolic;

import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Instruction;
import java.util.List;

/** Which registers a filter may still read. Merging two paths is costly, and a dead register needs none. */
final class Liveness {
    /** Registers 0 to 15 are the scratch words. */
    static final int A = BpfProgram.SCRATCH_WORDS;

    static final int X = A + 1;
    static final int REGISTERS = X + 1;

    private Liveness() {}

    /** For each instruction, the set of registers that are live before it, as a mask. */
    static int[] of(List<Instruction> program) {
        int a = 1 << A;
        int x = 1 << X;
        int[] live = new int[program.size() + 1];
        for (int pc = program.size() - 1; pc >= 0; pc--) {
            Instruction insn = program.get(pc);
            int next = live[pc + 1];
            int operands = a | (insn.useX() ? x : 0);
            live[pc] = switch (insn.op()) {
                case LD_ABS, LD_LEN, LD_IMM -> next & ~a;
                case LDX_LEN, LDX_IMM -> next & ~x;
                case LD_MEM -> (next & ~a) | (1 << insn.k());
                case LDX_MEM -> (next & ~x) | (1 << insn.k());
                case ST -> (next & ~(1 << insn.k())) | a;
                case STX -> (next & ~(1 << insn.k())) | x;
                case TAX -> (next & ~x) | a;
                case TXA -> (next & ~a) | x;
                case ADD, SUB, MUL, DIV, OR, AND, LSH, RSH, XOR, NEG -> next | operands;
                case JA -> live[pc + 1 + insn.k()];
                case JEQ, JGT, JGE, JSET -> live[pc + 1 + insn.jt()] | live[pc + 1 + insn.jf()] | operands;
                case RET_K -> 0;
                case RET_A -> a;
            };
        }
        return live;
    }
}
