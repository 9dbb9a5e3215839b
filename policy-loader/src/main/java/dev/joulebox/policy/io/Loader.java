package dev.joulebox.policy.io;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.InputFile;
import dev.joulebox.policy.format.ContainerRuntime;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.format.PolicyFile;
import dev.joulebox.policy.format.PolicyFormat;
import dev.joulebox.policy.format.PolicySource;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.policy.format.container.Container;
import dev.joulebox.policy.format.live.LiveProcess;
import dev.joulebox.policy.io.PolicySet.Found;
import dev.joulebox.policy.io.PolicySet.Skipped;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** One reading of a command's inputs. Each file is opened once. */
final class Loader {
    private interface Consumer {
        void accept(PolicySource source) throws PolicyException;
    }

    private final ReadOptions options;
    private final List<PolicySource> layers = new ArrayList<>();
    private final List<Skipped> besideLayers = new ArrayList<>();
    private final Set<String> profiles = new TreeSet<>();
    private final Set<String> containers = new TreeSet<>();

    Loader(List<Path> with, ReadOptions options) throws PolicyException {
        this.options = options;
        for (Path path : with) {
            List<Found> found = new ArrayList<>();
            besideLayers.addAll(find(path, Formats.ALL, source -> {
                found.add(new Found(
                        Optional.of(source.file()),
                        read(source, options, Set.of()),
                        Optional.empty(),
                        source.origin(),
                        isContainer(source)));
                layers.add(source);
            }));
            new PolicySet(found, besideLayers).only(path);
        }
    }

    List<PolicySet> load(List<Path> paths, List<PolicyFormat> formats, List<Long> pids) throws PolicyException {
        List<PolicySet> sets = new ArrayList<>();
        for (Path path : paths) {
            List<Found> found = new ArrayList<>();
            List<Skipped> skipped = find(path, formats, source -> found.add(found(Optional.of(source.file()), source)));
            skipped.addAll(besideLayers);
            sets.add(new PolicySet(found, skipped));
        }
        for (long pid : pids) {
            sets.add(new PolicySet(List.of(found(Optional.empty(), LiveProcess.read(pid))), besideLayers));
        }
        if (options.container().isPresent()
                && !sets.isEmpty()
                && containers.stream().noneMatch(this::isWanted)) {
            throw new PolicyException("--container: no container is named "
                    + Text.quote(options.container().get())
                    + (containers.isEmpty() ? "" : "; there is " + PolicySet.some(List.copyOf(containers))));
        }
        // One manifest of several, as a shell's pattern names them, may hold no workload.
        if (!paths.isEmpty() && PolicySet.union(sets).policies().isEmpty()) {
            throw sets.get(0).none(paths.get(0));
        }
        Optional<String> unmatched = options.profile().filter(name -> !profiles.contains(name));
        if (unmatched.isPresent() && !sets.isEmpty()) {
            throw new PolicyException("--profile: no SeccompProfile is named " + Text.quote(unmatched.get())
                    + (profiles.isEmpty() ? "" : "; there is " + Text.printable(String.join(", ", profiles))));
        }
        return sets;
    }

    private static boolean isContainer(PolicySource source) {
        return source.reader() instanceof Container;
    }

    private boolean isWanted(String container) {
        return options.container()
                .map(name -> ("/" + container + "/").contains("/" + name + "/"))
                .orElse(true);
    }

    /** Hands on each policy of a file or folder, and returns what it skipped. A folder must hold one. */
    private List<Skipped> find(Path path, List<PolicyFormat> formats, Consumer consumer) throws PolicyException {
        List<Skipped> skipped = new ArrayList<>();
        var sink = new PolicySource.Sink() {
            boolean found;

            @Override
            public void accept(PolicySource source) throws PolicyException {
                found = true;
                source.profile().ifPresent(profiles::add);
                consumer.accept(source);
            }

            @Override
            public void skip(Path file, String reason, boolean mayBePolicy) {
                skipped.add(new Skipped(file, reason, mayBePolicy));
            }

            @Override
            public ReadOptions options() {
                return options;
            }

            @Override
            public boolean wants(String container) {
                found = true;
                containers.add(container);
                return isWanted(container);
            }
        };
        if (Files.isDirectory(path)) {
            PolicyFolder.read(path, sink, formats);
        } else {
            Formats.recognise(new PolicyFile(path, InputFile.bytes(path)), formats)
                    .into(sink);
        }
        if (!sink.found && Files.isDirectory(path)) {
            throw new PolicySet(List.of(), skipped).none(path);
        }
        return skipped;
    }

