package dev.joulebox.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.cyclonedx.util.LicenseResolver;

/** The licences under which Joulebox may ship a dependency. */
final class Licences {
    private record Allowed(String id, String spellings) {}

    private static final List<Allowed> ALLOWED = List.of(
            new Allowed("Apache-2.0", "(The )?Apache( Software)?( License)?[, -]+(Version )?2(\\.0)?"),
            new Allowed("MIT", "(The )?MIT( License)?"),
            new Allowed("MIT-0", "MIT-0"),
            new Allowed("0BSD", "0BSD"),
            new Allowed("BSD-2-Clause", "(The )?BSD[ -]2-Clause( License)?"),
            new Allowed("BSD-3-Clause", "(The |https://opensource.org/licenses/)?BSD[ -]3-Clause( License)?"));

    private Licences() {}

    /** A POM's licences are alternatives, of which the first that is allowed is taken. */
    static String choose(String component, List<String> offered) throws IOException {
        for (Allowed allowed : ALLOWED) {
            if (offered.stream()
                    .anyMatch(Pattern.compile(allowed.spellings(), Pattern.CASE_INSENSITIVE)
                            .asMatchPredicate())) {
                return allowed.id();
            }
        }
        throw new IOException(component + " is under " + offered + ", and Joulebox ships only code under "
                + ALLOWED.stream().map(Allowed::id).toList());
    }

    /** Whether the licence makes us repeat its holder's copyright line. */
    static boolean needsCopyright(String id) {
        return id.equals("MIT") || id.startsWith("BSD-");
    }

    /** SPDX's text, which the CycloneDX library carries. */
    static String text(String id) throws IOException {
        try (InputStream in = LicenseResolver.class.getResourceAsStream("/licenses/" + id + ".txt")) {
            return new String(
                    Objects.requireNonNull(in, id + " is no SPDX licence").readAllBytes(), UTF_8);
        }
    }
}
