package dev.joulebox.policy.format;

import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.PolicyException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Where a policy is written, and how its format says a change. No verdict on the policy as it stands rests on any of it.
 *
 * @param place where its confinement is set, or would be, in a format whose files hold more than a policy
 */
public record Origin(Optional<Place> place, List<Trap> traps, Phrases phrases, Reduction reduction) {
    public static final Origin NONE = new Origin(Optional.empty(), List.of(), new Phrases() {});

    public Origin {
        traps = List.copyOf(traps);
    }

    public Origin(Optional<Place> place, List<Trap> traps, Phrases phrases) {
        this(place, traps, phrases, Bundle::without);
    }

    /** Reads the policy again with fewer capabilities. */
    public interface Reduction {
        Bundle of(Bundle bundle, Set<Capability> dropped) throws PolicyException;
    }

    /** Lines count from 1. */
    public record Place(Path file, int line) {
        @Override
        public String toString() {
            return file + ":" + line;
        }
    }

    /**
     * A setting, or the lack of one, that confines less than it seems to.
     *
     * @param kind the same for every instance, in lower case with hyphens
     * @param problem sentences in the format's own words
     * @param mend the lines to paste
     */
    public record Trap(String kind, Place place, String problem, String mend) {}

    /**
     * Text for a policy's file.
     *
     * @param where fits "Put this ...", such as "at the end of [Service]"
     */
    public record Paste(String where, String text) {}

    /** Each is absent where the format has no way to say it. */
    public interface Phrases {
        /** What makes these calls fail, on every ABI. */
        default Optional<Paste> deny(List<String> syscalls) {
            return Optional.empty();
        }

        /** What takes the capability out of the bounding set. */
        default Optional<Paste> drop(Capability capability) {
            return Optional.empty();
        }

        /** Those of the policy once this drop is pasted, so that a later text does not undo it. */
        default Phrases after(Capability dropped) {
            return this;
        }

        /**
         * Where {@link #deny} gives a whole profile in place of a runtime's default: its filters, before the denial.
         * They refuse what any possible runtime's default does, and no longer follow the capabilities.
         */
        default Optional<List<BpfProgram>> newProfile() throws PolicyException {
            return Optional.empty();
        }
    }

    /**
     * What a verdict would read once {@link Phrases#drop} is pasted for each of these. The filters may differ too,
     * where a profile's rules depend on capabilities. Capabilities that are unknown stay so.
     *
     * @param bundle the policy as a verdict reads it now
     */
    public Bundle without(Bundle bundle, Set<Capability> dropped) throws PolicyException {
        return reduction.of(bundle, dropped);
    }

    public Origin reducedBy(Reduction how) {
        return new Origin(place, traps, phrases, how);
    }

    public static Origin of(Phrases phrases) {
        return new Origin(Optional.empty(), List.of(), phrases);
    }
}
