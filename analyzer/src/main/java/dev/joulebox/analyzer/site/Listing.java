package dev.joulebox.analyzer.site;

import static dev.joulebox.analyzer.site.SiteException.unmet;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Direct;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Role;
import dev.joulebox.analyzer.Scope;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.corpus.CveId;
import dev.joulebox.policy.Bundle;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Holds an assessment against the page's claims, and cuts it down to what may be published. */
final class Listing {
    private static final String PUBLISHER = "the publisher";

    private Listing() {}

    /** The listed cases and no others, with no host path and no person's name. */
    static Assessment of(Assessment whole, List<CveId> cases, CveId featured) throws SiteException {
        List<String> failures = new ArrayList<>();
        List<Subject> guests = guests(whole);
        if (guests.isEmpty()) {
            failures.add("no guest was assessed, so no claim can be checked");
        }
        for (Subject guest : guests) {
            List<GuestBuild> builds = GuestBuild.of(guest, whole.host());
            for (Claim claim : Claim.values()) {
                builds.stream()
                        .flatMap(build -> claim.contradiction(build.policy(), whole.host()).stream()
                                .map(why -> unmet(claim.words(), guest.name() + " " + why + " on " + build.arch())))
                        .findFirst()
                        .ifPresent(failures::add);
            }
        }
        cases.forEach(id -> failures.addAll(failures(whole, id)));
        if (!cases.contains(featured)) {
            failures.add("the featured case, " + featured + ", is not among the cases of site.yaml");
        }
        whole.find(featured).ifPresent(finding -> failures.addAll(featuredFailures(finding, guests)));
        SiteException.throwIfAny(failures);
        return whole.shownAs(
                whole.incomplete().stream().map(Listing::withoutAdvice).toList(),
                portable(whole.subjects()),
                new Scope(whole.scope().unconfined(), List.of(), whole.scope().runtime(), Map.of()),
                whole.only(cases).findings().stream().map(Listing::anonymous).toList());
    }

    static List<Subject> guests(Assessment assessment) {
        return assessment.subjects().stream()
                .filter(subject -> subject.role() == Role.GUEST)
                .toList();
    }

    private static List<String> failures(Assessment whole, CveId id) {
        String cleared = "Linux " + whole.host().kernel() + " is patched against, or unaffected by, every CVE shown";
        Optional<Finding> found = whole.find(id);
        if (found.isEmpty()) {
            return List.of(
                    unmet(cleared, id + (whole.corpus().rejected().contains(id) ? " was rejected" : " has no record")));
        }
        Finding finding = found.get();
        List<String> failures = new ArrayList<>();
        if (finding.isOpen()) {
            failures.add(unmet(
                    cleared,
                    "the host status of " + id + " is "
                            + finding.host().status().label()
                            + finding.host()
                                    .fixedIn()
                                    .map(fix -> " (upstream, " + fix + " fixes it)")
                                    .orElse("")));
        }
        if (!finding.isReviewed()) {
            failures.add(unmet("every case has a documented prerequisite", id + " is unreviewed"));
        }
        return failures;
    }

    private static List<String> featuredFailures(Finding finding, List<Subject> guests) {
        String claim = "a guest cannot issue the trigger of " + finding.id();
        List<String> failures = new ArrayList<>();
        if (finding.why().stale()) {
            failures.add(
                    unmet(claim, "its record has changed since it was reviewed. Review it again, or feature another"));
        }
        for (Subject guest : guests) {
            Direct direct = finding.verdict(guest).direct();
            if (direct != Direct.BLOCKED) {
                failures.add(unmet(claim, "it is " + direct + " for " + guest.name()));
            }
        }
        return failures;
    }

    /** After its first sentence, a reason tells the operator what to run. */
    private static String withoutAdvice(String reason) {
        return reason.split("(?<=\\.) ", 2)[0];
    }

    /** Subjects whose names clash are known by their paths, of which only the last part is public. */
    private static List<Subject> portable(List<Subject> subjects) {
        Set<String> taken = new HashSet<>();
        List<Subject> portable = new ArrayList<>();
        for (Subject subject : subjects) {
            String stem = subject.name().substring(subject.name().lastIndexOf('/') + 1);
            String name = stem;
            for (int n = 2; !taken.add(name); n++) {
                name = stem + " (" + n + ")";
            }
            portable.add(Subject.ofBuilds(
                    name,
                    subject.role(),
                    subject.builds().stream().map(Bundle::portable).toList()));
        }
        return portable;
    }

    private static Finding anonymous(Finding finding) {
        return new Finding(
                finding.record(),
                finding.host(),
                finding.affectsVersion(),
                finding.absentFromBuild(),
                finding.why().anonymous(PUBLISHER),
                finding.verdicts());
    }
}