    private Found found(Optional<Path> file, PolicySource source) throws PolicyException {
        List<PolicySource.Kind> kinds = Stream.concat(Stream.of(source), layers.stream())
                .map(PolicySource::kind)
                .toList();
        LoadedPolicy weakest = forVerdicts(source, kinds.contains(PolicySource.Kind.ENGINE));
        return options.nominal() && kinds.stream().anyMatch(kind -> kind != PolicySource.Kind.EXACT)
                ? new Found(
                        file,
                        combine(source, options, Set.of()),
                        Optional.of(weakest),
                        origin(source),
                        isContainer(source))
                : new Found(file, weakest, Optional.empty(), origin(source), isContainer(source));
    }

    /** To read a policy again keeps its file in memory, so that is done only where it can tell more. */
    private Origin origin(PolicySource source) {
        if (options.capabilities().isEmpty() && !(source.reader() instanceof PolicySource.Reducible)) {
            return source.origin();
        }
        return source.origin().reducedBy((bundle, dropped) -> {
            ReadOptions stated = options.withNominal(false);
            if (stated.capabilities().isPresent()
                    && stack(source, stated, Set.of()).bundle().capabilities().isEmpty()) {
                stated = stated.withCapabilities(
                        Capability.minus(stated.capabilities().get(), dropped));
            }
            return combine(source, stated, dropped).bundle();
        });
    }

    private LoadedPolicy forVerdicts(PolicySource source, boolean enginesDiffer) throws PolicyException {
        ReadOptions stated = options.withNominal(false);
        LoadedPolicy policy = combine(source, stated, Set.of());
        Map<ContainerRuntime, Bundle> byRuntime = new EnumMap<>(ContainerRuntime.class);
        if (enginesDiffer && options.runtime().isEmpty()) {
            for (ContainerRuntime runtime : ContainerRuntime.values()) {
                byRuntime.put(
                        runtime,
                        combine(source, stated.withRuntime(runtime), Set.of()).bundle());
            }
            byRuntime.values().removeIf(policy.bundle()::equals);
        }
        Map<String, Bundle> byVersion = new HashMap<>();
        for (Map.Entry<String, ReadOptions> version :
                source.reader().versions(stated).entrySet()) {
            ReadOptions named = version.getValue();
            Bundle bundle = named.equals(stated)
                    ? policy.bundle()
                    : combine(source, named, Set.of()).bundle();
            byVersion.put(version.getKey(), bundle.equals(policy.bundle()) ? policy.bundle() : bundle);
        }
        return new LoadedPolicy(policy.name(), policy.bundle(), policy.warnings(), byRuntime, byVersion);
    }

    private LoadedPolicy combine(PolicySource source, ReadOptions stated, Set<Capability> dropped)
            throws PolicyException {
        LoadedPolicy policy = stack(source, stated, dropped);
        Optional<Set<Capability>> own = policy.bundle().capabilities();
        if (own.isPresent() && stated.capabilities().isPresent() && !own.equals(stated.capabilities())) {
            // One of the two sets is wrong, so neither may decide which of a profile's rules apply.
            policy = stack(source, stated.withoutCapabilities(), stated, dropped);
        }
        return Combination.withStatements(policy, stated);
    }

    private LoadedPolicy stack(PolicySource source, ReadOptions stated, Set<Capability> dropped)
            throws PolicyException {
        return stack(source, stated, stated, dropped);
    }

    /** @param whole for a reader that weighs the stated capabilities against its own */
    private LoadedPolicy stack(PolicySource source, ReadOptions stated, ReadOptions whole, Set<Capability> dropped)
            throws PolicyException {
        LoadedPolicy policy = read(source, source.reader() instanceof PolicySource.Reducible ? whole : stated, dropped);
        for (PolicySource layer : layers) {
            ReadOptions known = policy.bundle().arch().map(stated::withArch).orElse(stated);
            policy = Combination.of(
                    policy, read(layer, known, dropped), layer.file().toString());
        }
        return policy;
    }

    private static LoadedPolicy read(PolicySource source, ReadOptions options, Set<Capability> dropped)
            throws PolicyException {
        List<String> warnings = new ArrayList<>();
        Bundle bundle = source.reader() instanceof PolicySource.Reducible reader
                ? reader.without(dropped, options, warnings)
                : source.reader().read(options, warnings).without(dropped);
        return new LoadedPolicy(source.name(), bundle, warnings);
    }
}
