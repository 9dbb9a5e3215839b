package dev.joulebox.assess.options;

import dev.joulebox.analyzer.export.Vex;
import dev.joulebox.analyzer.export.VexProduct;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a VEX document is about, and whom it is for. */
final class VexOptions {
    @Option(
            names = "--vex-product",
            arity = "1..*",
            paramLabel = "PURL",
            description =
                    "In VEX, products that hold this kernel, in place of the subjects. SUBJECT=PURL names a subject.")
    private List<String> products = new ArrayList<>();

    @Option(
            names = "--vex-sbom",
            paramLabel = "FILE",
            description = "With --format cyclonedx, link each statement to this CycloneDX SBOM, as Trivy needs.")
    private @Nullable Path sbom;

    @Option(names = "--vex-customer", description = "In VEX, only settled statements, and no internal notes.")
    private boolean forCustomer;

    @Option(
            names = "--vex-mitigated",
            description = "In VEX, state a direct-blocked CVE as mitigated for its subject, although its indirect paths"
                    + " are unverified.")
    private boolean mitigated;

    @Option(names = "--vex-author", paramLabel = "NAME", description = "Who answers for a VEX document.")
    private String author = Vex.DEFAULT.author();

    Vex vex() {
        try {
            return new Vex(
                    author,
                    mitigated,
                    forCustomer,
                    products.stream().map(VexProduct::parse).toList(),
                    Optional.ofNullable(sbom));
        } catch (IllegalArgumentException e) {
            throw new UsageException("--vex-product: " + e.getMessage());
        }
    }
}
