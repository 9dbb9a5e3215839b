package dev.joulebox.playd.http;

import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.plumbing.Text;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The web pages that may call /mcp: those of this machine, and those that the operator names. The request's own Host
 * counts for nothing, since DNS rebinding makes it agree with any page.
 */
public record Origins(Set<String> named) {
    private static final Pattern FORM = Pattern.compile("[a-z][a-z0-9+.-]*://[^/?#@*\\s]+");
    private static final Pattern LOCAL = Pattern.compile("https?://(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d{1,5})?");

    /** Throws IllegalArgumentException for what is not an origin. */
    public static Origins of(List<String> typed) {
        for (String text : typed) {
            if (!FORM.matcher(normal(text)).matches()) {
                throw new IllegalArgumentException(Text.quote(text) + " is not an origin such as https://app.example");
            }
        }
        return new Origins(typed.stream().map(Origins::normal).collect(Collectors.toUnmodifiableSet()));
    }

    /** A request without the header is not from a page. */
    void check(List<String> headers) {
        for (String origin : headers) {
            if (!LOCAL.matcher(normal(origin)).matches() && !named.contains(normal(origin))) {
                throw ProblemDetail.FORBIDDEN.because(
                        "pages of the origin " + Text.quote(origin) + " may not call playd; see --allow-origin");
            }
        }
    }

    private static String normal(String origin) {
        return origin.strip()
                .toLowerCase(Locale.ROOT)
                .replaceFirst("/$", "")
                .replaceFirst("^(http://.*):80$|^(https://.*):443$", "$1$2");
    }
}
