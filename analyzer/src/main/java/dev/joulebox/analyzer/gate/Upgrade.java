package dev.joulebox.analyzer.gate;

import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.corpus.distro.VersionOrder;
import java.util.Collections;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Whether what a team accepted on one kernel can stand for another. */
final class Upgrade {
    /** Parts of a name that differ between builds of one line: a commit, an architecture, Debian's release marks. */
    private static final Pattern INCIDENTAL = Pattern.compile(
            "-g\\p{XDigit}{7,}|-dirty|-rc\\d+|x86[_-]64|amd64|aarch64|arm64|(?<=[+~])(deb|bpo)\\d*|(?<=\\.)(deb\\d+|bpo)");

    private static final Pattern WORD = Pattern.compile("[a-z]+");

    private Upgrade() {}

    /**
     * Why the one is no guide to the other, as a clause. Of an upstream release each CVE is compared by itself, so a
     * step back on a branch is judged and not refused. Of two vendors' kernels many CVEs may be unknown on both, and
     * only the names can tell.
     */
    static Optional<String> whyUnrelated(KernelRelease then, KernelRelease now) {
        if (then.numbers().branch().isAfter(now.numbers().branch())) {
            return Optional.of("which is of an older branch");
        }
        if (!then.isBeyondUpstream() || !now.isBeyondUpstream()) {
            return Optional.empty();
        }
        if (!words(then).equals(words(now)) || haveOtherVendors(then, now)) {
            return Optional.of("which is another vendor's or flavour");
        }
        return VersionOrder.RPM.compare(name(then), name(now)) > 0
                ? Optional.of("which is an older build")
                : Optional.empty();
    }

    /** RHEL and its rebuilds name their kernels alike. */
    private static boolean haveOtherVendors(KernelRelease then, KernelRelease now) {
        return then.identity().isPresent()
                && now.identity().isPresent()
                && Collections.disjoint(
                        then.identity().get().distributions(),
                        now.identity().get().distributions());
    }

    private static Set<String> words(KernelRelease kernel) {
        return WORD.matcher(name(kernel)).results().map(MatchResult::group).collect(Collectors.toSet());
    }

    /** In RPM's order a number beats a word, so 553.5.1.el8_10 follows 553.el8_10. */
    private static String name(KernelRelease kernel) {
        String name = kernel.toString().toLowerCase(Locale.ROOT).replaceFirst("^v", "");
        return INCIDENTAL.matcher(name).replaceAll("-");
    }
}
