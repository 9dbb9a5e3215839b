package dev.joulebox.analyzer.policy;

import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.engine.Change;
import dev.joulebox.policy.engine.PolicyDiff;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.policy.io.PolicySet;
import java.util.List;
import java.util.Optional;

/**
 * The one way in which {@code show}, {@code eval} and {@code diff} read a container's policy, of the many that a verdict
 * must hold for. It prints as its name.
 */
public record NominalReading(ReadOptions options) {
    /** Absent if every one of the policies has just one reading. */
    public static Optional<NominalReading> of(List<PolicySet.Found> policies, ReadOptions options) {
        return policies.stream().anyMatch(found -> found.weakest().isPresent())
                ? Optional.of(new NominalReading(options))
                : Optional.empty();
    }

    public Arch arch() {
        return options.profileArch().orElseThrow();
    }

    /** What a verdict counts as allowed on this reading's architecture, and this reading does not. */
    List<Change> beyond(PolicySet.Found found, int landlockAbi) {
        Bundle nominal = found.policy().bundle();
        Optional<Arch> arch = nominal.arch().or(options::profileArch);
        return PolicyDiff.of(nominal, found.forVerdicts().bundle(), arch, landlockAbi)
                .widenings();
    }

    /** Whether a verdict holds for other architectures too. */
    static boolean coversMoreHosts(PolicySet.Found found) {
        return found.policy().bundle().arch().isPresent()
                && found.forVerdicts().bundle().arch().isEmpty();
    }

    @Override
    public String toString() {
        return options.runtime()
                        .map(runtime -> runtime
                                + options.runtimeVersion()
                                        .map(version -> " " + version)
                                        .orElse("") + " over ")
                        .orElse("")
                + "runc and libseccomp 2.6.0 on " + arch();
    }
}
