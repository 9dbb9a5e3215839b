package dev.joulebox.sandbox.probe;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.SyscallCall;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What the native prober is to do. Beneath the stack goes a guard that gives the probed call an errno of its own. Any
 * refusal by the stack outranks the guard or, being newer, wins the tie; anything weaker loses to it. So the call never
 * runs, and the guard's errno means that the stack would have let it.
 */
final class ProbeRequest {
    private static final int GUARD_ERRNO = 4001;

    /** Stands for the address of a filter, in predicting whether it can be installed. */
    private static final long SOME_ADDRESS = 0xc000100000L;

    private final ObjectNode root = JsonNodeFactory.instance.objectNode();
    private final FilterStack stack;
    private final List<SyscallCall> installers;

    ProbeRequest(FilterStack stack, Abi host) throws PolicyException {
        this.stack = stack;
        this.installers = List.of(
                SyscallCall.of(host, "seccomp", 1, 0, SOME_ADDRESS),
                SyscallCall.of(host, "prctl", 22, 2, SOME_ADDRESS),
                SyscallCall.of(host, "seccomp", 1, 1, SOME_ADDRESS));
        root.putArray("Calls");
        ArrayNode filters = root.putArray("Stack");
        List<SyscallCall> open = new ArrayList<>(installers);
        for (BpfProgram filter : stack.filters()) {
            if (open.isEmpty()) {
                throw new PolicyException("filter " + filters.size()
                        + " cannot be installed, since the filters before it refuse both seccomp and prctl");
            }
            filter(filters.addObject(), filter, open.get(0));
            open.removeIf(call ->
                    !List.of(Action.ALLOW, Action.LOG).contains(filter.run(call).effect()));
        }
    }

    static int guardErrno(Action predicted) {
        return predicted.equals(Action.errno(GUARD_ERRNO)) ? GUARD_ERRNO + 1 : GUARD_ERRNO;
    }

    void add(SyscallCall call, Action predicted) throws PolicyException {
        List<Condition> exactly = IntStream.range(0, SyscallCall.ARGUMENTS)
                .mapToObj(i -> Condition.intEquals(i, call.args().get(i).intValue()))
                .toList();
        BpfProgram guard = FilterBuilder.withDefault(Action.ALLOW)
                .otherAbis(Action.ALLOW)
                .rule(call.abi(), call.number(), Action.errno(guardErrno(predicted)), exactly)
                .build();
        List<BpfProgram> all = new ArrayList<>(stack.filters());
        all.add(0, guard);
        try {
            FilterStack.of(all);
        } catch (PolicyException e) {
            throw new PolicyException(
                    "the stack leaves no room under the kernel's limit for the guard that keeps a probe harmless", e);
        }
        ObjectNode node = root.withArrayProperty("Calls")
                .addObject()
                .put("Compat", call.abi() == Abi.I386)
                .put("Number", call.number());
        ArrayNode args = node.putArray("Args");
        call.args().forEach(arg -> args.add(new BigInteger(Long.toUnsignedString(arg))));
        filter(node.putObject("Guard"), guard, installers.get(0));
    }

    private static void filter(ObjectNode node, BpfProgram program, SyscallCall installer) {
        node.put("Program", program.bytes())
                .put("Number", installer.number())
                .put("First", installer.args().get(0))
                .put("Second", installer.args().get(1));
    }

    String json() {
        return root.toString();
    }
}
