package dev.joulebox.policy.format.seccomp;

import dev.joulebox.policy.Arch;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.format.ReadOptions;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Makes filters of one profile. For a verdict they allow whatever it would allow on any host, and under any runtime,
 * that the options leave open. Readings that come to the same rules are compiled once.
 */
public final class ProfileFilters {
    /** What the engines may hand to runc or crun on one architecture; nothing, if they would install no filter. */
    public interface Readings {
        List<Profile> on(Arch arch, ReadOptions options, List<String> warnings) throws PolicyException;
    }

    private record Job(Profile profile, Optional<Set<Capability>> bounding, boolean anyLibrary) {}

    private final Readings readings;
    private final Budget budget;
    private final Map<Job, ProfileCompiler.Compiled> compiled = new HashMap<>();

    public ProfileFilters(Readings readings, Budget budget) {
        this.readings = readings;
        this.budget = budget;
    }

    /** One profile, as the engines that the options leave open read it. */
    public static ProfileFilters of(Node root, Function<ReadOptions, List<Dialect>> dialects) {
        return new ProfileFilters(
                (arch, options, warnings) ->
                        ProfileParser.readings(root, dialects.apply(options), arch, options, warnings),
                new Budget());
    }

    public Bundle bundle(ReadOptions options, List<String> warnings) throws PolicyException {
        Optional<Arch> stated = options.profileArch();
        Map<Arch, List<CallTable>> tables = new EnumMap<>(Arch.class);
        Optional<Node> source = Optional.empty();
        for (Arch arch : stated.map(List::of).orElse(List.of(Arch.values()))) {
            List<Profile> profiles = readings.on(arch, options, warnings);
            if (profiles.isEmpty()) {
                return Bundle.of(FilterStack.EMPTY);
            }
            source = Optional.of(profiles.get(0).source());
            List<CallTable> own = tables(profiles, options, warnings);
            // What one host's filter says of another's ABIs must not reach that host.
            tables.put(
                    arch,
                    stated.isPresent()
                            ? own
                            : own.stream().map(table -> table.only(arch)).toList());
        }
        Set<String> differing = new TreeSet<>();
        List<BpfProgram> filters;
        try {
            filters = filters(tables, differing);
        } catch (PolicyException e) {
            throw source.orElseThrow().error("the profile is too large: " + e.getMessage());
        }
        if (!differing.isEmpty()) {
            warnings.add(source.orElseThrow().place() + ": runtimes and their versions differ on "
                    + differing.stream().limit(5).collect(Collectors.joining(", "))
                    + (differing.size() > 5 ? " and " + (differing.size() - 5) + " more calls" : "")
                    + ", so whatever one of them allows counts as allowed");
        }
        Bundle bundle = Bundle.of(FilterStack.of(filters));
        return stated.map(bundle::withArch).orElse(bundle);
    }

    private List<CallTable> tables(List<Profile> profiles, ReadOptions options, List<String> warnings)
            throws PolicyException {
        Optional<Set<Capability>> bounding = bounding(profiles.get(0), options, warnings);
        List<Profile> cases = new ArrayList<>(profiles);
        if (!options.nominal()) {
            profiles.forEach(profile -> cases.add(profile.asOlderCrunReadsIt()));
        }
        List<CallTable> tables = new ArrayList<>();
        for (Profile profile : cases.stream().distinct().toList()) {
            Job job = new Job(profile, bounding.map(profile::gatesAmong), !options.nominal());
            ProfileCompiler.Compiled result = compiled.get(job);
            if (result == null) {
                result = ProfileCompiler.compile(profile, bounding, job.anyLibrary(), budget);
                compiled.put(job, result);
            }
            if (tables.isEmpty()) {
                warnings.addAll(result.warnings());
            }
            tables.add(result.table());
        }
        return tables;
    }

    private static Optional<Set<Capability>> bounding(Profile profile, ReadOptions options, List<String> warnings) {
        if (options.capabilities().isPresent() || profile.entries().stream().noneMatch(Profile.Entry::isGated)) {
            return options.capabilities();
        }
        if (options.nominal()) {
            warnings.add(profile.source().place()
                    + ": some rules depend on capabilities, and Docker's default set is assumed ("
                    + ReadOptions.DOCKER_CAPABILITIES.stream()
                            .map(Capability::name)
                            .sorted()
                            .collect(Collectors.joining(", "))
                    + "); state yours with --caps. An assessment assumes no set");
            return Optional.of(ReadOptions.DOCKER_CAPABILITIES);
        }
        warnings.add(profile.source().place()
                + ": some rules depend on capabilities, which are unknown, so whatever any set"
                + " would allow counts as allowed; state yours with --caps (--caps docker for Docker's default)");
        return Optional.empty();
    }

    /** One filter if it fits the kernel's limit, as it does for every engine's default; else one for each host. */
    private static List<BpfProgram> filters(Map<Arch, List<CallTable>> tables, Set<String> differing)
            throws PolicyException {
        List<CallTable> all = tables.values().stream().flatMap(List::stream).toList();
        try {
            return List.of(CallTable.weakest(all, CallTable.MAX_COMBINED_TESTS, differing)
                    .filter(List.of()));
        } catch (PolicyException tooLarge) {
            List<BpfProgram> filters = new ArrayList<>();
            for (Map.Entry<Arch, List<CallTable>> host : tables.entrySet()) {
                List<Arch> others = tables.keySet().stream()
                        .filter(arch -> arch != host.getKey())
                        .toList();
                filters.add(filter(host.getValue(), others, differing));
            }
            return filters;
        }
    }

    private static BpfProgram filter(List<CallTable> tables, List<Arch> left, Set<String> differing)
            throws PolicyException {
        try {
            return CallTable.weakest(tables, CallTable.MAX_COMBINED_TESTS, differing)
                    .filter(left);
        } catch (PolicyException tooLarge) {
            return CallTable.weakest(tables, 0, differing).filter(left);
        }
    }
}
