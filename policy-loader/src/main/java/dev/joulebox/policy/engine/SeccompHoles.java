package dev.joulebox.policy.engine;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.Instruction;
import dev.joulebox.policy.Multiplexed;
import dev.joulebox.policy.SyscallCall;
import dev.joulebox.policy.engine.Hole.Kind;
import dev.joulebox.policy.symbolic.Bdd;
import dev.joulebox.policy.symbolic.Space;
import dev.joulebox.policy.symbolic.StackEvaluator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;

/** The holes in a stack of filters: each is a door that stays open to something that the stack denies elsewhere. */
final class SeccompHoles {
    private static final int NAMES_SHOWN = 12;
    private static final long UPPER_HALF = ~Condition.LOW_HALF;

    private final EffectivePolicy policy;
    private final Space space;
    private final Bdd bdd;
    private final StackEvaluator.Result result;
    private final List<Hole> holes = new ArrayList<>();

    private SeccompHoles(EffectivePolicy policy, Space space) {
        this.policy = policy;
        this.space = space;
        this.bdd = space.bdd;
        this.result = StackEvaluator.evaluate(space, policy.stack());
    }

    static List<Hole> find(EffectivePolicy policy) {
        return policy.stack().filters().isEmpty()
                ? List.of()
                : Space.solve(List.of(policy.stack()), space -> new SeccompHoles(policy, space).find());
    }

    private List<Hole> find() {
        List<BpfProgram> filters = policy.stack().filters();
        for (int i = 0; i < filters.size(); i++) {
            if (loads(filters.get(i), 0) && !loads(filters.get(i), 4)) {
                holes.add(
                        new Hole(
                                Kind.NO_ARCHITECTURE_CHECK,
                                policy.filterName(i)
                                        + " never checks the architecture, so on another ABI its numbers stand for other calls"));
            }
        }
        for (Abi abi : policy.abis()) {
            space.step(() -> true, () -> true);
            if (abi == abi.arch().nativeAbi()) {
                abi.syscalls().keySet().forEach(name -> intArguments(abi, name));
            } else {
                compat(abi);
            }
        }
        if (policy.abis().contains(Abi.I386)) {
            multiplexer("socketcall");
            multiplexer("ipc");
        }
        ioUring();
        return holes;
    }

    private static boolean loads(BpfProgram filter, int offset) {
        return filter.instructions().stream()
                .anyMatch(insn -> insn.op() == Instruction.Op.LD_ABS && insn.k() == offset);
    }

    private int mayRun(Abi abi, String name) {
        OptionalInt number = abi.number(name);
        return number.isEmpty() ? Bdd.FALSE : space.cofactor(result.mayRun(), abi, number.getAsInt());
    }

    /** The 32-bit arguments with which the native call is refused. */
    private int nativelyRefused(Abi abi, String name) {
        int runs = mayRun(abi.arch().nativeAbi(), name);
        for (int index = 0; index < SyscallCall.ARGUMENTS; index++) {
            runs = space.fix(runs, index, UPPER_HALF, 0);
        }
        return abi.arch().nativeAbi().number(name).isEmpty() ? Bdd.FALSE : bdd.not(runs);
    }

    private boolean holds(Supplier<Integer> set) {
        return space.attempt(set, () -> Bdd.FALSE) != Bdd.FALSE;
    }

    private void compat(Abi abi) {
        List<String> names = abi.syscalls().keySet().stream()
                .filter(name -> !abi.arch().nativeAbi().skipsFilters(name))
                .filter(name -> holds(() -> {
                    int open = bdd.and(mayRun(abi, name), nativelyRefused(abi, name));
                    for (int index = 0; index < SyscallCall.ARGUMENTS; index++) {
                        open = space.fix(open, index, UPPER_HALF, 0);
                    }
                    return open;
                }))
                .toList();
        if (!names.isEmpty()) {
            holes.add(new Hole(
                    Kind.COMPAT_ABI,
                    "the " + abi + " ABI lets through what " + abi.arch() + " is refused: " + some(names)));
        }
    }

    private void multiplexer(String multiplexer) {
        List<String> names = Multiplexed.ALL.stream()
                .filter(call -> call.multiplexer().equals(multiplexer))
                .filter(call -> holds(() -> nativelyRefused(Abi.I386, call.syscall())))
                .filter(call -> policy.syscall(
                                Abi.I386,
                                multiplexer,
                                List.of(new ArgTest(
                                        0, multiplexer.equals("ipc") ? 0xffff : Condition.LOW_HALF, call.selector())))
                        .isPossible())
                .map(Multiplexed::syscall)
                .toList();
        if (!names.isEmpty()) {
            holes.add(new Hole(
                    Kind.MULTIPLEXER,
                    "i386 " + multiplexer + " gets round the rules on " + some(names)
                            + ": through it, the call runs with any arguments"));
        }
    }

    private void ioUring() {
        for (Abi abi : policy.abis()) {
            for (String name : List.of("io_uring_setup", "io_uring_enter")) {
                if (mayRun(abi, name) != Bdd.FALSE) {
                    holes.add(
                            new Hole(
                                    Kind.IO_URING,
                                    abi + " " + name
                                            + " is allowed, and a ring's operations (socket, connect, openat and others) never meet seccomp"));
                    return;
                }
            }
        }
    }

    private void intArguments(Abi abi, String name) {
        if (space.cofactor(
                        result.outcome().approximated(), abi, abi.number(name).orElseThrow())
                != Bdd.FALSE) {
            return;
        }
        for (int i = 0; i < SyscallCall.ARGUMENTS; i++) {
            int index = i;
            Argument argument = Argument.of(name, index);
            if (argument.width() != Argument.Width.LONG) {
                space.attempt(() -> bypass(abi, name, index), Optional::<SyscallCall>empty)
                        .ifPresent(call -> holes.add(new Hole(
                                Kind.INT_ARGUMENT,
                                name + "'s " + argument.name() + " is denied by a 64-bit comparison, but "
                                        + (argument.width() == Argument.Width.INT ? "" : "if it is an int ")
                                        + "the kernel drops its upper half: "
                                        + call + " runs as "
                                        + argument.value(call.args().get(index) & Condition.LOW_HALF))));
            }
        }
    }

    /** A call that runs although the same int is refused. Sign extension is no trick, so it does not count. */
    private Optional<SyscallCall> bypass(Abi abi, String name, int index) {
        int runs = mayRun(abi, name);
        int hidden = bdd.without(runs, space.fix(runs, index, UPPER_HALF, 0));
        long signBits = UPPER_HALF | 1L << 31;
        hidden = hidden == Bdd.FALSE ? hidden : bdd.without(hidden, space.matching(index, signBits, signBits));
        return hidden == Bdd.FALSE ? Optional.empty() : Optional.of(space.example(hidden, abi, abi.number(name)));
    }

    private static String some(List<String> names) {
        return String.join(", ", names.subList(0, Math.min(names.size(), NAMES_SHOWN)))
                + (names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "");
    }
}
