package dev.joulebox.playd.api;

import java.io.IOException;
import java.io.OutputStream;

/** An output stream that is written in blocks. */
public abstract class Sink extends OutputStream {
    @Override
    public final void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public abstract void write(byte[] bytes, int offset, int length) throws IOException;
}
