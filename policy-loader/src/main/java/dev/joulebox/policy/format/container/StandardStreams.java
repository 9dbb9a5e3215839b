package dev.joulebox.policy.format.container;

import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.Descriptor.Kind;
import java.util.List;

/** The standard streams that an engine gives a container. */
public final class StandardStreams {
    private StandardStreams() {}

    public static List<Descriptor> of(boolean terminal, boolean input) {
        Kind output = terminal ? Kind.TERMINAL : Kind.PIPE;
        return List.of(
                Descriptor.of(0, terminal || input ? output : Kind.NULL),
                Descriptor.of(1, output),
                Descriptor.of(2, output));
    }
}
