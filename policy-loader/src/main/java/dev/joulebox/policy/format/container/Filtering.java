package dev.joulebox.policy.format.container;

import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.InputFile;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.format.Origin.Paste;
import dev.joulebox.policy.format.PolicyFile;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.policy.format.seccomp.Budget;
import dev.joulebox.policy.format.seccomp.Denial;
import dev.joulebox.policy.format.seccomp.Dialect;
import dev.joulebox.policy.format.seccomp.Profile;
import dev.joulebox.policy.format.seccomp.ProfileFilters;
import dev.joulebox.policy.format.seccomp.ProfileParser;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The seccomp profile that a container asks for. Containers that ask for the same one share an instance, and its work. */
public final class Filtering {
    public static final Filtering NONE = new Filtering(List.of());

    /** Whichever the runtime has. */
    public static final Filtering DEFAULT = new Filtering(List.of());

    /**
     * A profile of the user's.
     *
     * @param denial the text that makes calls fail in it
     */
    public record Custom(ProfileFilters.Readings readings, Function<List<String>, Optional<Paste>> denial) {
        /** A parsed profile; {@code where} names its file for one who pastes into it. */
        public static Custom of(Node root, String where) {
            Denial denial = Denial.in(root);
            return new Custom(
                    (arch, options, warnings) ->
                            ProfileParser.readings(root, Dialect.of(options), arch, options, warnings),
                    calls -> denial.json(calls)
                            .map(entry -> new Origin.Paste("first in \"syscalls\" of " + where, entry)));
        }
    }

    private record Key(List<ContainerStart> starts, ReadOptions options) {}

    private record Compiled(Bundle bundle, List<String> warnings) {}

    private final List<Custom> candidates;
    private final Map<Key, Compiled> compiled = new HashMap<>();

    /** @param candidates each may be the one that the runtime is given */
    public Filtering(List<Custom> candidates) {
        this.candidates = List.copyOf(candidates);
    }

    /** The document of a profile's file. */
    public static Node document(Path file) throws PolicyException {
        return new PolicyFile(file, InputFile.regularBytes(file))
                .rootWith("defaultAction", "syscalls")
                .orElseThrow(() -> new PolicyException(file + ": not a seccomp profile, which has a 'defaultAction'"));
    }

    Bundle filters(List<ContainerStart> starts, ReadOptions options, List<String> warnings) throws PolicyException {
        if (this == NONE) {
            return Bundle.of(FilterStack.EMPTY);
        }
        if (this == DEFAULT) {
            return DefaultProfile.filters(starts, options);
        }
        Key key = new Key(starts, options);
        Compiled result = compiled.get(key);
        if (result == null) {
            List<String> found = new ArrayList<>();
            ProfileFilters filters =
                    new ProfileFilters((arch, stated, notes) -> readings(starts, arch, stated, notes), new Budget());
            result = new Compiled(filters.bundle(options, found), found);
            compiled.put(key, result);
        }
        warnings.addAll(result.warnings());
        return result.bundle();
    }

    /** Each runtime reads the profile in its own dialect, against its own bounding set. */
    private List<Profile> readings(List<ContainerStart> starts, Arch arch, ReadOptions options, List<String> warnings)
            throws PolicyException {
        List<Profile> readings = new ArrayList<>();
        for (ContainerStart start : starts) {
            for (Custom candidate : candidates) {
                List<Profile> own = candidate.readings().on(arch, options.withRuntime(start.runtime()), warnings);
                if (own.isEmpty()) {
                    return List.of();
                }
                own.forEach(profile -> readings.add(profile.under(start.bounding())));
            }
        }
        return readings;
    }

    /** @param naming how the container's format names a new profile */
    Optional<Paste> deny(List<String> syscalls, List<ContainerStart> starts, String naming) {
        String where = "in a new seccomp profile, and name it " + naming;
        if (this == NONE) {
            return Denial.profile(syscalls).map(text -> new Paste(where, text));
        }
        if (this == DEFAULT) {
            return Optional.of(new Paste(where, DefaultProfile.without(syscalls, starts)));
        }
        return candidates.size() == 1 ? candidates.get(0).denial().apply(syscalls) : Optional.empty();
    }
}
