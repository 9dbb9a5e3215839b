package dev.joulebox.policy;

import dev.joulebox.policy.Instruction.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Lays a program out from its end. Jumps only go forward, so every target is placed before the jump to it, and a
 * target beyond the reach of a conditional jump gets a stepping stone. A label is a distance from the end.
 */
final class Assembler {
    /** One less than a jump's 255, since the other target's stepping stone may come between. */
    private static final int REACH = 254;

    private final List<Instruction> reversed = new ArrayList<>();
    private final Map<Action, Integer> returns = new HashMap<>();
    private final Map<Integer, Integer> steppingStones = new HashMap<>();

    int ret(Action action) {
        return returns.computeIfAbsent(action, a -> emit(Instruction.of(Op.RET_K, a.value())));
    }

    int statement(Op op, int k, int next) {
        within(0, next);
        return emit(Instruction.of(op, k));
    }

    int branch(Op op, int k, int whenTrue, int whenFalse) {
        if (whenTrue == whenFalse) {
            return whenTrue;
        }
        int t = within(REACH, whenTrue);
        int f = within(REACH, whenFalse);
        return emit(new Instruction(op, false, distance(t), distance(f), k));
    }

    BpfProgram finish(int entry) throws PolicyException {
        within(0, entry);
        List<Instruction> program = new ArrayList<>(reversed);
        Collections.reverse(program);
        return BpfProgram.verify(program);
    }

    private int within(int reach, int target) {
        int nearest = steppingStones.getOrDefault(target, target);
        if (distance(nearest) <= reach) {
            return nearest;
        }
        Instruction there = reversed.get(target);
        int stone = emit(there.op().isReturn() ? there : Instruction.of(Op.JA, distance(target)));
        steppingStones.put(target, stone);
        return stone;
    }

    private int distance(int target) {
        return reversed.size() - 1 - target;
    }

    private int emit(Instruction instruction) {
        reversed.add(instruction);
        return reversed.size() - 1;
    }
}
