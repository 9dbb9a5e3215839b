package dev.joulebox.policy;

import dev.joulebox.policy.Instruction.Op;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Compiles rules to a filter. The first rule of a call whose conditions all hold decides; a call with no such rule gets
 * the default. An ABI that was never mentioned, x32 included, gets {@link #otherAbis}. The same rules give the same
 * bytes, in whatever order the calls were added.
 *
 * <pre>{@code
 * FilterBuilder.withDefault(Action.KILL_PROCESS)
 *         .allow(Abi.X86_64, "exit_group")
 *         .allow(Abi.X86_64, "write", Condition.intEquals(0, 1))
 *         .build();
 * }</pre>
 */
public final class FilterBuilder {
    private static final long SKIPPED_CALL = 0xffffffffL;

    private record Rule(Action action, List<Condition> conditions) {}

    private final Action defaultAction;
    private final Map<Abi, SortedMap<Long, List<Rule>>> rules = new EnumMap<>(Abi.class);
    private final Map<Abi, SortedMap<Long, Decision>> decisions = new EnumMap<>(Abi.class);
    private final List<Abi> left = new ArrayList<>();
    private Action otherAbis = Action.KILL_PROCESS;

    private FilterBuilder(Action defaultAction) {
        this.defaultAction = defaultAction;
    }

    public static FilterBuilder withDefault(Action action) {
        return new FilterBuilder(action);
    }

    /** The action for ABIs that the filter does not cover. It is {@code KILL_PROCESS} unless set. */
    public FilterBuilder otherAbis(Action action) {
        otherAbis = action;
        return this;
    }

    /** Allows every call on an architecture for which there is no rule, so that another filter can decide it. */
    public FilterBuilder leave(Arch arch) {
        left.addAll(arch.abis());
        return this;
    }

    /** Covers an ABI even if it gets no rule. */
    public FilterBuilder abi(Abi abi) {
        rules.putIfAbsent(abi, new TreeMap<>());
        return this;
    }

    public FilterBuilder allow(Abi abi, String syscall, Condition... conditions) {
        return rule(abi, syscall, Action.ALLOW, conditions);
    }

    /** Adds a rule for a call that the ABI must have: ask {@link Abi#number} first where it may not. */
    public FilterBuilder rule(Abi abi, String syscall, Action action, Condition... conditions) {
        return rule(abi, SyscallCall.of(abi, syscall).number(), action, List.of(conditions));
    }

    public FilterBuilder rule(Abi abi, int number, Action action, List<Condition> conditions) {
        rules.computeIfAbsent(abi, a -> new TreeMap<>())
                .computeIfAbsent(Integer.toUnsignedLong(number), n -> new ArrayList<>())
                .add(new Rule(action, List.copyOf(conditions)));
        return this;
    }

    /** Decides a call by a graph of tests, in place of any rules for it. */
    public FilterBuilder decide(Abi abi, int number, Decision decision) {
        decisions.computeIfAbsent(abi, a -> new TreeMap<>()).put(Integer.toUnsignedLong(number), decision);
        return abi(abi);
    }

    /** Fails if the filter would pass the kernel's 4,096 instructions. */
    public BpfProgram build() throws PolicyException {
        Assembler out = new Assembler();
        Map<List<Rule>, Integer> blocks = new HashMap<>();
        SortedMap<Integer, Integer> entries = new TreeMap<>();
        for (Abi abi : rules.keySet()) {
            if (!entries.containsKey(abi.auditArch())) {
                NavigableMap<Long, Integer> ranges = ranges(out, abi.auditArch(), blocks);
                entries.put(abi.auditArch(), out.statement(Op.LD_ABS, 0, search(out, ranges)));
            }
        }
        left.forEach(abi -> entries.putIfAbsent(abi.auditArch(), out.ret(Action.ALLOW)));
        int next = out.ret(otherAbis);
        for (Map.Entry<Integer, Integer> entry : entries.entrySet()) {
            next = out.branch(Op.JEQ, entry.getKey(), entry.getValue(), next);
        }
        return out.finish(out.statement(Op.LD_ABS, 4, next));
    }

    /** For one architecture value, the code for each range of numbers, by the range's first number. */
    private NavigableMap<Long, Integer> ranges(Assembler out, int auditArch, Map<List<Rule>, Integer> blocks) {
        NavigableMap<Long, Integer> ranges = new TreeMap<>(Map.of(0L, out.ret(defaultAction)));
        if (auditArch == Abi.X86_64.auditArch()) {
            ranges.put(0L, out.ret(rules.containsKey(Abi.X86_64) ? defaultAction : otherAbis));
            ranges.put((long) Abi.X32_BIT, out.ret(rules.containsKey(Abi.X32) ? defaultAction : otherAbis));
            // A tracer skips a call by making its number -1, which is no x32 call.
            ranges.put(SKIPPED_CALL, out.ret(defaultAction));
        }
        rules.forEach((abi, calls) -> {
            if (abi.auditArch() == auditArch) {
                calls.forEach((number, list) ->
                        place(ranges, number, blocks.computeIfAbsent(list, l -> block(out, l))));
                decisions
                        .getOrDefault(abi, new TreeMap<>())
                        .forEach((number, decision) -> place(ranges, number, out.decision(decision)));
            }
        });
        int previous = -1;
        for (var labels = ranges.values().iterator(); labels.hasNext(); ) {
            int label = labels.next();
            if (label == previous) {
                labels.remove();
            }
            previous = label;
        }
        return ranges;
    }

    private static void place(NavigableMap<Long, Integer> ranges, long number, int label) {
        if (number != SKIPPED_CALL) {
            ranges.putIfAbsent(number + 1, ranges.floorEntry(number).getValue());
        }
        ranges.put(number, label);
    }

    private static int search(Assembler out, NavigableMap<Long, Integer> ranges) {
        if (ranges.size() == 1) {
            return ranges.firstEntry().getValue();
        }
        long middle = new ArrayList<>(ranges.keySet()).get(ranges.size() / 2);
        int above = search(out, ranges.tailMap(middle, true));
        return out.branch(Op.JGE, (int) middle, above, search(out, ranges.headMap(middle, false)));
    }

    private int block(Assembler out, List<Rule> list) {
        int next = out.ret(defaultAction);
        for (int r = list.size() - 1; r >= 0; r--) {
            List<Condition> conditions = list.get(r).conditions();
            int entry = out.ret(list.get(r).action());
            for (int c = conditions.size() - 1; c >= 0; c--) {
                entry = test(out, conditions.get(c), entry, next);
            }
            next = entry;
        }
        return next;
    }

    private static int test(Assembler out, Condition condition, int yes, int no) {
        return switch (condition.comparison()) {
            case EQ -> compare(out, condition, Op.JEQ, yes, no);
            case NE -> compare(out, condition, Op.JEQ, no, yes);
            case GT -> compare(out, condition, Op.JGT, yes, no);
            case LE -> compare(out, condition, Op.JGT, no, yes);
            case GE -> compare(out, condition, Op.JGE, yes, no);
            case LT -> compare(out, condition, Op.JGE, no, yes);
        };
    }

    private static int compare(Assembler out, Condition condition, Op op, int yes, int no) {
        if (yes == no) {
            return yes;
        }
        int offset = 16 + 8 * condition.index();
        int highMask = (int) (condition.mask() >>> 32);
        int highValue = (int) (condition.value() >>> 32);
        int low = load(out, offset, (int) condition.mask(), out.branch(op, (int) condition.value(), yes, no));
        if (highMask == 0 && highValue == 0) {
            return low;
        }
        int high = out.branch(Op.JEQ, highValue, low, no);
        return load(out, offset + 4, highMask, op == Op.JEQ ? high : out.branch(Op.JGT, highValue, yes, high));
    }

    private static int load(Assembler out, int offset, int mask, int next) {
        return out.statement(Op.LD_ABS, offset, mask == -1 ? next : out.statement(Op.AND, mask, next));
    }
}
