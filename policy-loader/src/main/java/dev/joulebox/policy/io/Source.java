package dev.joulebox.policy.io;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.PolicyException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * One policy that has been found and recognised, and can be read under any options without its file.
 *
 * @param profile its name, if it is a {@code SeccompProfile}
 */
record Source(Path file, String name, Kind kind, Optional<String> profile, Reader reader) {
    /** What stands between the file and the kernel. */
    enum Kind {
        /** Nothing: it has one reading. */
        EXACT,
        /** runc or crun, whichever engine calls it. */
        OCI,
        /** An engine of {@link ContainerRuntime}, and then runc or crun. */
        ENGINE
    }

    interface Reader {
        Bundle read(ReadOptions options, List<String> warnings) throws PolicyException;
    }

    /** Takes each policy as it is found, so that only one file is in memory at a time. */
    interface Sink {
        void accept(Source source) throws PolicyException;

        void skip(PolicySet.Skipped skipped);
    }

    Source(Path file, String name, Reader reader) {
        this(file, name, Kind.EXACT, Optional.empty(), reader);
    }
}
