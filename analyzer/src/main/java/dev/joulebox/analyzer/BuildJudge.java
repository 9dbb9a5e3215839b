package dev.joulebox.analyzer;

import dev.joulebox.corpus.CveRecord;
import dev.joulebox.corpus.HostStatus;
import dev.joulebox.corpus.HostVerdict;
import dev.joulebox.corpus.review.Review;
import dev.joulebox.policy.Arch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Whether the code of a flaw that the kernel's version has is in this build of it. */
final class BuildJudge {
    private final Host host;
    private final Set<Arch> architectures;

    /** @param architectures those that the host may have, as far as the user's word and the subjects tell */
    BuildJudge(Host host, Set<Arch> architectures) {
        this.host = host;
        this.architectures = architectures;
    }

    /**
     * An open verdict by version, which the architecture or the config can turn to not-affected.
     *
     * @param review never a stale one, which read another record: the flaw may now be known to lie elsewhere too
     */
    HostVerdict judge(CveRecord record, HostVerdict byVersion, Optional<Review> review) {
        Optional<String> absent = elsewhere(FlawPlace.of(record, review)).or(() -> review.flatMap(this::configuredOut));
        if (absent.isEmpty()) {
            return byVersion;
        }
        List<String> reasons = new ArrayList<>(byVersion.reasons());
        reasons.add(absent.get());
        return new HostVerdict(HostStatus.NOT_AFFECTED, reasons, Optional.empty());
    }

    private Optional<String> elsewhere(FlawPlace place) {
        if (!Collections.disjoint(place.ours(), architectures)) {
            return Optional.empty();
        }
        String names = architectures.stream().map(Arch::toString).collect(Collectors.joining(" or "));
        return Optional.of(place.why()
                + (host.arch().isPresent() ? ", and the host is " : ", and every subject runs on ") + names + ".");
    }

    private Optional<String> configuredOut(Review review) {
        return host.config()
                .flatMap(file -> review.config().stream()
                        .filter(file::isOff)
                        .findFirst()
                        .map(option -> "The review says that the flaw needs " + option
                                + ", which the kernel's config turns off."));
    }
}
