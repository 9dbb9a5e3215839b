package dev.joulebox.analyzer.site;

import dev.joulebox.analyzer.Direct;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Indirect;
import dev.joulebox.analyzer.Rationale;
import dev.joulebox.analyzer.Role;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Verdict;
import dev.joulebox.analyzer.html.EvidenceLine;
import dev.joulebox.analyzer.report.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A listed case, which is reviewed and cleared on the host.
 *
 * @param direct the worst among the guests, as is {@code indirect}
 * @param why the evidence for that, in sentences
 * @param refusals the terms that the guests' policies exclude
 */
record CaseView(
        String id,
        String name,
        String subsystem,
        String title,
        String prerequisite,
        String reasoning,
        String note,
        boolean everyRoute,
        boolean stale,
        String labelled,
        String host,
        String fixedIn,
        List<String> hostReasons,
        String direct,
        String indirect,
        String why,
        List<Refusal> refusals,
        List<Rationale.Citation> sources,
        List<Standing> standings,
        List<Tree> trees) {
    record Excluded(String term, List<String> layers) {}

    /** The guests whose policies exclude the same terms by the same layers. */
    record Refusal(List<String> guests, List<Excluded> excluded) {}

    record Standing(String subject, String role, String direct, String indirect) {}

    /** The evidence of the subjects for which it reads alike. */
    record Tree(List<String> subjects, String summary, List<EvidenceLine> lines) {}

    private static final List<Direct> DIRECT = List.of(Direct.REACHABLE, Direct.NO_GUEST_ENTRY, Direct.BLOCKED);
    private static final List<Indirect> INDIRECT = List.of(Indirect.OPEN, Indirect.UNVERIFIED, Indirect.EXCLUDED);

    static CaseView of(Finding finding, List<Subject> subjects) {
        Rationale review = finding.why();
        Rationale.Entry trigger = review.entry().orElseThrow();
        List<Verdict> guests = subjects.stream()
                .filter(subject -> subject.role() == Role.GUEST)
                .map(finding::verdict)
                .toList();
        Direct direct = worst(DIRECT, guests.stream().map(Verdict::direct));
        return new CaseView(
                finding.id().toString(),
                review.name().or(review::subsystem).orElse(finding.id().toString()),
                review.subsystem().orElse(""),
                finding.title(),
                trigger.summary(),
                trigger.reasoning(),
                review.note().orElse(""),
                trigger.everyRoute(),
                finding.why().stale(),
                review.attribution()
                        .map(signature -> "dated " + signature.date() + ", " + labelled(signature))
                        .orElse("not signed"),
                finding.host().status().label(),
                finding.host().fixedIn().map(Object::toString).orElse(""),
                finding.host().reasons(),
                direct.toString(),
                worst(INDIRECT, guests.stream().map(Verdict::indirect)).toString(),
                why(finding, subjects),
                refusals(finding, subjects),
                review.sources().isEmpty()
                        ? List.of(new Rationale.Citation("CVE Program", Words.link(finding)))
                        : review.sources(),
                subjects.stream()
                        .map(subject -> standing(subject, finding.verdict(subject)))
                        .toList(),
                trees(finding, subjects));
    }

    /** A public page names no people. */
    static String labelled(Rationale.Attribution signature) {
        if (!signature.isByModel()) {
            return "labelled by the publisher";
        }
        return signature.confirmed()
                ? "model-labelled and confirmed by the publisher"
                : "model-labelled and confirmed by no person";
    }

    /** The evidence of the guest that stands worst, which is named if another's reads differently. */
    private static String why(Finding finding, List<Subject> subjects) {
        List<Subject> guests = subjects.stream()
                .filter(subject -> subject.role() == Role.GUEST)
                .sorted(Comparator.comparing((Subject guest) ->
                                DIRECT.indexOf(finding.verdict(guest).direct()))
                        .thenComparing(
                                guest -> INDIRECT.indexOf(finding.verdict(guest).indirect())))
                .toList();
        List<String> sentences = guests.stream()
                .map(finding::verdict)
                .map(Words::evidence)
                .distinct()
                .toList();
        return (sentences.size() > 1 ? "For " + guests.get(0).name() + ": " : "") + sentences.get(0);
    }

    private static <T> T worst(List<T> worstFirst, Stream<T> found) {
        return worstFirst.get(found.mapToInt(worstFirst::indexOf).min().orElseThrow());
    }

    private static List<Refusal> refusals(Finding finding, List<Subject> subjects) {
        Map<List<Excluded>, List<String>> sharing = new LinkedHashMap<>();
        subjects.stream()
                .filter(subject -> subject.role() == Role.GUEST)
                .forEach(guest -> sharing.computeIfAbsent(excluded(finding.verdict(guest)), terms -> new ArrayList<>())
                        .add(guest.name()));
        return sharing.entrySet().stream()
                .map(entry -> new Refusal(entry.getValue(), entry.getKey()))
                .toList();
    }

    private static List<Excluded> excluded(Verdict verdict) {
        return verdict.evidence().orElseThrow().excludedTerms().stream()
                .map(term -> new Excluded(term.label(), term.layers()))
                .toList();
    }

    private static Standing standing(Subject subject, Verdict verdict) {
        return new Standing(
                subject.name(),
                subject.role().toString(),
                verdict.direct().toString(),
                verdict.indirect().toString());
    }

    private static List<Tree> trees(Finding finding, List<Subject> subjects) {
        Map<Tree, List<String>> sharing = new LinkedHashMap<>();
        for (Subject subject : subjects) {
            Verdict verdict = finding.verdict(subject);
            sharing.computeIfAbsent(
                            new Tree(List.of(), Words.evidence(verdict), EvidenceLine.of(verdict)),
                            tree -> new ArrayList<>())
                    .add(subject.name());
        }
        return sharing.entrySet().stream()
                .map(entry -> new Tree(
                        entry.getValue(),
                        entry.getKey().summary(),
                        entry.getKey().lines()))
                .toList();
    }
}
