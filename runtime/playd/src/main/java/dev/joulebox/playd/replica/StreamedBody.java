package dev.joulebox.playd.replica;

import dev.joulebox.playd.api.Sink;
import dev.joulebox.plumbing.Threads;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/**
 * A request's body, written by the caller's own thread as fast as the peer reads. Java's publisher for an InputStream would
 * read on another thread, which could outlive the request that it reads from.
 */
final class StreamedBody extends Sink implements HttpRequest.BodyPublisher, Flow.Subscription {
    private Flow.@Nullable Subscriber<? super ByteBuffer> subscriber;
    private boolean subscribed;
    private long demand;
    private boolean stopped;

    @Override
    public long contentLength() {
        return -1;
    }

    @Override
    public void subscribe(Flow.Subscriber<? super ByteBuffer> reader) {
        boolean again;
        synchronized (this) {
            again = subscribed;
            subscribed = true;
        }
        reader.onSubscribe(this);
        if (again) {
            reader.onError(new IOException("the body cannot be sent again"));
            return;
        }
        synchronized (this) {
            subscriber = reader;
            notifyAll();
        }
    }

    @Override
    public synchronized void request(long count) {
        demand = Math.max(demand, demand + count);
        notifyAll();
    }

    @Override
    public synchronized void cancel() {
        stopped = true;
        notifyAll();
    }

    /** Whether the peer has stopped reading. */
    synchronized boolean isStopped() {
        return stopped;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        // An empty chunk would end the body.
        if (length > 0) {
            await(1).onNext(ByteBuffer.wrap(Arrays.copyOfRange(bytes, offset, offset + length)));
        }
    }

    /** Marks the body as whole. Without this, the peer sees it break off. */
    void finish() throws IOException {
        await(0).onComplete();
    }

    private synchronized Flow.Subscriber<? super ByteBuffer> await(int blocks) throws IOException {
        try {
            while (!stopped) {
                if (subscriber != null && demand >= blocks) {
                    demand -= blocks;
                    return subscriber;
                }
                wait();
            }
        } catch (InterruptedException e) {
            throw Threads.interrupted();
        }
        throw new IOException("the replica stopped reading");
    }
}
