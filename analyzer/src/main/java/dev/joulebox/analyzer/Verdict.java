package dev.joulebox.analyzer;

import java.util.List;
import java.util.Optional;

/**
 * One CVE against one policy.
 *
 * @param evidence for the direct status; absent when unreviewed
 * @param routes the other routes that the review names, open or not, and any through a process of the host
 * @param exclusion the review's reason, when the indirect status is excluded
 * @param area only for an open CVE with no review, where areas speak for it
 * @param areaEntries the evidence for that: every way into those areas
 */
public record Verdict(
        Classification classification,
        Direct direct,
        Indirect indirect,
        Optional<Evidence> evidence,
        List<Route> routes,
        Optional<String> exclusion,
        Optional<AreaStatus> area,
        List<Route> areaEntries) {
    /** Of a CVE whose entry point nobody has recorded. */
    static Verdict unreviewed(boolean cleared) {
        return new Verdict(
                cleared ? Classification.PATCHED : Classification.UNREVIEWED,
                Direct.UNREVIEWED,
                Indirect.UNVERIFIED,
                Optional.empty(),
                List.of(),
                Optional.empty(),
                Optional.empty(),
                List.of());
    }

    /** An area never classifies: the CVE stays unreviewed. */
    static Verdict inArea(AreaStatus area, List<Route> entries) {
        return new Verdict(
                Classification.UNREVIEWED,
                Direct.UNREVIEWED,
                Indirect.UNVERIFIED,
                Optional.empty(),
                List.of(),
                Optional.empty(),
                Optional.of(area),
                List.copyOf(entries));
    }

    /** Empty when the host is clear of the CVE. */
    public Optional<Exposure> exposure() {
        return classification == Classification.PATCHED ? Optional.empty() : Optional.of(Exposure.of(this));
    }

    /** Whether it is open on the host, and the subject can reach it or nothing says that it cannot. */
    public boolean isExposed() {
        return exposure().filter(Exposure::isExposed).isPresent();
    }

    /** An indirect route or a way into an area, held against the policy. */
    public record Route(String description, Evidence evidence) {}

    /** The routes that the policy leaves available, in the review's words. */
    public List<String> openRoutes() {
        return routes.stream()
                .filter(route -> !route.evidence().isExcluded())
                .map(Route::description)
                .toList();
    }
}
