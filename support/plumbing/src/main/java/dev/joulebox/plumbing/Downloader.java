package dev.joulebox.plumbing;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;

/**
 * The one HTTP client, for everything that Joulebox downloads. It uses {@link HttpURLConnection} because that, unlike
 * the newer client, times out a silent body and answers a proxy that wants Digest or NTLM.
 *
 * @param timeout how long a server may stay silent
 */
public record Downloader(Proxies proxies, Duration timeout, long maxBytes) {
    private static final int TIMEOUTS_PER_DOWNLOAD = 60;
    public static final int MAX_REDIRECTS = 8;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final Set<Integer> BUSY = Set.of(408, 425, 429);
    private static final Pattern TUNNEL_REFUSED = Pattern.compile("Unable to tunnel.*HTTP/\\S+ (\\d{3})");

    static {
        // Java sends a proxy no password for an https address unless told to, though the user put it there for that.
        System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
    }

    /** What a server called one edition of a file: its ETag and its Last-Modified. Either may be empty. */
    public record Edition(String tag, String lastModified) {
        public static final Edition NONE = new Edition("", "");
    }

    /** Hears how far a download is. The total is 0 while it is unknown. */
    @FunctionalInterface
    public interface Listener {
        void received(long bytes, long total);
    }

    /** Bounds a server that sends just enough never to be silent. */
    public Duration wholeDownload() {
        return timeout.multipliedBy(TIMEOUTS_PER_DOWNLOAD);
    }

    /** One attempt. Empty when the server says that the edition at hand is still current. */
    public Optional<Edition> fetch(Address start, Edition held, Path into, Listener listener) throws FetchFailure {
        Address address = start;
        for (int hop = 0; hop <= MAX_REDIRECTS; hop++) {
            HttpURLConnection connection = null;
            try {
                connection = open(address, start);
                if (!held.tag().isEmpty()) {
                    connection.setRequestProperty("If-None-Match", held.tag());
                } else if (!held.lastModified().isEmpty()) {
                    connection.setRequestProperty("If-Modified-Since", held.lastModified());
                }
                int status = connection.getResponseCode();
                if (status == HttpURLConnection.HTTP_NOT_MODIFIED && !held.equals(Edition.NONE)) {
                    return Optional.empty();
                } else if (status == HttpURLConnection.HTTP_OK) {
                    save(connection, into, listener);
                    return Optional.of(new Edition(header(connection, "ETag"), header(connection, "Last-Modified")));
                } else if (!REDIRECTS.contains(status)) {
                    throw refusal("server", status, header(connection, "Retry-After"));
                }
                address = redirected(address, header(connection, "Location"));
            } catch (IOException e) {
                throw explain(e);
            } finally {
                if (connection != null) {
                    connection.disconnect();
                }
            }
        }
        throw FetchFailure.lasting("more than " + MAX_REDIRECTS + " redirects");
    }

    /** A request that is yet to be sent. It bears the password of the address that the user gave only to that origin. */
    public HttpURLConnection open(Address address, Address start) throws IOException, FetchFailure {
        Optional<HttpProxy> proxy = proxies.to(address);
        Proxy route = proxy.map(HttpProxy::route).orElse(Proxy.NO_PROXY);
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(address.withoutUser()).toURL().openConnection(route);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) timeout.toMillis());
        connection.setReadTimeout((int) timeout.toMillis());
        connection.setRequestProperty("User-Agent", "Joulebox");
        connection.setRequestProperty("Accept", "*/*");
        if (address.origin().equals(start.origin())) {
            start.login().ifPresent(login -> connection.setRequestProperty("Authorization", login.basic()));
        }
        proxy.ifPresent(via -> connection.setAuthenticator(via.authenticator()));
        return connection;
    }

    private static String header(HttpURLConnection connection, String name) {
        return Text.printable(Objects.requireNonNullElse(connection.getHeaderField(name), ""));
    }

    private static Address redirected(Address from, String location) throws FetchFailure {
        Address to;
        try {
            to = Address.parse(from.uri().resolve(location).toString());
        } catch (IllegalArgumentException e) {
            throw FetchFailure.lasting("it redirects to something that is not a web address");
        }
        if (from.isSecure() && !to.isSecure()) {
            throw FetchFailure.lasting("it redirects from https to plain http");
        }
        return to;
    }

    public static FetchFailure refusal(String who, int status, String retryAfter) {
        if (status < 0) {
            return FetchFailure.passing("the reply is not HTTP");
        }
        if (status == HttpURLConnection.HTTP_PROXY_AUTH) {
            return FetchFailure.lasting(
                    "the proxy answered 407: it wants a name and password, or other ones; give them as http://NAME:PASSWORD@HOST:PORT");
        }
        String message = "the " + who + " answered " + status;
        if (status < HttpURLConnection.HTTP_INTERNAL_ERROR && !BUSY.contains(status)) {
            return FetchFailure.lasting(message);
        }
        return FetchFailure.passing(
                message, Duration.ofSeconds(retryAfter.matches("\\d{1,6}") ? Long.parseLong(retryAfter) : 0));
    }

    private void save(HttpURLConnection connection, Path into, Listener listener) throws IOException, FetchFailure {
        long promised = connection.getContentLengthLong();
        long received;
        try (InputStream in = limited(connection.getInputStream(), Math.max(0, promised), listener);
                OutputStream out = Files.newOutputStream(into)) {
            received = in.transferTo(out);
        }
        if (received < promised) {
            throw FetchFailure.passing("the reply was cut off after " + received + " of " + promised + " bytes");
        }
        listener.received(received, received);
    }

    /** A reply's body, which fails once it is too large or too slow. */
    public InputStream limited(InputStream body, long promised, Listener listener) {
        long started = System.nanoTime();
        return new FilterInputStream(body) {
            private long received;

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int read = in.read(buffer, offset, length);
                received += Math.max(0, read);
                if (Math.max(received, promised) > maxBytes) {
                    throw new IOException(
                            FetchFailure.lasting("the reply is larger than the limit of " + Text.size(maxBytes)));
                }
                if (System.nanoTime() - started > wholeDownload().toNanos()) {
                    throw new IOException(FetchFailure.lasting(
                            "the download takes over " + wholeDownload().toSeconds() + " s"));
                }
                listener.received(received, promised);
                return read;
            }
        };
    }

    /** In words, from under whatever a library wrapped it in. */
    public FetchFailure explain(Throwable failure) {
        if (failure instanceof FetchFailure known) {
            return known;
        }
        if (failure instanceof SocketTimeoutException) {
            return FetchFailure.passing("no answer for " + timeout.toSeconds() + " s");
        }
        if (failure instanceof UnknownHostException) {
            return FetchFailure.passing("the name " + failure.getMessage() + " cannot be resolved");
        }
        if (failure instanceof SSLHandshakeException && failure.getCause() instanceof CertificateException) {
            return FetchFailure.lasting("Java's trust store does not accept the server's certificate for this host");
        }
        if (failure.getCause() instanceof IOException || failure.getCause() instanceof FetchFailure) {
            return explain(failure.getCause());
        }
        String message = Text.printable(Objects.requireNonNullElse(failure.getMessage(), "the connection failed"));
        Matcher tunnel = TUNNEL_REFUSED.matcher(message);
        return tunnel.lookingAt()
                ? refusal("proxy", Integer.parseInt(tunnel.group(1)), "")
                : FetchFailure.passing(message);
    }
}
