package dev.joulebox.analyzer.report;

import static dev.joulebox.analyzer.report.Terminal.count;
import static dev.joulebox.analyzer.report.Terminal.number;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Exposure;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Funnel;
import dev.joulebox.analyzer.Role;
import dev.joulebox.analyzer.Scope;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.advice.Advisor;
import dev.joulebox.corpus.HostStatus;
import dev.joulebox.policy.Bundle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The terminal report: the funnel, what needs attention, and the matrix. It is short unless asked for all. */
public final class TableReport {
    private static final int MAX_SUBJECT_ROWS = 12;
    private static final int MAX_NAMED_SYSCALLS = 3;
    private static final int MAX_MATRIX_ROWS = 20;

    private final Assessment assessment;
    private final Funnel funnel;
    private final Layout out;
    private final boolean all;

    public TableReport(Assessment assessment, Layout out, boolean all) {
        this.assessment = assessment;
        this.funnel = new Funnel(assessment);
        this.out = out;
        this.all = all;
    }

    public void write() {
        out.title("Joulebox assessment of " + Preamble.named(assessment.host()));
        Preamble.warnings(assessment, out);
        summary();
        subjects();
        AdviceReport.brief(assessment, Advisor.best(assessment), out);
        new AttentionTable(assessment, out, all).write();
        assessment.scope().only().ifPresentOrElse(listed -> ListTable.write(assessment, listed, out), this::matrix);
        limits();
    }

    private void summary() {
        out.heading("Summary");
        out.field(
                "Data date",
                Preamble.dataDate(assessment) + (assessment.incomplete().isEmpty() ? "; complete" : "; incomplete"));
        int rejected = assessment.corpus().rejected().size();
        int problems = assessment.corpus().problems().size();
        out.field(
                "Records",
                number(assessment.findings().size()) + " considered" + fromTheKernelFeed() + ", "
                        + number(assessment.reviewed())
                        + " of them with a reviewed entry point"
                        + (rejected == 0 ? "" : "; " + number(rejected) + " rejected and left out")
                        + (problems == 0 ? "" : "; " + number(problems) + " could not be read"));
        long unknown = assessment.count(HostStatus.UNKNOWN);
        long patched = assessment.count(HostStatus.PATCHED);
        out.field(
                "Version",
                number(funnel.affecting()) + " affect it or may; " + number(patched) + " are patched, and it never had "
                        + number(funnel.records() - funnel.affecting() - patched));
        out.field(
                "Built",
                number(funnel.built()) + " of those are in this kernel or may be"
                        + (unknown == 0 ? "" : " (" + number(unknown) + " of unknown host status)")
                        + (assessment.host().config().isPresent()
                                ? ""
                                : "; --config leaves out what it does not build"));
        out.field("Judged on", Preamble.architectures(assessment));
    }

    /** The bundled reviews add older CVEs, so the total is more than a reader counts in the feed. */
    private String fromTheKernelFeed() {
        long count = assessment.findings().stream()
                .filter(finding -> finding.record().isOfKernelCna())
                .count();
        return count == 0 || count == assessment.findings().size()
                ? ""
                : " (" + number(count) + " from the kernel's feed)";
    }

    private void subjects() {
        List<Finding> open = assessment.open();
        out.heading(
                open.isEmpty()
                        ? "None of these CVEs is open on this kernel"
                        : "Of the " + count(open.size(), "CVE") + " open on this kernel");
        List<List<String>> rows = new ArrayList<>();
        List<String> header = new ArrayList<>(List.of("Subject", "Role", "Exposed"));
        for (Exposure exposure : Exposure.values()) {
            header.add(exposure.toString().substring(0, 1).toUpperCase(Locale.ROOT)
                    + exposure.toString().substring(1));
        }
        rows.add(header);
        List<Subject> subjects = assessment.subjects();
        for (Subject subject :
                all ? subjects : subjects.stream().limit(MAX_SUBJECT_ROWS).toList()) {
            List<String> row = new ArrayList<>(
                    List.of(subject.name(), subject.role().toString(), number(funnel.exposed(subject))));

            funnel.of(subject).values().forEach(count -> row.add(number(count)));
            rows.add(row);
        }
        out.table(rows);
        if (rows.size() - 1 < subjects.size()) {
            out.text("... and " + number(subjects.size() - rows.size() + 1) + " more; --all lists them.");
        }
        out.text("Policies allow: "
                + subjects.stream().limit(rows.size() - 1).map(this::allowed).collect(Collectors.joining("; ")) + ".");
    }

    private String allowed(Subject subject) {
        List<String> calls = assessment.policy(subject).syscalls();
        return subject.name() + " "
                + (calls.isEmpty() || calls.size() > MAX_NAMED_SYSCALLS
                        ? count(calls.size(), "syscall")
                        : String.join(", ", calls));
    }

    private void matrix() {
        List<Finding> findings = assessment.findings();
        boolean whole = all || findings.size() <= MAX_MATRIX_ROWS;
        List<Finding> rows = whole
                ? findings
                : findings.stream().filter(finding -> finding.why().featured()).toList();
        if (!rows.isEmpty()) {
            new MatrixTable(assessment, out).write(whole ? "Direct entry" : "Featured cases: direct entry", rows);
        }
    }

    private void limits() {
        out.heading("Reading this");
        out.item("Exposed: reachable, open route or unreviewed; no claim of exploitability. Closed area: unreviewed, in"
                + " code out of reach. No entry: the trigger is outside. Trigger blocked: others may exist.");
        Preamble.notes(assessment).forEach(out::item);
        if (assessment.subjects().stream().anyMatch(TableReport::installsItsOwnFilter)) {
            out.item("A guest's statuses are for its final filter, and so trust the compiler to emit the start-up that"
                    + " installs it. The launch filter is what holds if it does not.");
        }
        if (!assessment.scope().unconfined().isEmpty()) {
            List<String> names = assessment.scope().unconfined().stream()
                    .map(Scope.Unconfined::name)
                    .toList();
            out.item("Unconfined, and so not assessed: " + String.join(", ", names) + ".");
        }
        long unconfirmed = assessment.unconfirmed();
        if (unconfirmed > 0) {
            out.item("Model-labelled and confirmed by no person: " + count(unconfirmed, "review") + ".");
        }
        out.item("For the evidence, run `joulebox-assess explain CVE-ID` with the same options."
                + (all ? "" : " For every row, add --all."));
    }

    private static boolean installsItsOwnFilter(Subject subject) {
        List<Bundle.Stage> stages = subject.bundle().stages();
        return subject.role() == Role.GUEST
                && stages.size() > 1
                && stages.get(0).name().equals(Bundle.Stage.LAUNCH);
    }
}
