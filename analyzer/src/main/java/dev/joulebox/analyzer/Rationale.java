package dev.joulebox.analyzer;

import dev.joulebox.corpus.prerequisite.Term;
import dev.joulebox.corpus.review.Area;
import dev.joulebox.corpus.review.Review;
import dev.joulebox.plumbing.Lazy;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Why a finding is as it is, and who says so. Outputs read this, and never the reviews that it is made from. The
 * host's reasons are in its verdict, and each policy's answer is in its {@link Verdict}.
 *
 * @param name the name that the flaw is known by
 * @param title empty where the record's own stands
 * @param entry absent while nobody has established how the flaw is reached
 * @param stale the record's substance has changed since this was written
 * @param revision changes when the text in {@code file} does; empty for {@link #NONE}
 * @param areas those that hold the files of a CVE that wants a review
 * @param areaGap why they do not speak for all of it, as a clause
 */
public record Rationale(
        Optional<String> name,
        String title,
        Optional<String> subsystem,
        boolean featured,
        Optional<String> note,
        Optional<Entry> entry,
        Optional<Attribution> attribution,
        List<Citation> sources,
        boolean stale,
        String file,
        String revision,
        List<AreaNote> areas,
        Optional<String> areaGap) {

    /** Of a CVE that nobody has written about. */
    public static final Rationale NONE = new Rationale(
            Optional.empty(),
            "",
            Optional.empty(),
            false,
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            List.of(),
            false,
            "",
            "",
            List.of(),
            Optional.empty());

    /**
     * How the flaw is reached. Two that are equal say the same of it.
     *
     * @param everyRoute false when one trigger of possibly several is known
     */
    public record Entry(
            String summary,
            String reasoning,
            boolean everyRoute,
            Lazy<Term> requires,
            List<Map.Entry<String, Lazy<Term>>> otherRoutes) {}

    /**
     * Who vouches for it.
     *
     * @param confirmed a person made or confirmed it
     * @param pinned it names the text of the record that it read, and so can go stale
     */
    public record Attribution(
            String by, LocalDate date, Optional<String> confirmedBy, boolean confirmed, boolean pinned) {
        public boolean isByModel() {
            return by.equalsIgnoreCase(Review.MODEL_LABELLED);
        }

        private Attribution as(String person) {
            return new Attribution(
                    hide(by, person), date, confirmedBy.map(who -> hide(who, person)), confirmed, pinned);
        }

        private static String hide(String who, String person) {
            return who.equalsIgnoreCase(Review.MODEL_LABELLED) ? Review.MODEL_LABELLED : person;
        }
    }

    public record Citation(String title, String url) {}

    /**
     * A part of the kernel whose every way in is recorded.
     *
     * @param terms what each way needs, as it was written
     */
    public record AreaNote(
            String name,
            String title,
            String reasoning,
            List<Object> terms,
            Attribution attribution,
            List<Citation> sources,
            String file) {
        static AreaNote of(Area area) {
            return new AreaNote(
                    area.name(),
                    area.title(),
                    area.reasoning(),
                    area.entries().stream().map(Area.Entry::written).toList(),
                    Rationale.attribution(area.signature()),
                    citations(area.sources()),
                    area.file());
        }
    }

    public static Rationale of(Review review, boolean stale) {
        return new Rationale(
                review.name(),
                review.title(),
                review.subsystem(),
                review.featured(),
                review.note(),
                review.trigger()
                        .map(trigger -> new Entry(
                                trigger.summary(),
                                trigger.reasoning(),
                                trigger.everyRoute(),
                                trigger.term(),
                                trigger.otherRoutes().stream()
                                        .map(route -> Map.entry(route.description(), route.term()))
                                        .toList())),
                review.signature().map(Rationale::attribution),
                citations(review.sources()),
                stale,
                review.file(),
                review.revision(),
                List.of(),
                Optional.empty());
    }

    private static Attribution attribution(Review.Signature signed) {
        return new Attribution(
                signed.by(),
                signed.date(),
                signed.confirmedBy(),
                signed.isConfirmed(),
                signed.recordDigest().isPresent());
    }

    private static List<Citation> citations(List<Review.Source> sources) {
        return sources.stream()
                .map(source -> new Citation(source.title(), source.url()))
                .toList();
    }

    Rationale inAreas(List<AreaNote> holding, Optional<String> gap) {
        return new Rationale(
                name,
                title,
                subsystem,
                featured,
                note,
                entry,
                attribution,
                sources,
                stale,
                file,
                revision,
                holding,
                gap);
    }

    /** Whether every file lies in an area, and nothing in the record tells against those. */
    public boolean areasSpeak() {
        return !areas.isEmpty() && areaGap.isEmpty();
    }

    public boolean isEmpty() {
        return revision.isEmpty();
    }

    /** Whether verdicts rest on an entry point that no person has confirmed. */
    public boolean isUnconfirmed() {
        return entry.isPresent() && attribution.filter(Attribution::confirmed).isEmpty();
    }

    /** For publishing: each person appears as {@code person}, and no path is left. */
    public Rationale anonymous(String person) {
        return new Rationale(
                name,
                title,
                subsystem,
                featured,
                note,
                entry,
                attribution.map(signed -> signed.as(person)),
                sources,
                stale,
                "",
                revision,
                List.of(),
                Optional.empty());
    }
}
