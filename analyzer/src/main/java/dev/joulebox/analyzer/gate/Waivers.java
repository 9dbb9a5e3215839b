package dev.joulebox.analyzer.gate;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.gate.GateResult.IdleWaiver;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The waivers of one run of the gate, over all its hosts. It remembers which of them were of use. */
final class Waivers {
    private final List<Waiver> all;
    private final LocalDate today;
    private final Map<String, List<Waiver>> live;
    private final boolean anyArea;
    private final Set<Waiver> used = new HashSet<>();
    private final Map<Waiver, String> otherRevisions = new HashMap<>();

    Waivers(List<Waiver> all, LocalDate today) {
        this.all = all;
        this.today = today;
        this.live =
                all.stream().filter(waiver -> !waiver.isExpired(today)).collect(Collectors.groupingBy(Waiver::covers));
        this.anyArea = all.stream().anyMatch(waiver -> waiver.area().isPresent());
    }

    /**
     * The waiver of a breach. By areas, it takes one for each area that holds a file of the record, and the first to
     * expire stands for them.
     *
     * @param names the subject's, and the one that it had before a rename
     * @param exploited whoever waived an area did not know of this, so it takes a waiver of its own
     */
    Optional<Waiver> of(Assessment assessment, Finding finding, Subject subject, Set<String> names, boolean exploited) {
        List<Waiver> own = holding(finding.id().toString(), subject, names);
        used.addAll(own);
        if (!own.isEmpty() || exploited || !anyArea) {
            return own.stream().findFirst();
        }
        List<List<Waiver>> byArea = new ArrayList<>();
        for (String area : assessment.areasHolding(finding)) {
            byArea.add(holding(Waiver.ofArea(area), subject, names));
        }
        if (byArea.stream().anyMatch(List::isEmpty)) {
            return Optional.empty();
        }
        byArea.forEach(used::addAll);
        return byArea.stream().map(each -> each.get(0)).min(Comparator.comparing(Waiver::expires));
    }

    private List<Waiver> holding(String covered, Subject subject, Set<String> names) {
        List<Waiver> found = new ArrayList<>();
        for (Waiver waiver : live.getOrDefault(covered, List.of())) {
            if (waiver.subject().equals("*") || names.contains(waiver.subject())) {
                if (waiver.fits(subject)) {
                    found.add(waiver);
                } else {
                    otherRevisions.putIfAbsent(waiver, subject.policyRevision());
                }
            }
        }
        return found;
    }

    List<IdleWaiver> idle() {
        return all.stream()
                .filter(waiver -> !used.contains(waiver))
                .map(this::idle)
                .toList();
    }

    private IdleWaiver idle(Waiver waiver) {
        if (waiver.isExpired(today)) {
            return new IdleWaiver(waiver, "expired", "it expired on " + waiver.expires());
        } else if (otherRevisions.containsKey(waiver)) {
            return new IdleWaiver(
                    waiver,
                    "pinned",
                    "it is pinned to another policy; the revision is now " + otherRevisions.get(waiver));
        }
        return new IdleWaiver(
                waiver,
                "unused",
                waiver.area().isPresent()
                        ? "it is unused: no finding that it can waive lies in an area of that name"
                        : "it is unused: no such finding breaks a rule");
    }

    List<Waiver> overAYear() {
        return all.stream()
                .filter(waiver -> waiver.expires().isAfter(today.plusYears(1)))
                .toList();
    }
}
