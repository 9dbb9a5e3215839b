package dev.joulebox.toolchain;

import dev.joulebox.plumbing.Inert;
import java.util.List;

/**
 * The program is at fault, not Joulebox. The message is lines of diagnostics for the program's author, free of control
 * characters.
 */
public final class RejectedException extends Exception {
    /** What {@code joulebox} exits with. */
    public static final int EXIT_STATUS = 126;

    public enum Kind {
        /** It cannot be read, or uses what no guest may. */
        REFUSED,
        /** The message is that of Go's compiler or linker. */
        DOES_NOT_COMPILE,
        /** It needs a feature that the caller denied: see {@link #denied}. */
        DENIED,
        /** It passes a limit of the build, or its global variables do not fit its memory. */
        TOO_LARGE
    }

    private final Kind kind;
    private final List<Reason> denied;

    public RejectedException(Kind kind, String diagnostics) {
        this(kind, diagnostics, List.of());
    }

    public RejectedException(Kind kind, String diagnostics, List<Reason> denied) {
        super(Inert.TEXT.apply(diagnostics.strip()));
        this.kind = kind;
        this.denied = List.copyOf(denied);
    }

    public Kind kind() {
        return kind;
    }

    /** For {@link Kind#DENIED}, one need for each denied feature. */
    public List<Reason> denied() {
        return denied;
    }
}
