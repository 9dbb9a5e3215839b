package dev.joulebox.policy.format;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.PolicyException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One policy that has been found and recognised, and can be read under any options without its file.
 *
 * @param profile its name, if it is a {@code SeccompProfile}
 */
public record PolicySource(Path file, String name, Kind kind, Optional<String> profile, Reader reader, Origin origin)
        implements PolicyFormat.Policies {
    /** What stands between the file and the kernel. */
    public enum Kind {
        /** Nothing: it has one reading. */
        EXACT,
        /** runc or crun, whichever engine calls it. */
        OCI,
        /** An engine of {@link ContainerRuntime}, and then runc or crun. */
        ENGINE
    }

    public interface Reader {
        Bundle read(ReadOptions options, List<String> warnings) throws PolicyException;

        /** By name, the options that would name a version which these leave open, and which may enforce more. */
        default Map<String, ReadOptions> versions(ReadOptions options) throws PolicyException {
            return Map.of();
        }
    }

    /** The reader of a policy in which to drop a capability may change more than the capabilities, or nothing. */
    public interface Reducible extends Reader {
        Bundle without(Set<Capability> dropped, ReadOptions options, List<String> warnings) throws PolicyException;

        @Override
        default Bundle read(ReadOptions options, List<String> warnings) throws PolicyException {
            return without(Set.of(), options, warnings);
        }
    }

    /** Takes each policy as it is found, so that only one file is in memory at a time. */
    public interface Sink {
        void accept(PolicySource source) throws PolicyException;

        /** Names what is not judged. Unless it may be a policy, it is clutter. */
        void skip(Path file, String reason, boolean mayBePolicy);

        /** What the user has said. */
        ReadOptions options();

        /** Whether the user asked for the container of this name, or for none in particular. */
        default boolean wants(String container) {
            return true;
        }
    }

    public PolicySource(Path file, String name, Kind kind, Optional<String> profile, Reader reader) {
        this(file, name, kind, profile, reader, Origin.NONE);
    }

    public PolicySource(Path file, String name, Reader reader) {
        this(file, name, Kind.EXACT, Optional.empty(), reader);
    }

    public PolicySource from(Origin where) {
        return new PolicySource(file, name, kind, profile, reader, where);
    }

    @Override
    public void into(Sink sink) throws PolicyException {
        sink.accept(this);
    }
}
