package dev.joulebox.analyzer;

import dev.joulebox.corpus.CveRecord;
import dev.joulebox.corpus.HostStatus;
import dev.joulebox.corpus.HostVerdict;
import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.corpus.KernelVersion;
import dev.joulebox.corpus.host.KernelConfig;
import dev.joulebox.corpus.review.Review;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Landlock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What the user has said of the machine under assessment.
 *
 * @param arch only when stated: this machine's own architecture clears nothing
 */
public record Host(KernelRelease kernel, Optional<Arch> arch, Optional<KernelConfig> config) {
    public static Host of(String kernel) {
        return new Host(KernelRelease.parse(kernel), Optional.empty(), Optional.empty());
    }

    /** The Landlock ABI that may be credited; 0 for none. */
    public int landlockAbi() {
        if (config.isPresent() && config.get().isOff("CONFIG_SECURITY_LANDLOCK")) {
            return 0;
        }
        KernelVersion version = kernel.effective().numbers();
        return Landlock.abiOfKernel(version.major(), version.minor());
    }

    /** The record's verdict by version, which a review's architectures or options can turn to not-affected. */
    HostVerdict judge(CveRecord record, Optional<Review> review) {
        HostVerdict byVersion = record.judge(kernel);
        if (byVersion.status().isCleared()) {
            return byVersion;
        }
        // A stale review read another record: the flaw may now be known to lie elsewhere too.
        Optional<String> absent = review.filter(r -> !r.isStale(record)).flatMap(this::whyAbsent);
        if (absent.isEmpty()) {
            return byVersion;
        }
        List<String> reasons = new ArrayList<>(byVersion.reasons());
        reasons.add(absent.get());
        return new HostVerdict(HostStatus.NOT_AFFECTED, reasons, Optional.empty());
    }

    private Optional<String> whyAbsent(Review review) {
        List<String> only = review.architectures();
        // A kernel runs the code of its compat ABI too, so a flaw of i386 does not clear x86_64.
        if (arch.isPresent()
                && !only.isEmpty()
                && arch.get().abis().stream().noneMatch(abi -> only.contains(abi.toString()))) {
            return Optional.of("The review places the flaw in " + String.join(" and ", only)
                    + " alone, and the host is " + arch.get() + ".");
        }
        return config.flatMap(file -> review.config().stream()
                .filter(file::isOff)
                .findFirst()
                .map(option ->
                        "The review says that the flaw needs " + option + ", which the kernel's config turns off."));
    }
}
