package dev.joulebox.plumbing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.Authenticator;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.util.Iterator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An HTTP proxy, and the name and password that it wants. */
public record HttpProxy(String host, int port, Optional<Login> login) {
    /** More lenient than a URI, as other programs are: a host may have an underscore, and a password anything. */
    private static final Pattern FORM =
            Pattern.compile("(?i)(?:(https?)://|(?!\\w+://))(?:(.*)@)?([\\w.-]+|\\[[0-9a-f:.]+])(?::(\\d{1,5}))?/?");

    /** Reads it, or throws an {@link IllegalArgumentException} with a message that repeats no password. */
    public static HttpProxy parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches() || (parts.group(4) != null && Integer.parseInt(parts.group(4)) > 0xffff)) {
            throw new IllegalArgumentException("this does not name an HTTP proxy, such as http://proxy.example:3128");
        }
        int usual = "https".equalsIgnoreCase(parts.group(1)) ? 443 : 80;
        return new HttpProxy(
                parts.group(3),
                parts.group(4) == null ? usual : Integer.parseInt(parts.group(4)),
                Optional.ofNullable(parts.group(2)).map(Login::parse));
    }

    /** With the password, in the one form that curl and conda both read alike. */
    String url() {
        return "http://" + login.map(known -> known.encoded() + "@").orElse("") + host + ":" + port;
    }

    Proxy route() {
        return new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(host, port));
    }

    /**
     * Answers the proxy, and no server. A refused password is not repeated, which could lock its account. Java writes
     * Latin-1 unless the proxy asks for UTF-8, so one that is not ASCII is first given as its UTF-8 bytes.
     */
    Authenticator authenticator() {
        Iterator<Login> untried = login.stream()
                .flatMap(known -> Stream.of(new Login(asBytes(known.name()), asBytes(known.password())), known))
                .distinct()
                .iterator();
        return new Authenticator() {
            @Override
            protected @Nullable PasswordAuthentication getPasswordAuthentication() {
                if (getRequestorType() != RequestorType.PROXY || !untried.hasNext()) {
                    return null;
                }
                Login next = untried.next();
                return new PasswordAuthentication(next.name(), next.password().toCharArray());
            }
        };
    }

    private static String asBytes(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }
}
