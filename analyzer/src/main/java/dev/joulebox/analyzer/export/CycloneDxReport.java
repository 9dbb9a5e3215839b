package dev.joulebox.analyzer.export;

import com.github.packageurl.PackageURL;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Version;
import dev.joulebox.analyzer.report.Words;
import dev.joulebox.corpus.CorpusException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

/**
 * {@code --format cyclonedx}: a CycloneDX 1.6 VEX. It lists its products as components, or else points into the user's
 * SBOM with BOM-Links, which are all that Trivy follows.
 */
public final class CycloneDxReport {
    private final VexDocument document;

    /** What {@code affects} names, by a product's package URL. */
    private final Map<String, List<String>> refs = new HashMap<>();

    public CycloneDxReport(VexDocument document) throws CorpusException {
        this.document = document;
        if (document.vex.sbom().isEmpty()) {
            document.products.forEach(product -> refs.put(product.purl(), List.of(product.purl())));
            return;
        }
        Path file = document.vex.sbom().get();
        Sbom sbom = Sbom.read(file);
        List<String> sought = new ArrayList<>();
        // Trivy clears whatever lies beneath a linked component, so a sandbox would clear a kernel that it depends on.
        for (VexTarget product : document.products) {
            if (product.kind() != VexTarget.Kind.SANDBOX) {
                sought.add(product.purl());
                refs.put(product.purl(), sbom.links(product.purl()));
            }
        }
        if (refs.values().stream().allMatch(List::isEmpty)) {
            throw new CorpusException(
                    file.toString(),
                    "components",
                    "none is this kernel, which goes by " + Words.join(sought)
                            + ". If one is, give its package URL with --vex-product");
        }
    }

    public void write(Writer out) throws IOException {
        Bom bom = new Bom();
        List<Vulnerability> vulnerabilities = new ArrayList<>();
        for (VexDocument.Statement statement : document.statements) {
            List<Vulnerability.Affect> affects = statement.products().stream()
                    .flatMap(product -> refs.getOrDefault(product.purl(), List.of()).stream())
                    .distinct()
                    .map(CycloneDxReport::affect)
                    .toList();
            if (!affects.isEmpty()) {
                vulnerabilities.add(vulnerability(statement, affects));
            }
        }
        bom.setVulnerabilities(vulnerabilities);
        bom.setMetadata(metadata());
        bom.setSerialNumber("urn:uuid:"
                + Identifiers.of(document.id()
                        + document.products.stream()
                                .map(product -> refs.getOrDefault(product.purl(), List.of()))
                                .toList()));
        if (document.vex.sbom().isEmpty()) {
            listProducts(bom);
        }
        try {
            out.write(BomGeneratorFactory.createJson(org.cyclonedx.Version.VERSION_16, bom)
                    .toJsonString());
            out.write('\n');
        } catch (GeneratorException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private void listProducts(Bom bom) {
        Map<String, Component.Type> types = new LinkedHashMap<>();
        for (VexTarget product : document.products) {
            product.kernels().forEach(kernel -> types.putIfAbsent(kernel, Component.Type.OPERATING_SYSTEM));
            types.putIfAbsent(
                    product.purl(),
                    product.kind() == VexTarget.Kind.KERNEL
                            ? Component.Type.OPERATING_SYSTEM
                            : Component.Type.APPLICATION);
            if (!product.kernels().isEmpty()) {
                Dependency dependency = new Dependency(product.purl());
                product.kernels().forEach(kernel -> dependency.addDependency(new Dependency(kernel)));
                bom.addDependency(dependency);
            }
        }
        types.forEach((purl, type) -> {
            PackageURL parts = VexProduct.purl(purl).orElseThrow();
            Component component = component(type, parts.getName());
            component.setVersion(parts.getVersion());
            component.setBomRef(purl);
            component.setPurl(purl);
            bom.addComponent(component);
        });
    }

    private Metadata metadata() {
        Metadata metadata = new Metadata();
        metadata.setTimestamp(Date.from(document.time));
        OrganizationalContact author = new OrganizationalContact();
        author.setName(document.vex.author());
        metadata.addAuthor(author);
        Component tool = component(Component.Type.APPLICATION, "joulebox-assess");
        tool.setVersion(Version.current());
        ToolInformation tools = new ToolInformation();
        tools.setComponents(List.of(tool));
        metadata.setToolChoice(tools);
        metadata.addProperty(new Property("joulebox:basis", document.basis()));
        return metadata;
    }

    private static Component component(Component.Type type, String name) {
        Component component = new Component();
        component.setType(type);
        component.setName(name);
        return component;
    }

    private Vulnerability vulnerability(VexDocument.Statement statement, List<Vulnerability.Affect> affects) {
        Finding finding = statement.finding();
        Vulnerability vulnerability = new Vulnerability();
        vulnerability.setId(finding.id().toString());
        Vulnerability.Source source = new Vulnerability.Source();
        source.setName("CVE Program");
        source.setUrl(Words.link(finding));
        vulnerability.setSource(source);
        if (!document.vex.forCustomer()) {
            vulnerability.setDescription(finding.title()); // It may be from the user's own review.
        }
        vulnerability.setRecommendation(statement.claim().action());
        vulnerability.setAnalysis(analysis(statement.claim()));
        vulnerability.setAffects(affects);
        return vulnerability;
    }

    private static Analysis analysis(VexClaim claim) {
        Analysis analysis = new Analysis();
        analysis.setState(
                switch (claim.status()) {
                    case FIXED -> Analysis.State.RESOLVED;
                    case CODE_NOT_PRESENT, MITIGATED -> Analysis.State.NOT_AFFECTED;
                    case AFFECTED -> Analysis.State.EXPLOITABLE; // The format defines it as "may be".
                    case UNDER_INVESTIGATION -> Analysis.State.IN_TRIAGE;
                });
        if (claim.status() == VexClaim.Status.CODE_NOT_PRESENT) {
            analysis.setJustification(Analysis.Justification.CODE_NOT_PRESENT);
        } else if (claim.status() == VexClaim.Status.MITIGATED) {
            analysis.setJustification(Analysis.Justification.PROTECTED_BY_MITIGATING_CONTROL);
        }
        analysis.setDetail(claim.notes());
        return analysis;
    }

    private static Vulnerability.Affect affect(String ref) {
        Vulnerability.Affect affect = new Vulnerability.Affect();
        affect.setRef(ref);
        return affect;
    }
}
