package dev.joulebox.shell.dispatch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.policy.Bundle;
import dev.joulebox.sandbox.Launch;
import dev.joulebox.shell.job.Exit;
import dev.joulebox.toolchain.GoSource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/**
 * Stands between one package's tests and the caller. For {@code -json} and {@code -cover} it reads the test binary's
 * output; otherwise that goes to the caller's own streams.
 */
final class TestLog implements Caller {
    /** A longer line is passed on in parts. */
    private static final int MOST_LINE_BYTES = 8 << 10;

    private final ShellCaller caller;
    private final String name;
    private final Optional<CoverProfile> profile;
    private final StringBuilder unsent = new StringBuilder();
    private final Optional<TestEvents> events;
    private long begun = System.nanoTime();
    private long ended = begun;
    private boolean launched;
    private boolean covered;

    TestLog(ShellCaller caller, String name, boolean json, Optional<CoverProfile> profile) {
        this.caller = caller;
        this.name = name;
        this.profile = profile;
        this.events = json ? Optional.of(new TestEvents(name, unsent)) : Optional.empty();
    }

    boolean launched() {
        return launched;
    }

    /** Whether the binary lived to report its counters. */
    boolean covered() {
        return covered;
    }

    double seconds() {
        return (ended - begun) / 1e9;
    }

    @Override
    public void print(String out, String err) throws IOException {
        if (events.isEmpty()) {
            caller.print(out, err);
            return;
        }
        (out + err).lines().forEach(line -> events.get().message(line + "\n"));
        send();
    }

    @Override
    public Exit launch(String kind, Bundle bundle, Launch launch, boolean reads) throws IOException {
        launched = true;
        events.ifPresent(TestEvents::start);
        begun = System.nanoTime();
        Lines lines = new Lines();
        boolean read = events.isPresent() || profile.isPresent();
        Exit exit = caller.launch(kind, bundle, launch, reads, read ? Optional.of(lines) : Optional.empty());
        ended = System.nanoTime();
        lines.endLine();
        send();
        return exit;
    }

    void buildFailed() throws IOException {
        events.ifPresent(TestEvents::buildFailed);
        end("FAIL\t" + name + " [build failed]\n", "fail");
    }

    /** {@code action} is the package's result, as {@code -json} gives it. */
    void end(String summary, String action) throws IOException {
        events.ifPresentOrElse(json -> json.end(summary, action, seconds()), () -> unsent.append(summary));
        send();
    }

    private void hear(String line) throws IOException {
        if (profile.isPresent() && line.startsWith(GoSource.COVERAGE_MARK)) {
            covered = true;
            profile.get().add(line.substring(GoSource.COVERAGE_MARK.length()).replaceFirst("\n$", ""));
        } else {
            events.ifPresentOrElse(json -> json.hear(line), () -> unsent.append(line));
        }
    }

    private void send() throws IOException {
        if (!unsent.isEmpty()) {
            caller.print(unsent.toString(), "");
            unsent.setLength(0);
        }
    }

    /** A mark begins a line even where a test left the last one open. */
    private final class Lines extends OutputStream {
        private final ByteArrayOutputStream line = new ByteArrayOutputStream();

        @Override
        public void write(int value) throws IOException {
            boolean startsCharacter = (value & 0xc0) != 0x80;
            if (value == TestEvents.MARK || line.size() >= MOST_LINE_BYTES + (startsCharacter ? 0 : 3)) {
                endLine();
            }
            line.write(value);
            if (value == '\n') {
                endLine();
            }
        }

        @Override
        public void flush() throws IOException {
            send();
        }

        void endLine() throws IOException {
            if (line.size() > 0) {
                hear(line.toString(UTF_8));
                line.reset();
            }
        }
    }
}
