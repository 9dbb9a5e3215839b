package dev.joulebox.analyzer.site;

import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.engine.EffectivePolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A subject on one of the architectures that it is judged on.
 *
 * @param policy the part of the bundle that the host's kernel enforces
 */
record GuestBuild(Subject subject, Arch arch, Bundle bundle, EffectivePolicy policy) {
    /** The build that reports show comes first. */
    static List<GuestBuild> of(Subject subject, Host host) {
        List<GuestBuild> builds = new ArrayList<>();
        for (Bundle bundle : subject.builds()) {
            for (Arch arch : bundle.arch().map(List::of).orElseGet(host::architectures)) {
                Bundle enforced = host.enforced(bundle).withArch(arch);
                builds.add(new GuestBuild(
                        subject, arch, bundle, EffectivePolicy.of(enforced, Optional.of(arch), host.landlockAbi())));
            }
        }
        return builds;
    }

    /** The calls that any of these may make. */
    static List<String> syscalls(List<GuestBuild> builds) {
        return builds.stream()
                .flatMap(build -> build.policy().syscalls().stream())
                .distinct()
                .sorted()
                .toList();
    }
}
