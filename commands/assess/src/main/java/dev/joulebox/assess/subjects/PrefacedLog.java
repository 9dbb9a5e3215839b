package dev.joulebox.assess.subjects;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The compiler's log, which tells only of slow steps. It can say once, before the first of them, why that is taken. */
final class PrefacedLog extends PrintStream {
    private Optional<String> preface = Optional.empty();
    private boolean said;

    PrefacedLog(PrintStream log) {
        super(log, true, UTF_8);
    }

    synchronized void setPreface(Optional<String> value) {
        preface = value;
    }

    @Override
    public synchronized void println(@Nullable String line) {
        if (!said && preface.isPresent()) {
            said = true;
            super.println(preface.get());
        }
        super.println(line);
    }
}
