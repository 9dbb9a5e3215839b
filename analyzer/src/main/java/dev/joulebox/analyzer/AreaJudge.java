package dev.joulebox.analyzer;

import dev.joulebox.corpus.CveRecord;
import dev.joulebox.corpus.review.Area;
import dev.joulebox.corpus.review.Areas;
import dev.joulebox.policy.Arch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Says, of a CVE that nobody has reviewed, whether each subject can enter the part of the kernel that holds it. */
final class AreaJudge {
    /** @param verdicts by the subjects' keys */
    record Result(List<Rationale.AreaNote> areas, Optional<String> gap, Map<String, Verdict> verdicts) {}

    private final Areas areas;
    private final Judges judges;
    private final Map<String, Rationale.AreaNote> notes = new HashMap<>();

    /** Thousands of CVEs lie in a few hundred sets of areas. */
    private final Map<List<Object>, Map<String, Verdict>> known = new HashMap<>();

    AreaJudge(Areas areas, Judges judges) {
        this.areas = areas;
        this.judges = judges;
    }

    Result judge(CveRecord record, Set<Arch> flawed) {
        // Other sources name a file or two in passing, where the kernel's own record names all that the fix touched.
        Areas.Cover cover = areas.of(record.isOfKernelCna() ? record.files() : List.of());
        List<Rationale.AreaNote> found = cover.areas().stream()
                .map(area -> notes.computeIfAbsent(area.name(), name -> Rationale.AreaNote.of(area)))
                .toList();
        Optional<String> refuted = cover.areas().isEmpty() ? Optional.empty() : strayCall(record, cover);
        Optional<String> gap = refuted.or(() -> gap(cover));
        List<Area> speaking = refuted.isPresent() ? List.of() : cover.areas();
        Map<String, Verdict> verdicts = known.computeIfAbsent(
                List.of(speaking.stream().map(Area::name).toList(), gap.isEmpty(), flawed),
                key -> verdicts(speaking, gap.isEmpty(), flawed));
        return new Result(found, gap, verdicts);
    }

    private static Optional<String> strayCall(CveRecord record, Areas.Cover cover) {
        return record.tracedCalls().stream()
                .filter(call -> cover.areas().stream().noneMatch(area -> area.admits(call)))
                .findFirst()
                .map(call -> "its record has a stack trace through " + call + ", which no entry of its areas admits");
    }

    private static Optional<String> gap(Areas.Cover cover) {
        if (!cover.elsewhere().isEmpty()) {
            return Optional.of(cover.elsewhere().get(0) + " lies in no area");
        }
        return cover.areas().isEmpty()
                ? Optional.of("no record of the kernel's own names its files")
                : Optional.empty();
    }

    private Map<String, Verdict> verdicts(List<Area> speaking, boolean whole, Set<Arch> flawed) {
        return judges.verdicts(judge -> {
            List<Verdict.Route> entries = new ArrayList<>();
            Evidence.Reach nearest = Evidence.Reach.EXCLUDED;
            for (Area area : speaking) {
                for (Area.Entry entry : area.entries()) {
                    Evidence evidence = judge.evaluate(entry.requires(), flawed);
                    entries.add(new Verdict.Route(area.title() + ": " + entry.description(), evidence));
                    nearest = evidence.reach().compareTo(nearest) > 0 ? evidence.reach() : nearest;
                }
            }
            if (!speaking.isEmpty() && nearest.compareTo(Evidence.Reach.ASSUMED) < 0) {
                Optional<Verdict.Route> throughHost = judge.throughHost(flawed);
                throughHost.ifPresent(entries::add);
                nearest = throughHost.map(route -> route.evidence().reach()).orElse(nearest);
            }
            AreaStatus status = switch (nearest) {
                case EXCLUDED -> AreaStatus.CLOSED;
                case OUTSIDE -> AreaStatus.OUTSIDE;
                case ASSUMED, POSSIBLE -> AreaStatus.OPEN;
            };
            return whole || status == AreaStatus.OPEN ? Verdict.inArea(status, entries) : Verdict.unreviewed(false);
        });
    }
}
