package dev.joulebox.analyzer;

import dev.joulebox.corpus.CveRecord;
import dev.joulebox.corpus.review.Review;
import dev.joulebox.policy.Arch;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The architectures whose kernels hold a flaw.
 *
 * @param ours those of them that can be assessed
 * @param why a clause that says who places it there; empty for a flaw that any may have
 */
record FlawPlace(Set<Arch> ours, String why) {
    static final FlawPlace ANYWHERE = new FlawPlace(EnumSet.allOf(Arch.class), "");

    /** The parts of 32-bit Arm's folder that AArch64 builds too, or once did. */
    private static final Pattern SHARED_WITH_ARM64 = Pattern.compile("arch/arm/(xen|kvm|include|vdso|boot/dts)/.*");

    /** By the review, which must not be stale; or else by the files that the kernel's own record names. */
    static FlawPlace of(CveRecord record, Optional<Review> review) {
        List<String> named = review.map(Review::architectures).orElse(List.of());
        if (!named.isEmpty()) {
            // A kernel runs the code of its compat ABI too, so a flaw of i386 or arm does not clear it.
            return new FlawPlace(
                    among(named, "x86|x86_64|i386|x32", "arm64|aarch64|arm"),
                    "The review places the flaw in " + String.join(" and ", named) + " alone");
        }
        Set<String> folders = new TreeSet<>();
        for (String file : files(record)) {
            int end = file.indexOf('/', "arch/".length());
            if (!file.startsWith("arch/") || end < 0) {
                return ANYWHERE;
            }
            folders.add(SHARED_WITH_ARM64.matcher(file).matches() ? "arch/arm64" : file.substring(0, end));
        }
        return folders.isEmpty()
                ? ANYWHERE
                : new FlawPlace(
                        among(folders, "arch/(x86|x86_64|i386)", "arch/arm64"),
                        "Every file of the record is built for " + String.join(" or ", folders) + " alone");
    }

    /** Those that the kernel's own record names, but for the ones that no kernel is made from. */
    static List<String> files(CveRecord record) {
        return record.isOfKernelCna()
                ? record.files().stream()
                        .filter(file -> !isBesideTheKernel(file))
                        .toList()
                : List.of();
    }

    /** The rest of tools/ counts: the kernel includes some of it. */
    private static boolean isBesideTheKernel(String file) {
        return file.startsWith("Documentation/") || file.startsWith("tools/testing/") || file.equals("MAINTAINERS");
    }

    private static Set<Arch> among(Collection<String> names, String x86, String arm) {
        Set<Arch> found = EnumSet.noneOf(Arch.class);
        for (String name : names) {
            if (name.matches(x86)) {
                found.add(Arch.X86_64);
            } else if (name.matches(arm)) {
                found.add(Arch.AARCH64);
            }
        }
        return found;
    }
}
