package dev.joulebox.analyzer.export;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.report.Preamble;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.analyzer.report.Words;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.RecordSource;
import dev.joulebox.corpus.SourceRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The statements of a VEX document, in either format. */
public final class VexDocument {
    /** One claim about one CVE, for the products that share it. */
    record Statement(Finding finding, VexClaim claim, List<VexTarget> products) {}

    final Vex vex;
    final Instant time;
    final List<VexTarget> products;

    /** In order of CVE, and then the weakest first: {@code vexctl filter} obeys the first, whatever its product. */
    final List<Statement> statements = new ArrayList<>();

    private final List<Assessment> hosts;

    /** From a report for each host. */
    public VexDocument(List<Report> reports, Vex vex) throws CorpusException {
        this.vex = vex;
        this.time = reports.get(0).time();
        this.hosts = reports.stream().map(Report::assessment).toList();
        this.products = VexTarget.all(hosts, vex);
        Map<CveId, Map<Integer, Finding>> findings = new TreeMap<>();
        for (int host = 0; host < hosts.size(); host++) {
            for (Finding finding : hosts.get(host).findings()) {
                findings.computeIfAbsent(finding.id(), any -> new HashMap<>()).put(host, finding);
            }
        }
        findings.values().forEach(byHost -> statements.addAll(statements(byHost)));
        if (vex.forCustomer() && statements.isEmpty()) {
            throw new CorpusException(
                    "--vex-customer",
                    "",
                    "no CVE is settled for this kernel, so there is nothing to state. `joulebox-assess` without --format"
                            + " says what is unknown");
        }
    }

    private List<Statement> statements(Map<Integer, Finding> byHost) {
        Map<VexClaim, List<VexTarget>> claims = new LinkedHashMap<>();
        for (VexTarget product : products) {
            VexClaim weakest = product.instances().stream()
                    .map(instance -> claim(instance, byHost))
                    .min(Comparator.comparing(VexClaim::status))
                    .orElseThrow();
            claims.computeIfAbsent(weakest, any -> new ArrayList<>()).add(product);
        }
        Finding finding = byHost.values().iterator().next();
        List<Statement> all = claims.entrySet().stream()
                .map(claim -> new Statement(finding, claim.getKey(), claim.getValue()))
                .sorted(Comparator.comparing(statement -> statement.claim().status()))
                .toList();
        if (!vex.forCustomer()) {
            return all;
        }
        if (isUnpublished(finding)) {
            return List.of();
        }
        // A clearance that stood first, once an unsettled statement is dropped, would be read as the kernel's.
        return isSettled(all.get(0))
                ? all.stream().filter(VexDocument::isSettled).toList()
                : List.of();
    }

    /** Only the user's own review knows of it, so it may be under embargo. */
    private static boolean isUnpublished(Finding finding) {
        return finding.record().sources().stream()
                .map(SourceRecord::source)
                .allMatch(source -> source.kind() == RecordSource.Kind.BUNDLED
                        && !source.location().isEmpty());
    }

    private static boolean isSettled(Statement statement) {
        return statement.claim().status() != VexClaim.Status.UNDER_INVESTIGATION;
    }

    private VexClaim claim(VexTarget.Instance instance, Map<Integer, Finding> byHost) {
        Finding finding = byHost.get(instance.host());
        if (finding == null) {
            return VexClaim.NO_RECORD;
        }
        Host host = hosts.get(instance.host()).host();
        return instance.subject()
                .map(subject -> VexClaim.ofSubject(vex, host, finding, subject))
                .orElseGet(() -> VexClaim.ofKernel(vex, host, finding));
    }

    /** The document's name: it changes when a claim, a product or the time does. */
    String id() {
        StringBuilder content = new StringBuilder(vex.author() + time + basis());
        for (Statement statement : statements) {
            content.append(statement.finding().id()).append(statement.claim());
            statement
                    .products()
                    .forEach(product -> content.append(product.purl().hashCode()));
        }
        products.forEach(product -> content.append(product.purl()).append(product.kernels()));
        return "urn:uuid:" + Identifiers.of(content.toString());
    }

    /** Whether the data is incomplete, and what was assessed. */
    String basis() {
        return hosts.stream().map(this::basis).distinct().collect(Collectors.joining(" "));
    }

    private String basis(Assessment assessment) {
        if (vex.forCustomer()) {
            return "Data date " + Words.dataDay(assessment).orElse("unknown")
                    + ". Nothing is claimed of a CVE that has no statement.";
        }
        List<String> incomplete = assessment.incomplete();
        return (incomplete.isEmpty() ? "" : "The data is incomplete. " + String.join(" ", incomplete) + " ")
                + Preamble.host(assessment.host()) + "; judged on " + Preamble.architectures(assessment)
                + "; data date " + Preamble.dataDate(assessment) + ".";
    }
}
