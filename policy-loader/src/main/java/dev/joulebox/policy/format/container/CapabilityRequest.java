package dev.joulebox.policy.format.container;

import dev.joulebox.policy.Capability;
import dev.joulebox.policy.format.ContainerRuntime;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.policy.format.RuntimeVersion;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The capabilities that a container adds and drops, as they are written. Each runtime combines them in its own way. */
public record CapabilityRequest(List<String> add, List<String> drop) {
    public static final String ALL = "ALL";

    /** Every capability, which no drop takes away. */
    public static final CapabilityRequest ANY = new CapabilityRequest(List.of("$"), List.of());

    private static final Set<Capability> OF_CRI_O =
            Capability.minus(ReadOptions.PODMAN_CAPABILITIES, Set.of(Capability.SETFCAP, Capability.SYS_CHROOT));

    /** Podman's default was once Docker's. It changed within version 4. */
    private static final RuntimeVersion LAST_WIDE_PODMAN = new RuntimeVersion(4, 9, Optional.empty());

    public static CapabilityRequest exactly(List<String> names) {
        return new CapabilityRequest(names, List.of(ALL));
    }

    public static boolean isPrefixed(String name) {
        return name.regionMatches(true, 0, "CAP_", 0, 4);
    }

    /** Whether a variable may add any capability, whatever is dropped. */
    boolean isOpen() {
        return add.stream().anyMatch(name -> name.contains("$"));
    }

    /** The bounding set. */
    Set<Capability> under(ContainerRuntime runtime, Optional<RuntimeVersion> version) {
        Set<Capability> held = EnumSet.allOf(Capability.class);
        if (isOpen()) {
            return held;
        }
        // containerd puts CAP_ before every name, and runc skips the names that it then does not know.
        boolean takesPrefix = runtime != ContainerRuntime.CONTAINERD;
        // crun ignores what follows a name.
        Set<Capability> added = named(add.stream().map(name -> name.replaceFirst("(?s)[^A-Za-z_].*", "")), takesPrefix);
        Set<Capability> dropped = named(drop.stream(), takesPrefix);
        boolean dropWins = runtime == ContainerRuntime.CONTAINERD || runtime == ContainerRuntime.CRI_O;
        if (hasAll(drop) && (dropWins || !hasAll(add))) {
            held.clear();
        } else if (!hasAll(add)) {
            held.retainAll(defaults(runtime, version));
        }
        held.addAll(added);
        // Docker's TweakCapabilities lets an added name beat a dropped one, unless ALL is added.
        held.removeAll(dropWins || hasAll(add) ? dropped : Capability.minus(dropped, added));
        return held;
    }

    /** The request that gives none of these, under any runtime. */
    CapabilityRequest without(Set<Capability> dropped) {
        if (dropped.isEmpty()) {
            return this;
        }
        boolean fromNothing = hasAll(drop) && !hasAll(add);
        return new CapabilityRequest(
                plain(add)
                        .filter(name ->
                                Capability.named(name).filter(dropped::contains).isEmpty())
                        .toList(),
                Stream.concat(
                                plain(drop),
                                fromNothing
                                        ? Stream.of()
                                        : dropped.stream().sorted().map(Capability::name))
                        .distinct()
                        .toList());
    }

    private static Stream<String> plain(List<String> names) {
        return names.stream().filter(name -> name.matches("[A-Za-z_]+"));
    }

    private static Set<Capability> defaults(ContainerRuntime runtime, Optional<RuntimeVersion> version) {
        return switch (runtime) {
            case DOCKER, CONTAINERD -> ReadOptions.DOCKER_CAPABILITIES;
            case CRI_O -> OF_CRI_O;
            case PODMAN ->
                version.map(named -> named.mayBeAtMost(LAST_WIDE_PODMAN)).orElse(true)
                        ? ReadOptions.DOCKER_CAPABILITIES
                        : ReadOptions.PODMAN_CAPABILITIES;
        };
    }

    private static boolean hasAll(List<String> names) {
        return names.stream().anyMatch(ALL::equalsIgnoreCase);
    }

    private static Set<Capability> named(Stream<String> names, boolean takesPrefix) {
        return names.filter(name -> takesPrefix || !isPrefixed(name))
                .flatMap(name -> Capability.named(name).stream())
                .collect(Collectors.toSet());
    }
}
