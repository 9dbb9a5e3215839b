package dev.joulebox.policy.engine;

import dev.joulebox.policy.SyscallCall;
import java.util.Locale;
import java.util.Optional;

/**
 * One difference between two policies, from the first to the second.
 *
 * @param area the bundle's section: seccomp, capabilities, namespaces, noNewPrivileges, mounts, devices, landlock,
 *     descriptors, limits, brokers or tasks
 * @param description names an instance of the difference: a call, a path, a port, a capability
 * @param witness for seccomp, a call to which the two stacks give different actions
 */
public record Change(String area, Direction direction, String description, Optional<SyscallCall> witness) {
    /** It prints in lower case. */
    public enum Direction {
        /** The second allows something that the first does not. */
        WIDER,
        NARROWER,
        /** Neither allows more, as when one errno replaces another. */
        CHANGED,
        /** It could not be decided, so it may be wider. */
        UNDECIDED;

        static Direction widerIf(boolean wider) {
            return wider ? WIDER : NARROWER;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    Change(String area, Direction direction, String description) {
        this(area, direction, description, Optional.empty());
    }

    @Override
    public String toString() {
        return area + ": " + description;
    }
}
