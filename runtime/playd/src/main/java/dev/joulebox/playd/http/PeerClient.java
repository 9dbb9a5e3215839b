package dev.joulebox.playd.http;

import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.Security;
import java.security.cert.Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** The HTTP client with which playd calls a playd. It follows no redirect and uses no proxy. Thread-safe. */
public final class PeerClient implements Supplier<HttpClient> {
    private static final long CHECK_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Optional<Path> trusted;
    private final Duration patience;
    private List<Certificate> authorities;
    private HttpClient client;
    private long checked = System.nanoTime();

    /** It trusts the certificates in a PEM file, which is read again when it changes, or else those that Java does. */
    public PeerClient(Optional<Path> trusted, Duration patience) throws IOException {
        // A pod comes back at another address, and Java would remember the old one, or its absence, for up to 30 s.
        Security.setProperty("networkaddress.cache.ttl", "2");
        Security.setProperty("networkaddress.cache.negative.ttl", "1");
        // Less than the server's own limit, so that no request is sent on a connection that is being closed.
        System.setProperty("jdk.httpclient.keepalive.timeout", "20");
        this.trusted = trusted;
        this.patience = patience;
        authorities = read();
        client = build(authorities);
    }

    @Override
    public synchronized HttpClient get() {
        if (trusted.isPresent() && System.nanoTime() - checked > CHECK_NANOS) {
            checked = System.nanoTime();
            try {
                List<Certificate> now = read();
                if (!now.equals(authorities)) {
                    client = build(now);
                    authorities = now;
                }
            } catch (IOException e) {
                // It is being replaced. If it stays so, the peers' new certificates are refused, and that is logged.
            }
        }
        return client;
    }

    private List<Certificate> read() throws IOException {
        return trusted.isPresent() ? TlsFiles.certificates(trusted.get()) : List.of();
    }

    private HttpClient build(List<Certificate> anchors) throws IOException {
        HttpClient.Builder builder = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .connectTimeout(patience);
        if (anchors.isEmpty()) {
            return builder.build();
        }
        try {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            for (Certificate anchor : anchors) {
                store.setCertificateEntry("trusted-" + store.size(), anchor);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return builder.sslContext(context).build();
        } catch (GeneralSecurityException e) {
            throw new IOException(trusted.orElseThrow() + ": " + e.getMessage(), e);
        }
    }
}
