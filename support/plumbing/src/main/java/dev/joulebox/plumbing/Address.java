package dev.joulebox.plumbing;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Optional;

/** Where a download is. It prints, and is stored, without the password or the query that may hold a token. */
public final class Address {
    private final URI uri;

    private Address(URI uri) {
        this.uri = uri;
    }

    /** Reads an http or https address, or throws an {@link IllegalArgumentException} with a message for the user. */
    public static Address parse(String text) {
        try {
            URI uri = new URI(text.strip());
            if (uri.getHost() != null
                    && uri.getPort() <= 0xffff
                    && ("https".equalsIgnoreCase(uri.getScheme()) || "http".equalsIgnoreCase(uri.getScheme()))) {
                return new Address(uri);
            }
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException("this is not an address: " + e.getReason(), e);
        }
        throw new IllegalArgumentException(
                "an address starts with https:// or http:// and a host; `import` reads files");
    }

    URI uri() {
        return uri;
    }

    /** Whether it ends in a slash. */
    public boolean isFolder() {
        return uri.getPath().endsWith("/");
    }

    /** A file in the folder that this names, with the same name, password and query. */
    public Address child(String name) {
        return parse(uri.getScheme() + "://" + uri.getRawAuthority() + uri.getRawPath() + name + query());
    }

    public boolean isGit() {
        return uri.getPath().endsWith(".git") || uri.getPath().endsWith(".git/");
    }

    boolean isSecure() {
        return uri.getScheme().equalsIgnoreCase("https");
    }

    int port() {
        return uri.getPort() >= 0 ? uri.getPort() : isSecure() ? 443 : 80;
    }

    String origin() {
        return uri.getScheme().toLowerCase(Locale.ROOT) + "://" + uri.getHost()
                + (uri.getPort() < 0 ? "" : ":" + uri.getPort());
    }

    /** The whole address but for the name and password. */
    String withoutUser() {
        return this + query();
    }

    private String query() {
        return uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery();
    }

    public Optional<Login> login() {
        return Optional.ofNullable(uri.getRawUserInfo()).map(Login::parse);
    }

    @Override
    public String toString() {
        return origin() + uri.getRawPath();
    }
}
