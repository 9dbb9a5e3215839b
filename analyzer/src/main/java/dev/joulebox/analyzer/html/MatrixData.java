package dev.joulebox.analyzer.html;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Evidence;
import dev.joulebox.analyzer.Exposure;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Rationale;
import dev.joulebox.analyzer.Role;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Verdict;
import dev.joulebox.analyzer.advice.Suggestion;
import dev.joulebox.analyzer.gate.Remedy;
import dev.joulebox.analyzer.report.Attention;
import dev.joulebox.analyzer.report.Words;
import dev.joulebox.analyzer.triage.Outlook;
import dev.joulebox.analyzer.triage.TriageQueue;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.signal.Cvss;
import dev.joulebox.corpus.signal.Epss;
import dev.joulebox.plumbing.Inert;
import dev.joulebox.plumbing.Text;
import java.io.IOException;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every finding, as the JSON that the report's script lays out. Most of a feed reads alike, so what repeats is stored
 * once and named by its index.
 */
final class MatrixData {
    private static final String HERE = "here";
    private static final String ELSEWHERE = "elsewhere";
    private static final String NONE = "none";

    private record Document(
            List<String> subjects,
            List<Integer> untrusted,
            List<String> standings,
            Map<String, String> fixPlaces,
            List<List<Integer>> changes,
            Set<String> sentences,
            Set<EvidenceLine> lines,
            Set<Cell> cells,
            List<Row> rows,
            List<Queued> triage) {}

    private record Queued(String id, String state, String reach, String subsystem, int entry) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record Cell(
            String classification,
            String direct,
            String indirect,
            String area,
            String exposure,
            boolean exposed,
            @Nullable String concern,
            String outlook,
            int why,
            List<Integer> remedy,
            List<Integer> lines) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record Row(
            String id,
            String title,
            String host,
            @Nullable String fixedIn,
            @Nullable String fix,
            @Nullable String unfixed,
            @Nullable Double cvss,
            @Nullable Double epss,
            @Nullable Boolean kev,
            int step,
            @Nullable String concern,
            List<Integer> reasons,
            @Nullable ReviewFacts review,
            @Nullable List<Integer> areas,
            @Nullable List<Integer> areaNames,
            @Nullable List<Integer> files,
            List<Integer> cells) {}

    private record ReviewFacts(
            String name,
            String subsystem,
            String prerequisite,
            String reasoning,
            String note,
            boolean everyRoute,
            boolean stale,
            String by,
            List<Rationale.Citation> sources) {}

    private final Assessment assessment;
    private final Overview overview;
    private final Map<String, Integer> sentences = new LinkedHashMap<>();
    private final Map<EvidenceLine, Integer> lines = new LinkedHashMap<>();
    private final Map<Cell, Integer> cells = new LinkedHashMap<>();

    /** The CVEs of one area share a verdict. There is a table for each role, on which the outlook depends. */
    private final Map<Role, IdentityHashMap<Verdict, Integer>> known = new EnumMap<>(Role.class);

    private final IdentityHashMap<Evidence, List<EvidenceLine>> pieces = new IdentityHashMap<>();

    private MatrixData(Assessment assessment, Overview overview) {
        this.assessment = assessment;
        this.overview = overview;
    }

    /** Where an open CVE's fix is, and how the page says so. */
    static Map<String, String> fixPlaces() {
        Map<String, String> places = new LinkedHashMap<>();
        places.put(HERE, "on this branch");
        places.put(ELSEWHERE, "on another branch");
        places.put(NONE, "no fix known");
        return places;
    }

    /** It has no {@code <}, so that no text can end the element that holds it. */
    static String json(Assessment assessment, Overview overview, List<Suggestion> advice)
            throws JsonProcessingException {
        MatrixData data = new MatrixData(assessment, overview);
        List<Row> rows = assessment.findings().stream().map(data::row).toList();
        Document document = new Document(
                assessment.subjects().stream().map(Subject::name).toList(),
                assessment.untrusted().stream()
                        .map(assessment.subjects()::indexOf)
                        .toList(),
                Stream.of(Exposure.values()).map(Exposure::toString).toList(),
                fixPlaces(),
                advice.stream().map(data::closedRows).toList(),
                data.sentences.keySet(),
                data.lines.keySet(),
                data.cells.keySet(),
                rows,
                TriageQueue.of(assessment).entries().stream().map(data::queued).toList());
        JsonMapper mapper = JsonMapper.builder()
                .addModule(new SimpleModule().addSerializer(String.class, new Printable()))
                .build();
        return Inert.JSON.apply(mapper.writeValueAsString(document)).replace("<", "\\u003c");
    }

