package dev.joulebox.assess.options;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/** Remembers why a write failed, which a PrintWriter does not: a report cut off by a full disk is no success. */
public final class WatchedOutput extends OutputStream {
    private final OutputStream out;
    private Optional<IOException> failure = Optional.empty();

    public WatchedOutput(OutputStream out) {
        this.out = out;
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            if (failure.isEmpty()) {
                out.write(bytes, offset, length);
            }
        } catch (IOException e) {
            failure = Optional.of(e);
        }
    }

    /** A reader that has seen enough, as {@code head} has, is no failure. */
    public Optional<IOException> failure() {
        return failure.filter(e -> !String.valueOf(e.getMessage()).contains("Broken pipe"));
    }
}
