package dev.joulebox.playd.http;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;

/**
 * Holds one exchange to a least speed: the client must move a block of bytes before we have waited for it too long.
 * Time that a run takes is not counted, and a byte now and then buys nothing.
 */
final class Pace {
    static final int BLOCK = 64 << 10;

    interface Transfer {
        /** Returns how many bytes it moved, or -1 at the end of the input. */
        int run() throws IOException;
    }

    private final ScheduledExecutorService clock;
    private final long patience;
    private long waited;
    private int moved;
    private volatile boolean broken;

    Pace(ScheduledExecutorService clock, Duration patience) {
        this.clock = clock;
        this.patience = patience.toNanos();
    }

    synchronized int time(Transfer transfer) throws IOException {
        if (broken) {
            throw new IOException("the client has gone");
        }
        long start = System.nanoTime();
        Alarm alarm = new Alarm();
        alarm.arm(clock, patience - waited);
        try {
            int count = transfer.run();
            waited += System.nanoTime() - start;
            moved += Math.max(0, count);
            if (moved >= BLOCK) {
                waited = 0;
                moved = 0;
            }
            return count;
        } catch (IOException e) {
            broken = true;
            throw e;
        } finally {
            alarm.disarm();
        }
    }

    /** Whether the client has gone, or was dropped. */
    boolean isBroken() {
        return broken;
    }
}
