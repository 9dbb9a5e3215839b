package dev.joulebox.analyzer;

import java.util.List;
import java.util.Optional;

/**
 * One CVE against one policy.
 *
 * @param evidence for the direct status; absent when unreviewed
 * @param routes the other routes that the review names, open or not
 * @param exclusion the review's reason, when the indirect status is excluded
 */
public record Verdict(
        Classification classification,
        Direct direct,
        Indirect indirect,
        Optional<Evidence> evidence,
        List<Route> routes,
        Optional<String> exclusion) {
    /** Of a CVE whose entry point nobody has recorded. */
    static Verdict unreviewed(boolean cleared) {
        return new Verdict(
                cleared ? Classification.PATCHED : Classification.UNREVIEWED,
                Direct.UNREVIEWED,
                Indirect.UNVERIFIED,
                Optional.empty(),
                List.of(),
                Optional.empty());
    }

    /** An indirect route, held against the policy. */
    public record Route(String description, Evidence evidence) {}

    /** The routes that the policy leaves available, in the review's words. */
    public List<String> openRoutes() {
        return routes.stream()
                .filter(route -> !route.evidence().isExcluded())
                .map(Route::description)
                .toList();
    }
}
