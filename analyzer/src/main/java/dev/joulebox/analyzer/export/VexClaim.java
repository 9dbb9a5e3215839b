package dev.joulebox.analyzer.export;

import dev.joulebox.analyzer.Classification;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Indirect;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Verdict;
import dev.joulebox.analyzer.gate.Remedy;
import dev.joulebox.analyzer.report.Words;
import dev.joulebox.corpus.HostStatus;

/**
 * What both VEX formats say of one CVE and one product. Scanners hide whatever a VEX document clears, so it clears
 * little.
 *
 * @param action empty unless it is affected
 */
record VexClaim(Status status, String notes, String action) {
    static final VexClaim NO_RECORD =
            new VexClaim(Status.UNDER_INVESTIGATION, "It was not assessed on every host.", "");

    /** Where hosts or subjects share a product, the first of their statuses is the one that holds for it. */
    enum Status {
        AFFECTED,
        UNDER_INVESTIGATION,
        MITIGATED,
        CODE_NOT_PRESENT,
        FIXED;

        boolean clears() {
            return this != AFFECTED && this != UNDER_INVESTIGATION;
        }
    }

    /** It must hold for every process of every machine that runs this build, so it reads no verdict. */
    static VexClaim ofKernel(Vex vex, Host host, Finding finding) {
        HostStatus status = finding.host().status();
        if (isOnlyClearHere(finding)) {
            return new VexClaim(
                    Status.UNDER_INVESTIGATION,
                    reasons(finding) + " That is so for what was assessed, and does not clear the kernel's package.",
                    "");
        } else if (status.isCleared()) {
            return cleared(vex, finding);
        } else if (status == HostStatus.AFFECTED) {
            return new VexClaim(
                    Status.AFFECTED,
                    vex.forCustomer() ? "This kernel has the flaw." : reasons(finding),
                    Remedy.kernel(finding, host));
        }
        return new VexClaim(Status.UNDER_INVESTIGATION, reasons(finding), "");
    }

    /** Of an open CVE, only a complete exclusion clears it. An area's word never does. */
    static VexClaim ofSubject(Vex vex, Host host, Finding finding, Subject subject) {
        HostStatus status = finding.host().status();
        if (status.isCleared()) {
            return cleared(vex, finding);
        }
        Verdict verdict = finding.verdict(subject);
        String notes = "Host " + status.label() + "; " + verdict.classification() + ". " + Words.evidence(verdict);
        if (verdict.classification() == Classification.DIRECT_REACHABLE && status == HostStatus.AFFECTED) {
            return vex.forCustomer()
                    ? ofKernel(vex, host, finding)
                    : new VexClaim(
                            Status.AFFECTED,
                            notes + " This is no claim that it can be exploited.",
                            String.join(" ", Remedy.of(host, finding, subject)));
        }
        boolean excluded = verdict.indirect() == Indirect.EXCLUDED;
        if (verdict.classification() != Classification.DIRECT_BLOCKED || !(excluded || vex.blockedIsMitigated())) {
            return new VexClaim(Status.UNDER_INVESTIGATION, notes, "");
        }
        return new VexClaim(
                Status.MITIGATED,
                vex.forCustomer()
                        ? "As deployed, this product cannot use the kernel interface that the flaw needs. Indirect paths "
                                + (excluded ? "are excluded too." : "were not ruled out.")
                        : notes,
                "");
    }

    /** By a machine's settings, or by the architecture of the subjects' policies. */
    private static boolean isOnlyClearHere(Finding finding) {
        return !finding.isOpen() && finding.affectsVersion() && !finding.absentFromBuild();
    }

    private static VexClaim cleared(Vex vex, Finding finding) {
        boolean patched = finding.host().status() == HostStatus.PATCHED;
        String notes;
        if (!vex.forCustomer()) {
            notes = reasons(finding);
        } else if (patched) {
            notes = finding.host()
                    .fixedIn()
                    .map(fix -> "Fixed in " + fix.label() + ".")
                    .orElse("This kernel has the fix.");
        } else if (isOnlyClearHere(finding)) {
            notes = "As deployed, this product runs on a kernel that does not hold the flawed code.";
        } else {
            notes = "This " + (finding.affectsVersion() ? "build" : "version")
                    + " of the kernel does not hold the flawed code.";
        }
        return new VexClaim(patched ? Status.FIXED : Status.CODE_NOT_PRESENT, notes, "");
    }

    private static String reasons(Finding finding) {
        return String.join(" ", finding.host().reasons());
    }
}
