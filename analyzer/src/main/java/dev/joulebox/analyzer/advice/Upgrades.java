package dev.joulebox.analyzer.advice;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.advice.Measure.Kind;
import dev.joulebox.corpus.Coverage;
import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.corpus.KernelVersion;
import dev.joulebox.corpus.PackageFix;
import dev.joulebox.policy.format.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The newest kernel that the data names for the host's branch or package, and the next branch if that one has ended. */
final class Upgrades {
    private Upgrades() {}

    static List<Candidate> of(Assessment assessment) {
        KernelRelease kernel = assessment.host().kernel();
        Gain estimate = new Tally(assessment, assessment.untrusted()).of(assessment.open());
        List<Candidate> candidates = new ArrayList<>();
        if (kernel.isBeyondUpstream()) {
            List<PackageFix> packages = assessment.corpus().upgrades(kernel);
            packages.forEach(fix -> candidates.add(packaged(kernel, fix, estimate)));
            return candidates;
        }
        Coverage coverage = assessment.corpus().coverage();
        KernelVersion now = kernel.effective().numbers();
        KernelVersion newest = coverage.newestByBranch().getOrDefault(now.branch(), now);
        if (newest.isAfter(now)) {
            candidates.add(upstream(
                    newest,
                    "It takes a reboot. A stable release can bring regressions, and modules from outside the tree must be rebuilt.",
                    estimate,
                    host -> host.withKernel(KernelRelease.parse(newest.toString()))));
        }
        if (coverage.endedBranches().contains(now.branch())) {
            coverage.newestByBranch().tailMap(now.branch()).entrySet().stream()
                    .filter(branch -> !coverage.endedBranches().contains(branch.getKey()))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .ifPresent(next -> candidates.add(upstream(
                            next,
                            "The " + now.branch()
                                    + " branch has ended. Another branch has other options and drivers, and"
                                    + " is counted here with no config.",
                            estimate,
                            host -> withoutConfig(host, KernelRelease.parse(next.toString())))));
        }
        return candidates;
    }

    private static Candidate packaged(KernelRelease kernel, PackageFix fix, Gain estimate) {
        KernelRelease next = kernel.withPackage(fix);
        return new Candidate(
                Kind.UPGRADE,
                false,
                estimate,
                () -> new Measure(
                        Kind.UPGRADE,
                        fix.toString(),
                        Optional.empty(),
                        "Upgrade to " + fix.label(),
                        Optional.of(new Origin.Paste("in a root shell, and reboot", fix.command(kernel))),
                        new Measure.Risk(
                                "It takes a reboot into " + next
                                        + ", and modules from outside the package must be rebuilt.",
                                false)),
                setup -> setup.on(host -> next.numbers().isOnBranchOf(kernel.numbers())
                        ? host.withKernel(next)
                        : withoutConfig(host, next)));
    }

    private static Host withoutConfig(Host host, KernelRelease other) {
        return new Host(other, host.arch(), Optional.empty(), Optional.empty(), host.machine(), host.names());
    }

    private static Candidate upstream(
            KernelVersion release, String mayBreak, Gain estimate, UnaryOperator<Host> change) {
        return new Candidate(
                Kind.UPGRADE,
                false,
                estimate,
                () -> new Measure(
                        Kind.UPGRADE,
                        release.toString(),
                        Optional.empty(),
                        "Upgrade to " + release.label(),
                        Optional.of(new Origin.Paste(
                                "in the script that builds the kernel from the stable tree",
                                "git checkout v" + release.toString().replaceFirst("^(\\d+\\.\\d+)\\.0$", "$1"))),
                        new Measure.Risk(mayBreak, false)),
                setup -> setup.on(change));
    }
}
