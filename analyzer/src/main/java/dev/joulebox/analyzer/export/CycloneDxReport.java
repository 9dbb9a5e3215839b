package dev.joulebox.analyzer.export;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Version;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.analyzer.report.Words;
import java.io.IOException;
import java.io.Writer;
import java.util.Date;
import java.util.List;
import org.cyclonedx.exception.GeneratorException;
import org.cyclonedx.generators.BomGeneratorFactory;
import org.cyclonedx.model.Bom;
import org.cyclonedx.model.Component;
import org.cyclonedx.model.Dependency;
import org.cyclonedx.model.Metadata;
import org.cyclonedx.model.OrganizationalContact;
import org.cyclonedx.model.Property;
import org.cyclonedx.model.metadata.ToolInformation;
import org.cyclonedx.model.vulnerability.Vulnerability;
import org.cyclonedx.model.vulnerability.Vulnerability.Analysis;

/** {@code --format cyclonedx}: a CycloneDX 1.6 VEX. Each subject is a component that depends on the kernel. */
public final class CycloneDxReport {
    private CycloneDxReport() {}

    public static void write(Report report, Vex vex, Writer out) throws IOException {
        Assessment assessment = report.assessment();
        List<Vex.Statement> statements = vex.statements(report);
        Bom bom = new Bom();
        bom.setSerialNumber(vex.identify(report, statements));
        bom.setMetadata(metadata(report, vex));
        String kernel = Identifiers.kernelPurl(assessment);
        bom.addComponent(identified(
                component(
                        Component.Type.OPERATING_SYSTEM,
                        "linux",
                        assessment.host().kernel().toString()),
                kernel));
        for (Subject subject : assessment.subjectsByName()) {
            String purl = Identifiers.purl(subject);
            bom.addComponent(
                    identified(component(Component.Type.APPLICATION, subject.name(), subject.policyRevision()), purl));
            Dependency dependency = new Dependency(purl);
            dependency.addDependency(new Dependency(kernel));
            bom.addDependency(dependency);
        }
        bom.setVulnerabilities(
                statements.stream().map(CycloneDxReport::vulnerability).toList());
        try {
            out.write(BomGeneratorFactory.createJson(org.cyclonedx.Version.VERSION_16, bom)
                    .toJsonString());
            out.write('\n');
        } catch (GeneratorException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static Metadata metadata(Report report, Vex vex) {
        Metadata metadata = new Metadata();
        metadata.setTimestamp(Date.from(report.time()));
        OrganizationalContact author = new OrganizationalContact();
        author.setName(vex.author());
        metadata.addAuthor(author);
        ToolInformation tools = new ToolInformation();
        tools.setComponents(List.of(component(Component.Type.APPLICATION, "joulebox-assess", Version.current())));
        metadata.setToolChoice(tools);
        metadata.addProperty(new Property("joulebox:basis", Vex.basis(report)));
        return metadata;
    }

    private static Component component(Component.Type type, String name, String version) {
        Component component = new Component();
        component.setType(type);
        component.setName(name);
        component.setVersion(version);
        return component;
    }

    private static Component identified(Component component, String purl) {
        component.setBomRef(purl);
        component.setPurl(purl);
        return component;
    }

    private static Vulnerability vulnerability(Vex.Statement statement) {
        Finding finding = statement.finding();
        Vulnerability vulnerability = new Vulnerability();
        vulnerability.setId(finding.id().toString());
        Vulnerability.Source source = new Vulnerability.Source();
        source.setName("CVE Program");
        source.setUrl(Words.link(finding));
        vulnerability.setSource(source);
        vulnerability.setDescription(finding.title());
        vulnerability.setRecommendation(statement.action());
        vulnerability.setAnalysis(analysis(statement));
        vulnerability.setAffects(
                statement.subjects().stream().map(CycloneDxReport::affect).toList());
        return vulnerability;
    }

    private static Analysis analysis(Vex.Statement statement) {
        Analysis analysis = new Analysis();
        analysis.setState(
                switch (statement.status()) {
                    case FIXED -> Analysis.State.RESOLVED;
                    case CODE_NOT_PRESENT, MITIGATED -> Analysis.State.NOT_AFFECTED;
                    case AFFECTED -> Analysis.State.EXPLOITABLE; // The format defines it as "may be".
                    case UNDER_INVESTIGATION -> Analysis.State.IN_TRIAGE;
                });
        if (statement.status() == Vex.Status.CODE_NOT_PRESENT) {
            analysis.setJustification(Analysis.Justification.CODE_NOT_PRESENT);
        } else if (statement.status() == Vex.Status.MITIGATED) {
            analysis.setJustification(Analysis.Justification.PROTECTED_BY_MITIGATING_CONTROL);
        }
        analysis.setDetail(statement.notes());
        return analysis;
    }

    private static Vulnerability.Affect affect(Subject subject) {
        Vulnerability.Affect affect = new Vulnerability.Affect();
        affect.setRef(Identifiers.purl(subject));
        return affect;
    }
}
