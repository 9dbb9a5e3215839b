package dev.joulebox.analyzer.report;

import static dev.joulebox.analyzer.report.Terminal.count;
import static dev.joulebox.analyzer.report.Terminal.number;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Classification;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Role;
import dev.joulebox.analyzer.Scope;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.corpus.HostStatus;
import dev.joulebox.policy.Bundle;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The terminal report: a summary, what needs attention, and the matrix. It is short unless asked for all. */
public final class TableReport {
    private static final int MAX_SUBJECT_ROWS = 12;
    private static final int MAX_NAMED_SYSCALLS = 3;
    private static final int MAX_MATRIX_ROWS = 20;

    private final Assessment assessment;
    private final Layout out;
    private final boolean all;

    public TableReport(Assessment assessment, Layout out, boolean all) {
        this.assessment = assessment;
        this.out = out;
        this.all = all;
    }

    public void write() {
        out.title("Joulebox assessment of " + Preamble.host(assessment.host()));
        Preamble.warnings(assessment, out);
        summary();
        subjects();
        new AttentionTable(assessment, out, all).write();
        matrix();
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
        List<String> hosts = new ArrayList<>();
        for (HostStatus status :
                List.of(HostStatus.AFFECTED, HostStatus.UNKNOWN, HostStatus.PATCHED, HostStatus.NOT_AFFECTED)) {
            hosts.add(number(assessment.count(status)) + " " + status.label());
        }
        out.field("Host", String.join(", ", hosts));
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
        rows.add(List.of("Subject", "Role", "Reachable", "Unreviewed", "Indirect", "Blocked", "Policy allows"));
        List<Subject> subjects = assessment.subjects();
        for (Subject subject :
                all ? subjects : subjects.stream().limit(MAX_SUBJECT_ROWS).toList()) {
            Map<Classification, Integer> counts = Assessment.tally(open, subject);
            List<String> row =
                    new ArrayList<>(List.of(subject.name(), subject.role().toString()));
            for (Classification column : List.of(
                    Classification.DIRECT_REACHABLE,
                    Classification.UNREVIEWED,
                    Classification.INDIRECT_UNVERIFIED,
                    Classification.DIRECT_BLOCKED)) {
                row.add(number(counts.getOrDefault(column, 0)));
            }
            Collection<String> syscalls = assessment.policy(subject).syscalls();
            row.add(
                    syscalls.isEmpty() || syscalls.size() > MAX_NAMED_SYSCALLS
                            ? count(syscalls.size(), "syscall")
                            : String.join(", ", syscalls));
            rows.add(row);
        }
        out.table(rows);
        if (rows.size() - 1 < subjects.size()) {
            out.text("... and " + number(subjects.size() - rows.size() + 1) + " more; --all lists them.");
        }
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
        out.item("Blocked: the policy excludes the reviewed entry point. Reachable: it does not, which is no claim of"
                + " exploitability. Indirect: the trigger is outside the guest, or other routes may exist.");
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
