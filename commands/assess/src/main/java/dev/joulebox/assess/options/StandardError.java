package dev.joulebox.assess.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.plumbing.Inert;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** Makes each line {@link Inert}, whoever prints it: a command, a library, or the compiler. */
final class StandardError extends PrintStream {
    private final PrintStream screen;

    StandardError(PrintStream screen) {
        super(new Lines(screen), false, UTF_8);
        this.screen = screen;
    }

    /** For a progress bar, which must move the cursor. */
    PrintStream screen() {
        return screen;
    }

    private static final class Lines extends ByteArrayOutputStream {
        private final PrintStream screen;

        Lines(PrintStream screen) {
            this.screen = screen;
        }

        @Override
        public synchronized void write(int b) {
            super.write(b);
            if (b == '\n') {
                flush();
            }
        }

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            for (int i = 0; i < length; i++) {
                write(bytes[offset + i]);
            }
        }

        @Override
        public synchronized void flush() {
            screen.print(Inert.TEXT.apply(toString(UTF_8)));
            screen.flush();
            reset();
        }
    }
}
