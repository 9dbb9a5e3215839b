package dev.joulebox.playd.http;

import dev.joulebox.plumbing.Io;
import java.io.IOException;
import java.security.KeyStore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** Serves a certificate, and its successor once the files have changed. Files that do not load change nothing. */
final class RenewingTls extends SslContextFactory.Server {
    private static final long CHECK_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final TlsFiles files;
    private final Consumer<String> log;
    private String revision;
    private String complaint = "";
    private long checked = System.nanoTime();

    RenewingTls(TlsFiles files, Consumer<String> log) throws IOException {
        this.files = files;
        this.log = log;
        this.revision = files.revision();
        setKeyStore(files.load());
        setKeyStorePassword(TlsFiles.PASSWORD);
    }

    /** For each new connection. */
    synchronized void renew() {
        if (System.nanoTime() - checked < CHECK_NANOS) {
            return;
        }
        checked = System.nanoTime();
        try {
            String now = files.revision();
            if (!now.equals(revision)) {
                revision = now;
                KeyStore store = files.load();
                reload(factory -> factory.setKeyStore(store));
                complaint = "";
                log.accept("now serving the new certificate in " + files.certificate());
            }
        } catch (Exception e) {
            if (!complaint.equals(e.toString())) {
                log.accept("warning: the certificate stays as it was: "
                        + (e instanceof IOException io ? Io.describe(io) : e));
            }
            complaint = e.toString();
        }
    }
}
