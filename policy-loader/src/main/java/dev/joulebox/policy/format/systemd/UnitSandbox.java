package dev.joulebox.policy.format.systemd;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.systemd.UnitCommand.Exemption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What confines every command of a service, under one release of systemd or under each of several. */
record UnitSandbox(
        CallList calls,
        UnitRefusals refusals,
        Set<Capability> capabilities,
        boolean noNewPrivileges,
        Isolation isolation,
        Optional<Set<String>> devices,
        List<Descriptor> descriptors) {
    static UnitSandbox of(ServiceUnit unit, List<SystemdRelease> releases) {
        return weakest(releases.stream()
                .map(release -> of(new UnitSettings(unit, release)))
                .toList());
    }

    static UnitSandbox weakest(List<UnitSandbox> all) {
        return all.stream().reduce(UnitSandbox::orWeaker).orElseThrow();
    }

    static UnitSandbox of(UnitSettings settings) {
        return of(settings, UnitCommand.widest(settings));
    }

    static UnitSandbox of(UnitSettings settings, Exemption exemption) {
        CallList calls = CallList.of(settings);
        UnitRefusals refusals = UnitRefusals.of(settings);
        Privileges privileges =
                Privileges.of(settings, exemption, !calls.refusesNothing() || !refusals.refusesNothing());
        boolean filtered = exemption != Exemption.SANDBOX;
        return new UnitSandbox(
                filtered ? calls : CallList.NONE,
                filtered ? refusals : UnitRefusals.NONE,
                privileges.capabilities(),
                privileges.noNewPrivileges(),
                Isolation.of(settings, exemption, privileges),
                UnitDevices.of(settings, privileges),
                UnitDescriptors.of(settings));
    }

    private UnitSandbox orWeaker(UnitSandbox other) {
        return new UnitSandbox(
                calls.orWeaker(other.calls),
                refusals.orWeaker(other.refusals),
                union(capabilities, other.capabilities),
                noNewPrivileges && other.noNewPrivileges,
                isolation.orWeaker(other.isolation),
                devices.flatMap(mine -> other.devices.map(theirs -> union(mine, theirs))),
                Descriptor.union(other.descriptors, descriptors));
    }

    private static <T> Set<T> union(Set<T> a, Set<T> b) {
        return Stream.concat(a.stream(), b.stream()).collect(Collectors.toSet());
    }

    /** The calls and the sections in which another allows more or less. */
    Stream<String> differences(UnitSandbox other) {
        Stream<String> sections = Stream.of(
                capabilities.equals(other.capabilities) ? "" : "the capabilities",
                noNewPrivileges == other.noNewPrivileges ? "" : "no new privileges",
                isolation.equals(other.isolation) ? "" : "the namespaces",
                devices.equals(other.devices) ? "" : "the devices",
                descriptors.equals(other.descriptors) ? "" : "the descriptors");
        Stream<String> ruled = union(
                        refusals.rules().keySet(), other.refusals.rules().keySet())
                .stream()
                .filter(rule -> refusals.rules().containsKey(rule)
                        != other.refusals.rules().containsKey(rule))
                .map(UnitRefusals.Rule::call);
        Stream<String> listed = union(
                        calls.named().keySet(), other.calls.named().keySet())
                .stream()
                .filter(call -> Abi.isSyscall(call) && calls.allows(call) != other.calls.allows(call));
        return Stream.concat(sections.filter(name -> !name.isEmpty()), Stream.concat(ruled.sorted(), listed.sorted()));
    }

    /** With no architecture, it holds on both. */
    Bundle bundle(Optional<Arch> arch) throws PolicyException {
        List<Abi> abis = Stream.of(Abi.values())
                .filter(abi -> refusals.abis().contains(abi) && abi.arch() == arch.orElse(abi.arch()))
                .toList();
        List<BpfProgram> filters = new ArrayList<>();
        if (!refusals.refusesNothing()) {
            filters.add(refusals.filter(abis).build());
        }
        if (!calls.refusesNothing()) {
            filters.add(calls.filter(abis).build());
        }
        Bundle bundle = Bundle.of(FilterStack.of(filters))
                .withCapabilities(capabilities)
                .withNoNewPrivileges(noNewPrivileges)
                .withNamespaces(isolation.namespaces())
                .withDescriptors(descriptors);
        if (isolation.lockedSysctls()) {
            bundle = bundle.withMounts(List.of(
                    Mount.bind("/", "host:/"),
                    Mount.of("/proc", "proc"),
                    Mount.of("/proc/sys", "proc", Mount.Flag.RO)));
        }
        bundle = devices.map(bundle::withDevices).orElse(bundle);
        return arch.map(bundle::withArch).orElse(bundle);
    }
}
