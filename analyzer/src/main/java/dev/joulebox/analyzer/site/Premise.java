package dev.joulebox.analyzer.site;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Direct;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Indirect;
import dev.joulebox.analyzer.Rationale;
import dev.joulebox.analyzer.Role;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Verdict;
import dev.joulebox.analyzer.load.ReviewLoader;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.CveId;
import dev.joulebox.plumbing.Text;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a sentence of the copy may rest on. Unlike a {@link Claim}, one that does not hold only changes the words. */
enum Premise {
    COMPILED_GUESTS,
    FILES_AND_CLOCK,
    WHOLE_TOOLCHAIN,
    UPSTREAM_KERNEL,
    CVE_PROGRAM_CHART,
    RISING_CHART,
    BUNDLED_REVIEWS,
    PINNED_REVIEWS,
    USUAL_CASES,
    FEATURED_AS_WRITTEN,
    FEATURED_EVERY_ROUTE,
    FEATURED_NO_OPEN_ROUTE,
    FOREIGN_PROBE,
    TESTED_EVERYWHERE;

    /** {@code assessment} bears out every claim. */
    static Set<Premise> holding(
            Assessment assessment, SiteContent content, CapabilityResult test, List<String> untested, OwnPolicies own)
            throws CorpusException {
        Function<CveId, Rationale> bundled = ReviewLoader.bundledRationales();
        List<Subject> guests = Listing.guests(assessment);
        List<Finding> cases = assessment.only(content.cases).findings();
        Finding featured = assessment.find(content.copy.featured()).orElseThrow();
        Rationale.Entry entry = featured.why().entry().orElseThrow();
        List<Chart.Change> changes = Chart.of(content.quarters).changes();

        Set<Premise> holding = EnumSet.noneOf(Premise.class);
        for (Premise premise : values()) {
            boolean holds = switch (premise) {
                case COMPILED_GUESTS ->
                    guests.stream().flatMap(guest -> guest.builds().stream()).allMatch(own::isCompiled);
                case FILES_AND_CLOCK ->
                    guests.stream()
                            .flatMap(guest -> assessment.policy(guest).syscalls().stream())
                            .toList()
                            .containsAll(List.of("openat", "clock_nanosleep"));
                case WHOLE_TOOLCHAIN ->
                    assessment.subjects().stream().anyMatch(subject -> subject.role() == Role.SHELL);
                case UPSTREAM_KERNEL ->
                    assessment.host().kernel().statedUpstream().isEmpty();
                case CVE_PROGRAM_CHART -> content.extendsBundledChart();
                case RISING_CHART ->
                    !changes.isEmpty() && changes.stream().allMatch(change -> change.toCount() > change.fromCount());
                case BUNDLED_REVIEWS ->
                    cases.stream()
                            .allMatch(finding -> bundled.apply(finding.id())
                                    .revision()
                                    .equals(finding.why().revision()));
                case PINNED_REVIEWS ->
                    cases.stream()
                            .allMatch(finding -> finding.why()
                                    .attribution()
                                    .filter(Rationale.Attribution::pinned)
                                    .isPresent());
                case USUAL_CASES ->
                    cases.stream()
                            .filter(finding ->
                                    verdicts(finding, guests).allMatch(verdict -> verdict.direct() == Direct.BLOCKED))
                            .flatMap(finding -> finding.why().subsystem().stream())
                            .toList()
                            .containsAll(List.of("futex", "io_uring", "nf_tables", "userfaultfd"));
                case FEATURED_AS_WRITTEN ->
                    featured.id().equals(content.copy.writtenAbout())
                            && bundled.apply(featured.id()).entry().equals(Optional.of(entry));
                case FEATURED_EVERY_ROUTE -> entry.everyRoute();
                case FEATURED_NO_OPEN_ROUTE ->
                    verdicts(featured, guests).noneMatch(verdict -> verdict.indirect() == Indirect.OPEN);
                case FOREIGN_PROBE -> !test.machine().equalsIgnoreCase(test.arch());
                case TESTED_EVERYWHERE -> untested.isEmpty();
            };
            if (holds) {
                holding.add(premise);
            }
        }
        return holding;
    }

    private static Stream<Verdict> verdicts(Finding finding, List<Subject> guests) {
        return guests.stream().map(finding::verdict);
    }

    /** Its name in the copy. */
    @Override
    public String toString() {
        return Text.word(this);
    }
}
