package dev.joulebox.playd.http;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.io.ManagedSelector;
import org.eclipse.jetty.io.SocketChannelEndPoint;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.thread.Scheduler;
import org.jspecify.annotations.Nullable;

/** Closes a connection whose headers take too long. Jetty's own timeout starts again with every byte. */
final class HeaderDeadline extends SocketChannelEndPoint {
    private static final long IDLE_MILLIS = 30_000;

    private final Duration patience;
    private Scheduler.@Nullable Task closing;
    private boolean serving;

    HeaderDeadline(
            SocketChannel channel, ManagedSelector selector, SelectionKey key, Scheduler clock, Duration patience) {
        super(channel, selector, key, clock);
        this.patience = patience;
        setIdleTimeout(IDLE_MILLIS);
    }

    /** That of a request, which TLS may have wrapped. */
    static HeaderDeadline of(Request request) {
        EndPoint endPoint = request.getConnectionMetaData().getConnection().getEndPoint();
        return (HeaderDeadline) (endPoint instanceof EndPoint.Wrapper wrapper ? wrapper.unwrap() : endPoint);
    }

    @Override
    public int fill(ByteBuffer buffer) throws IOException {
        int count = super.fill(buffer);
        synchronized (this) {
            if (count > 0 && !serving && closing == null) {
                closing = getScheduler().schedule(this::close, patience);
            }
        }
        return count;
    }

    /** The deadline runs from the first byte that comes while no request is served. */
    synchronized void setServing(boolean serving) {
        this.serving = serving;
        // Exchange times a client that is served. Jetty's own setting for that would leave the timeout off afterwards.
        notIdle();
        setIdleTimeout(serving ? 0 : IDLE_MILLIS);
        if (closing != null) {
            closing.cancel();
            closing = null;
        }
    }
}
