package dev.joulebox.analyzer.export;

import com.github.packageurl.MalformedPackageURLException;
import com.github.packageurl.PackageURL;
import dev.joulebox.plumbing.Text;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A product that the user names. One that holds the kernel, or is the kernel, gets the kernel's statements.
 *
 * @param subject if present, the product is that sandbox and no more, and gets its statements
 */
public record VexProduct(PackageURL purl, Optional<String> subject) {
    private static final String SCHEME = "pkg:";
    private static final Set<String> SYSTEM_PACKAGES = Set.of("deb", "rpm", "apk", "alpm", "ebuild", "yocto");
    private static final Pattern KERNEL_NAME = Pattern.compile("(?is).*(linux|kernel).*");

    /** Reads {@code PURL} or {@code SUBJECT=PURL}, or throws an {@link IllegalArgumentException} for the user. */
    public static VexProduct parse(String given) {
        String text = given.strip();
        int sign = text.startsWith(SCHEME) ? -1 : text.indexOf("=" + SCHEME);
        PackageURL purl = purl(text.substring(sign + 1))
                .orElseThrow(() -> new IllegalArgumentException(Text.quote(text)
                        + " is not a package URL; give one such as pkg:deb/acme/linux-image-acme@6.18.20-1"));
        boolean mayBeKernel = SYSTEM_PACKAGES.contains(purl.getType())
                || (purl.getType().equals("generic")
                        && KERNEL_NAME.matcher(purl.getName()).matches());
        if (mayBeKernel && sign >= 0) {
            throw new IllegalArgumentException(Text.quote(text)
                    + " may name the kernel's own package, which a sandbox's verdict never clears. Give the package URL"
                    + " alone, or name the subject by its image, as in pkg:oci/web");
        } else if (mayBeKernel && purl.getVersion() == null) {
            throw new IllegalArgumentException(Text.quote(text)
                    + " has no version, so a scanner would clear every version of that package. Add @VERSION");
        }
        return new VexProduct(purl, sign < 0 ? Optional.empty() : Optional.of(text.substring(0, sign)));
    }

    static Optional<PackageURL> purl(String text) {
        try {
            return Optional.of(new PackageURL(text));
        } catch (MalformedPackageURLException | IllegalArgumentException | IndexOutOfBoundsException e) {
            return Optional.empty(); // The parser throws the last two at a broken escape or a misplaced sign.
        }
    }
}
