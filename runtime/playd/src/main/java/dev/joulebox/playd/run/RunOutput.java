package dev.joulebox.playd.run;

import dev.joulebox.shell.job.Ending;
import dev.joulebox.shell.job.Exit;
import java.io.IOException;
import java.io.OutputStream;

/** A client's stream, which takes nothing more once its run has ended. If it fails, the run is stopped. */
public final class RunOutput extends OutputStream {
    private final OutputStream to;
    private final Activity.Task task;
    private volatile boolean shut;

    public RunOutput(OutputStream to, Activity.Task task) {
        this.to = to;
        this.task = task;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        if (shut) {
            throw new IOException("the run has ended");
        }
        try {
            to.write(bytes, offset, length);
            to.flush();
        } catch (IOException | RuntimeException e) {
            task.stop(Exit.of(Ending.CANCELLED, "the reader of the output went away"));
            throw new IOException(e);
        }
    }

    /** It leaves the client's stream open, and does not wait for a write that blocks. */
    @Override
    public void close() {
        shut = true;
    }
}
