package dev.joulebox.analyzer.export;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What the user asks of a VEX document.
 *
 * @param author who answers for the document
 * @param blockedIsMitigated the user's choice to clear a direct-blocked CVE for a subject although indirect paths are
 *     unverified
 * @param forCustomer settled statements only, with nothing of the reviews, the policies or the machine
 * @param products if there are any, they take the place of the subjects' own names
 * @param sbom the CycloneDX SBOM that a CycloneDX VEX is to point into
 */
public record Vex(
        String author,
        boolean blockedIsMitigated,
        boolean forCustomer,
        List<VexProduct> products,
        Optional<Path> sbom) {
    public static final Vex DEFAULT = by("Joulebox");

    public Vex {
        products = List.copyOf(products);
    }

    public static Vex by(String author) {
        return new Vex(author, false, false, List.of(), Optional.empty());
    }
}
