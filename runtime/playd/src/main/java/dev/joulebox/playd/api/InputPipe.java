package dev.joulebox.playd.api;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Queue;

/** A run's standard input, to which later requests may add. Unlike a piped stream, it outlives its writers' threads. */
final class InputPipe extends InputStream {
    private final Queue<ByteArrayInputStream> blocks = new ArrayDeque<>();
    private int waiting;
    private boolean ended;

    /** Takes all of the bytes or none. */
    synchronized void add(byte[] bytes, boolean last) {
        if (ended) {
            throw ProblemDetail.CONFLICT.because("the run's input is closed; a run keeps it open with 'keepStdinOpen'");
        }
        if (waiting + bytes.length > ClientJson.MAX_BYTES) {
            throw ProblemDetail.OVERLOADED.because("the run has not yet read the input that it was given");
        }
        if (bytes.length > 0) {
            blocks.add(new ByteArrayInputStream(bytes));
            waiting += bytes.length;
        }
        ended = last;
        notifyAll();
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public synchronized int read(byte[] bytes, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        try {
            while (blocks.isEmpty() && !ended) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
        ByteArrayInputStream block = blocks.peek();
        if (block == null) {
            return -1;
        }
        int count = block.read(bytes, offset, length);
        waiting -= count;
        if (block.available() == 0) {
            blocks.remove();
        }
        return count;
    }

    @Override
    public synchronized void close() {
        ended = true;
        blocks.clear();
        notifyAll();
    }
}
