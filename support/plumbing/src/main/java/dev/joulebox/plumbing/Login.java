package dev.joulebox.plumbing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Base64;

/** The name and password in an address. It prints as neither. */
public record Login(String name, String password) {
    /** Reads {@code name:password}, percent-encoded or not. */
    static Login parse(String userInfo) {
        String[] parts = userInfo.split(":", 2);
        return new Login(decode(parts[0]), parts.length > 1 ? decode(parts[1]) : "");
    }

    /** In an address a plus is a plus, and people leave a percent sign as it is. */
    private static String decode(String text) {
        return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }

    /** As it stands before the {@code @} of an address. */
    String encoded() {
        return (URLEncoder.encode(name, UTF_8) + ":" + URLEncoder.encode(password, UTF_8)).replace("+", "%20");
    }

    /** The value of a header that presents it. */
    String basic() {
        return "Basic " + Base64.getEncoder().encodeToString((name + ":" + password).getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "a name and password";
    }
}
