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
    private final Map<Decision, Integer> loads = new HashMap<>();
    private final Map<Decision, Integer> branches = new HashMap<>();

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

    int decision(Decision decision) {
        if (!(decision instanceof Decision.Test test)) {
            return ret(((Decision.Result) decision).action());
        }
        Integer label = loads.get(test);
        if (label == null) {
            int branch = comparison(test);
            label = statement(
                    Op.LD_ABS, test.offset(), test.mask() == -1 ? branch : statement(Op.AND, test.mask(), branch));
            loads.put(test, label);
        }
        return label;
    }

    /** The test, for when its word is already in the accumulator. */
    private int comparison(Decision.Test test) {
        Integer label = branches.get(test);
        if (label == null) {
            label = branch(test.op(), test.value(), after(test, test.yes()), after(test, test.no()));
            branches.put(test, label);
        }
        return label;
    }

    private int after(Decision.Test done, Decision next) {
        return next instanceof Decision.Test test && test.offset() == done.offset() && test.mask() == done.mask()
                ? comparison(test)
                : decision(next);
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
