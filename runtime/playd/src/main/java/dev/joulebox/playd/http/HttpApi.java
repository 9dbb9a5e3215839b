package dev.joulebox.playd.http;

import dev.joulebox.playd.api.Operations;
import dev.joulebox.playd.replica.Deployment;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import org.eclipse.jetty.io.ManagedSelector;
import org.eclipse.jetty.io.SocketChannelEndPoint;
import org.eclipse.jetty.server.AbstractConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.HostPort;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The listening server. Only this package loads Jetty. */
public final class HttpApi implements AutoCloseable {
    /** Threads that refuse a request and discard its body. Past them, a request waits. */
    private static final int SPARE_THREADS = 512;

    private static final Duration GRACE = Duration.ofSeconds(10);

    private final Server server;
    private final URI uri;
    private final Operations operations;
    private final Dispatch dispatch;

    /** Binds the address and starts to serve. */
    public HttpApi(
            InetSocketAddress address,
            HttpAccess access,
            Operations operations,
            Deployment deployment,
            HttpLimits limits)
            throws IOException {
        this.operations = operations;
        Metrics metrics = new Metrics();
        dispatch = new Dispatch(operations, deployment, access, limits, metrics);
        Admission admission = new Admission(operations, dispatch, metrics, limits);
        int waitingOnPeers = deployment.replicas().isPresent() ? limits.relayed() + limits.requests() : 0;
        QueuedThreadPool threads = new QueuedThreadPool(limits.requests() + waitingOnPeers + SPARE_THREADS, 4);
        threads.setName("playd-http");
        // Otherwise Jetty interrupts what is left, which would close a file that it is writing.
        threads.setStopTimeout(0);
        server = new Server(threads);
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        http.setRequestHeaderSize(Admission.MAX_HEADER_BYTES);
        // The cache ignores case, so it would take a token for the one that came before it on the connection.
        http.setHeaderCacheSize(0);
        // Whether a name fits the certificate is for the client to judge, and a probe comes by address.
        http.addCustomizer(new SecureRequestCustomizer(false));
        RenewingTls tls =
                access.tls().isPresent() ? new RenewingTls(access.tls().get(), operations::report) : null;
        ServerConnector connector =
                new ServerConnector(
                        server, 1, 1, AbstractConnectionFactory.getFactories(tls, new HttpConnectionFactory(http))) {
                    @Override
                    protected SocketChannelEndPoint newEndPoint(
                            SocketChannel channel, ManagedSelector selector, SelectionKey key) {
                        if (tls != null) {
                            tls.renew();
                        }
                        return new HeaderDeadline(channel, selector, key, getScheduler(), limits.patience());
                    }
                };
        connector.open(ServerSocketChannel.open().bind(address, SPARE_THREADS));
        server.addConnector(connector);
        server.setHandler(admission);
        server.setErrorHandler(admission::refuseMalformed);
        LifeCycle.start(server);
        uri = URI.create((tls == null ? "http://" : "https://")
                + new HostPort(address.getAddress().getHostAddress(), connector.getLocalPort()));
    }

    /** With the port that was really bound. */
    public URI uri() {
        return uri;
    }

    int requestsInProgress() {
        return dispatch.requestsInProgress();
    }

    /** Refuses new requests, cancels the runs, lets the responses in progress end, and closes every connection. */
    @Override
    public void close() {
        operations.stop();
        try {
            dispatch.awaitIdle(GRACE);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        LifeCycle.stop(server);
    }
}