    /** The script shows each string as it is. */
    private static final class Printable extends JsonSerializer<String> {
        @Override
        public void serialize(String text, JsonGenerator json, SerializerProvider provider) throws IOException {
            json.writeString(Text.printable(text));
        }
    }

    private List<Integer> closedRows(Suggestion change) {
        Set<CveId> closed = Set.copyOf(change.closes());
        List<Finding> findings = assessment.findings();
        return IntStream.range(0, findings.size())
                .filter(row -> closed.contains(findings.get(row).id()))
                .boxed()
                .toList();
    }

    private Queued queued(TriageQueue.Entry entry) {
        return new Queued(
                entry.finding().id().toString(),
                entry.state(),
                entry.reach(),
                entry.subsystems(),
                index(sentences, entry.anyEntry()));
    }

    private Row row(Finding finding) {
        return new Row(
                finding.id().toString(),
                finding.title(),
                finding.host().status().label(),
                finding.host().fixedIn().map(Object::toString).orElse(null),
                finding.isOpen() ? fixPlace(finding) : null,
                finding.host().unfixed().orElse(null),
                finding.record().cvss().map(Cvss::score).orElse(null),
                assessment.corpus().epss(finding.id()).map(Epss::probability).orElse(null),
                assessment.corpus().kev(finding.id()).map(entry -> true).orElse(null),
                overview.depth(finding),
                overview.concern(finding).map(Attention.Concern::words).orElse(null),
                indexes(sentences, finding.host().reasons()),
                finding.why().isEmpty() ? null : review(finding.why()),
                some(finding.why().areas().stream()
                        .map(Rationale.AreaNote::title)
                        .toList()),
                some(finding.why().areas().stream()
                        .map(Rationale.AreaNote::name)
                        .toList()),
                some(finding.affectsVersion() ? finding.files() : List.of()),
                assessment.subjects().stream()
                        .map(subject -> cellOf(finding, subject))
                        .toList());
    }

    private String fixPlace(Finding finding) {
        return finding.host()
                .fixedIn()
                .map(fix -> fix.updates(assessment.host().kernel()) ? HERE : ELSEWHERE)
                .orElse(NONE);
    }

    private @Nullable List<Integer> some(List<String> words) {
        return words.isEmpty() ? null : indexes(sentences, words);
    }

    private static ReviewFacts review(Rationale review) {
        return new ReviewFacts(
                review.name().orElse(""),
                review.subsystem().orElse(""),
                review.entry().map(Rationale.Entry::summary).orElse(""),
                review.entry().map(Rationale.Entry::reasoning).orElse(""),
                review.note().orElse(""),
                review.entry().filter(Rationale.Entry::everyRoute).isPresent(),
                review.stale(),
                review.attribution().map(Words::signed).orElse(""),
                review.sources());
    }

    /** A reviewed CVE's remedy is the subject's own, and any other cell follows from the verdict alone. */
    private int cellOf(Finding finding, Subject subject) {
        return finding.isReviewed() || finding.why().stale()
                ? index(cells, cell(finding, subject))
                : known.computeIfAbsent(subject.role(), role -> new IdentityHashMap<>())
                        .computeIfAbsent(finding.verdict(subject), same -> index(cells, cell(finding, subject)));
    }

    private Cell cell(Finding finding, Subject subject) {
        Verdict verdict = finding.verdict(subject);
        boolean actionable = finding.isOpen() && finding.isReviewed();
        return new Cell(
                verdict.classification().toString(),
                verdict.direct().toString(),
                verdict.indirect().toString(),
                verdict.area().map(Object::toString).orElse(""),
                verdict.exposure().map(Object::toString).orElse(""),
                verdict.isExposed(),
                Attention.of(finding, List.of(subject))
                        .map(own -> own.concern().words())
                        .orElse(null),
                Outlook.of(verdict, subject).toString(),
                index(sentences, Words.evidence(verdict)),
                indexes(sentences, actionable ? Remedy.of(assessment.host(), finding, subject) : List.of()),
                indexes(lines, EvidenceLine.of(verdict, pieces)));
    }

    private static <T> List<Integer> indexes(Map<T, Integer> table, List<T> values) {
        return values.stream().map(value -> index(table, value)).toList();
    }

    private static <T> int index(Map<T, Integer> table, T value) {
        return table.computeIfAbsent(value, unseen -> table.size());
    }
}
