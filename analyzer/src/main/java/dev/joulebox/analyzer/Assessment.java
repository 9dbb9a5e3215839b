package dev.joulebox.analyzer;

import dev.joulebox.corpus.Corpus;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.CveRecord;
import dev.joulebox.corpus.HostStatus;
import dev.joulebox.corpus.review.Area;
import dev.joulebox.corpus.review.Areas;
import dev.joulebox.corpus.review.Reviews;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.engine.EffectivePolicy;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The one result that every output renders.
 *
 * @param date the day of the assessment
 * @param incomplete why the data is incomplete, as sentences; empty when it is not
 * @param policies by policy revision
 * @param judges for assessing again
 * @param findings in order of CVE; a rejected CVE has none
 */
public record Assessment(
        Host host,
        LocalDate date,
        Corpus corpus,
        Reviews reviews,
        List<String> incomplete,
        List<Subject> subjects,
        Map<String, EffectivePolicy> policies,
        Judges judges,
        Scope scope,
        List<Finding> findings) {
    public Assessment within(Scope limits) {
        return new Assessment(host, date, corpus, reviews, incomplete, subjects, policies, judges, limits, findings);
    }

    public String reviewsRevision() {
        return reviews.revision();
    }

    /** Those that the subject was judged on. */
    public List<Arch> architectures(Subject subject) {
        return subject.architectures(host);
    }

    /** What was assumed or not credited, as sentences. They hold no path. */
    public List<String> notes() {
        return Notes.of(this);
    }

    public EffectivePolicy policy(Subject subject) {
        return Objects.requireNonNull(policies.get(subject.policyRevision()), "the subject was not assessed");
    }

    /** The same assessment, with the findings of these CVEs and no others. */
    public Assessment only(Collection<CveId> ids) {
        return shownAs(
                incomplete,
                subjects,
                scope,
                findings.stream().filter(finding -> ids.contains(finding.id())).toList());
    }

    /** The same assessment, for readers who are to see less of it. */
    public Assessment shownAs(List<String> gaps, List<Subject> shown, Scope limits, List<Finding> kept) {
        return new Assessment(host, date, corpus, reviews, gaps, shown, policies, judges, limits, kept);
    }

    /** The names of the areas that hold a finding's files between them; none unless they hold every one. */
    public List<String> areasHolding(Finding finding) {
        CveRecord record = finding.record();
        Areas.Cover cover = reviews.areas().of(record.isOfKernelCna() ? record.files() : List.of());
        return cover.elsewhere().isEmpty() && finding.why().areaGap().isEmpty()
                ? cover.areas().stream().map(Area::name).toList()
                : List.of();
    }

    /** The guests and the shells. */
    public List<Subject> untrusted() {
        return subjects.stream().filter(Subject::isUntrusted).toList();
    }

    public List<Subject> subjectsByName() {
        return subjects.stream().sorted(Comparator.comparing(Subject::name)).toList();
    }

    public Optional<Finding> find(CveId id) {
        return findings.stream().filter(finding -> finding.id().equals(id)).findFirst();
    }

    /** The findings that affect the kernel, or may. */
    public List<Finding> open() {
        return findings.stream().filter(Finding::isOpen).toList();
    }

    public long count(HostStatus status) {
        return findings.stream()
                .filter(finding -> finding.host().status() == status)
                .count();
    }

    public long reviewed() {
        return findings.stream().filter(finding -> finding.isReviewed()).count();
    }

    /** How many findings rest on an entry point that no person has confirmed. */
    public long unconfirmed() {
        return findings.stream()
                .filter(finding -> finding.why().isUnconfirmed())
                .count();
    }

    /** How many of these findings have each classification for a subject, zeros included. */
    public static Map<Classification, Integer> tally(List<Finding> findings, Subject subject) {
        Map<Classification, Integer> counts = new EnumMap<>(Classification.class);
        for (Classification classification : Classification.values()) {
            counts.put(classification, 0);
        }
        findings.forEach(finding -> counts.merge(finding.verdict(subject).classification(), 1, Integer::sum));
        return counts;
    }
}
