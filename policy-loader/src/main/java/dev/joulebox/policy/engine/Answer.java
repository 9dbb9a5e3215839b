package dev.joulebox.policy.engine;

import dev.joulebox.policy.SyscallCall;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Whether a policy leaves something possible, with the evidence. What is not known is possible. */
public sealed interface Answer {
    /** The answer in words. */
    String reason();

    default boolean isPossible() {
        return this instanceof Possible;
    }

    /** The part of a policy that excludes something. It prints in lower case. */
    enum Layer {
        SECCOMP,
        LANDLOCK,
        MOUNTS,
        DEVICES,
        CAPABILITIES,
        DESCRIPTORS,
        NAMESPACES,
        ABI;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * The policy does not exclude it.
     *
     * @param witness a call that the filters really let run, as the interpreter has confirmed
     * @param unknowns each fact that the policy does not tell, and that was counted as possible
     * @param approximated whether this rests on arithmetic too costly to do exactly; there is then no witness
     */
    record Possible(String reason, Optional<SyscallCall> witness, List<String> unknowns, boolean approximated)
            implements Answer {
        public Possible {
            unknowns = List.copyOf(unknowns);
        }

        static Possible because(String reason, String... unknowns) {
            return new Possible(reason, Optional.empty(), List.of(unknowns), false);
        }
    }

    /**
     * It cannot happen.
     *
     * @param rule what decides, such as {@code filter 1 (final)} or {@code mount /home}
     */
    record Excluded(Layer layer, String rule, String reason) implements Answer {}
}
