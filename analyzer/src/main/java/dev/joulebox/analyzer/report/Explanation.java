package dev.joulebox.analyzer.report;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Rationale;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Verdict;
import dev.joulebox.corpus.CveRecord;
import dev.joulebox.corpus.SourceRecord;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Everything behind one finding: the version reasoning, the review, each policy's answer, and the sources. */
public final class Explanation {
    private static final int MAX_REFERENCES = 12;
    private static final int MAX_NAMES = 12;

    private final Assessment assessment;
    private final Finding finding;
    private final Terminal out;
    private final boolean all;

    /** With {@code all}, it shows every door of each interface. */
    public Explanation(Assessment assessment, Finding finding, Terminal out, boolean all) {
        this.assessment = assessment;
        this.finding = finding;
        this.out = out;
        this.all = all;
    }

    public void write() {
        out.title(Words.headline(finding));
        Preamble.warnings(assessment, out);
        host();
        finding.why().entry().ifPresentOrElse(this::trigger, this::unreviewed);
        finding.why().areas().forEach(this::area);
        statuses();
        evidence();
        sources();
    }

    private void host() {
        out.heading("Host: " + finding.host().status().label());
        out.field("Kernel", Preamble.host(assessment.host()));
        out.field("Data date", Preamble.dataDate(assessment));
        finding.host().fixedIn().ifPresent(release -> out.field("Fixed in", release.toString()));
        finding.record().cvss().ifPresent(cvss -> out.field("CVSS", cvss.score() + " " + cvss.vector()));
        assessment
                .corpus()
                .kev(finding.id())
                .ifPresent(kev -> out.field(
                        "KEV",
                        "known to be exploited"
                                + kev.added().map(day -> "; listed on " + day).orElse("")));
        assessment.corpus().epss(finding.id()).ifPresent(epss -> out.field("EPSS", String.valueOf(epss.probability())));
        finding.host().reasons().forEach(out::item);
    }

    private void trigger(Rationale.Entry trigger) {
        Rationale review = finding.why();
        out.heading("Prerequisite: " + trigger.summary());
        out.field("Why", trigger.reasoning());
        review.note().ifPresent(note -> out.field("Note", note));
        out.field(
                "Routes",
                trigger.everyRoute()
                        ? "The review lists every direct route."
                        : "The review knows one trigger; there may be others.");
        review.attribution()
                .ifPresent(signature -> out.field("Review", Words.signed(signature) + " (" + review.file() + ")"));
        if (finding.why().stale()) {
            out.warning("The review is stale");
            out.text("The record's description or files have changed since it was reviewed. Until it is reviewed"
                    + " again, it counts as knowing one trigger only.");
        }
    }

    private void unreviewed() {
        CveRecord record = finding.record();
        out.heading("Prerequisite: unreviewed");
        out.text("Nobody has recorded an entry point, so no policy counts as excluding it.");
        finding.why().note().ifPresent(note -> out.field("Note", note));
        if (!record.files().isEmpty()) {
            out.field("Files", String.join(", ", record.files()));
        }
        finding.why()
                .areaGap()
                .filter(gap -> finding.isOpen())
                .ifPresent(gap -> out.field("Areas", "None can close it: " + gap + "."));
        record.entryPointWords().lines().forEach(line -> out.field("It says", line));
    }

    private void area(Rationale.AreaNote area) {
        out.heading("Area: " + area.title());
        out.field("Why", area.reasoning());
        out.field("Review", Words.signed(area.attribution()) + " (" + area.file() + ")");
    }

    private void statuses() {
        out.heading("Verdicts");
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Subject", "Role", "Classification", "Direct", "Indirect", "Area", "Policy revision"));
        for (Subject subject : assessment.subjects()) {
            Verdict verdict = finding.verdict(subject);
            rows.add(List.of(
                    subject.name(),
                    subject.role().toString(),
                    verdict.classification().toString(),
                    verdict.direct().toString(),
                    verdict.indirect().toString(),
                    verdict.area().map(Object::toString).orElse("-"),
                    subject.policyRevision().substring(0, "sha256:".length() + 12)));
        }
        out.table(rows);
        out.field("Judged on", Preamble.architectures(assessment));
        Preamble.notes(assessment).forEach(out::item);
    }

    /** Subjects whose evidence reads alike share one tree. */
    private void evidence() {
        Map<List<EvidenceTree.Line>, List<String>> trees = new LinkedHashMap<>();
        for (Subject subject : assessment.subjects()) {
            Verdict verdict = finding.verdict(subject);
            List<EvidenceTree.Line> lines = lines(verdict);
            if (!lines.isEmpty()) {
                trees.computeIfAbsent(lines, same -> new ArrayList<>()).add(subject.name());
            }
        }
        trees.forEach((lines, names) -> {
            out.heading("Evidence for "
                    + String.join(", ", names.subList(0, Math.min(MAX_NAMES, names.size())))
                    + (names.size() > MAX_NAMES ? " and " + (names.size() - MAX_NAMES) + " more" : ""));
            lines.forEach(line -> out.paragraph(line.lead(), line.text()));
        });
    }

    private List<EvidenceTree.Line> lines(Verdict verdict) {
        EvidenceTree tree = new EvidenceTree(all);
        verdict.evidence().ifPresent(evidence -> {
            tree.add(evidence);
            if (!evidence.isExcluded()) {
                evidence.witnesses().forEach(call -> tree.note("Witness    ", call.toString()));
                evidence.unknown().forEach(fact -> tree.note("Unknown    ", fact));
            }
        });
        for (Verdict.Route entry : verdict.areaEntries()) {
            tree.note("Way in     ", entry.description());
            tree.add(entry.evidence());
        }
        for (Verdict.Route route : verdict.routes()) {
            tree.note("Indirect   ", route.description());
            tree.add(route.evidence());
        }
        verdict.exclusion().ifPresent(claim -> tree.note("Indirect   ", "excluded for this policy: " + claim));
        return tree.lines();
    }

    private void sources() {
        out.heading("Sources");
        List<Rationale.Citation> cited = Stream.concat(
                        finding.why().sources().stream(),
                        finding.why().areas().stream().flatMap(area -> area.sources().stream()))
                .toList();
        for (Rationale.Citation source : cited) {
            out.line("  - " + (source.title().equals(source.url()) ? "" : source.title() + ": ") + source.url());
        }
        for (SourceRecord record : finding.record().sources()) {
            String location = record.source().location();
            out.line("  - Record: " + record.source().label() + (location.isEmpty() ? "" : ", " + location));
        }
        List<String> references = finding.record().references();
        references.stream().limit(all ? references.size() : MAX_REFERENCES).forEach(url -> out.line("  - " + url));
        if (!all && references.size() > MAX_REFERENCES) {
            out.text("... and " + (references.size() - MAX_REFERENCES) + " more; --all lists them.");
        }
    }
}
