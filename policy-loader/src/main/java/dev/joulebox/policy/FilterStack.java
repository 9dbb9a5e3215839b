package dev.joulebox.policy;

import java.util.List;

/** The filters of one thread, oldest first. Two stacks are equal when their filters' bytes are. */
public final class FilterStack {
    /** No filter: every call is allowed. */
    public static final FilterStack EMPTY = new FilterStack(List.of());

    /** The kernel's {@code MAX_INSNS_PER_PATH}. */
    public static final int MAX_INSTRUCTIONS = 32768;

    private static final int PENALTY_PER_EARLIER_FILTER = 4;

    private final List<BpfProgram> filters;

    private FilterStack(List<BpfProgram> filters) {
        this.filters = filters;
    }

    /** Refuses a stack that {@code seccomp_attach_filter} would. */
    public static FilterStack of(List<BpfProgram> oldestFirst) throws PolicyException {
        long total = -PENALTY_PER_EARLIER_FILTER;
        for (int i = 0; i < oldestFirst.size(); i++) {
            total += oldestFirst.get(i).translatedLength() + PENALTY_PER_EARLIER_FILTER;
            if (total > MAX_INSTRUCTIONS) {
                throw new PolicyException("filter " + i + " takes the stack to " + total
                        + " instructions as the kernel counts them, and the kernel's limit is " + MAX_INSTRUCTIONS);
            }
        }
        return new FilterStack(List.copyOf(oldestFirst));
    }

    public List<BpfProgram> filters() {
        return filters;
    }

    /** The strongest action of any filter; on a tie the newest supplies the data ({@code seccomp_run_filters}). */
    public Action run(SyscallCall call) {
        Action result = Action.ALLOW;
        for (int i = filters.size() - 1; i >= 0; i--) {
            Action action = filters.get(i).run(call);
            if (action.rank() < result.rank()) {
                result = action;
            }
        }
        return result;
    }

    /** What happens to the call: as {@link #run}, but the calls that skip every filter are allowed. */
    public Action outcome(SyscallCall call) {
        return call.abi().skipsFilters(call.name()) ? Action.ALLOW : run(call).effect();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof FilterStack that && filters.equals(that.filters);
    }

    @Override
    public int hashCode() {
        return filters.hashCode();
    }

    @Override
    public String toString() {
        return "FilterStack" + filters;
    }
}
