package dev.joulebox.analyzer.site;

import static dev.joulebox.analyzer.site.SiteException.unmet;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.Mount;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** How far a capability test, which ran on one machine, speaks for the hosts that the page is about. */
final class CapabilityCover {
    private CapabilityCover() {}

    /** Where the test did not run, in phrases. There, the shell's policy must have both controls that it showed. */
    static List<String> untested(CapabilityResult test, Assessment assessment, OwnPolicies own) throws SiteException {
        List<Arch> architectures = assessment.subjects().stream()
                .flatMap(subject -> assessment.architectures(subject).stream())
                .distinct()
                .toList();
        int abi = own.usedAbi(assessment.host().landlockAbi());
        List<String> failures = new ArrayList<>();
        List<String> untested = new ArrayList<>();
        for (Arch arch : architectures) {
            missingControl(assessment.host().enforced(own.testedShell(arch, abi)))
                    .ifPresent(why -> failures.add(unmet(CapabilityResult.CLAIM, "the shell on " + arch + " " + why)));
            if (!arch.toString().equals(test.arch())) {
                untested.add("on " + arch);
            }
        }
        if (untested.size() == architectures.size()) {
            failures.add(unmet(
                    CapabilityResult.CLAIM,
                    "the test ran on " + test.arch() + ", and the page is about " + architectures.get(0)
                            + ". Run `joulebox capability-test` there, and give its --transcript"));
        }
        SiteException.throwIfAny(failures);
        if (abi != test.landlockAbi()) {
            untested.add("under Landlock ABI " + abi);
        }
        if (test.ofEarlierRelease()) {
            untested.add("under this release's policies");
        }
        return untested;
    }

    static Optional<String> missingControl(Bundle shell) {
        List<Landlock.Layer> layers = shell.landlock().map(Landlock::layers).orElse(List.of());
        for (Mount mount : shell.mounts().orElseThrow()) {
            if (mount.flags().contains(Mount.Flag.RO)
                    || mount.link().isPresent()
                    || mount.device().isPresent()) {
                continue;
            }
            if (!mount.flags().contains(Mount.Flag.NOEXEC)) {
                return Optional.of("mounts " + mount.target() + " without noexec");
            }
            if (layers.stream().noneMatch(layer -> refusesExecution(layer, mount.target()))) {
                return Optional.of("has no Landlock layer that refuses execution in " + mount.target());
            }
        }
        return Optional.empty();
    }

    private static boolean refusesExecution(Landlock.Layer layer, String folder) {
        return layer.handled().contains(LandlockRight.EXECUTE)
                && layer.paths().stream()
                        .filter(rule -> rule.access().contains(LandlockRight.EXECUTE))
                        .noneMatch(rule -> isWithin(folder, rule.path()) || isWithin(rule.path(), folder));
    }

    private static boolean isWithin(String path, String folder) {
        return folder.equals("/") || (path + "/").startsWith(folder + "/");
    }
}
