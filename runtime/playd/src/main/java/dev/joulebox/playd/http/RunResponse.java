package dev.joulebox.playd.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.api.ActiveRun;
import dev.joulebox.playd.api.CapturedOutput;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.playd.api.Fields;
import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.playd.api.RunOperations;
import dev.joulebox.playd.api.RunOrder;
import dev.joulebox.playd.api.Sink;
import dev.joulebox.playd.api.Utf8;
import dev.joulebox.playd.api.Views;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.session.Session;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * Starts a run and answers with its result: as one JSON object, or as a line of JSON for each event.
 *
 * <p>The server notices that a client has gone only when a write fails. So the response begins at once, and a
 * silent run sends something each second: a heartbeat event, or white space ahead of the object.
 */
final class RunResponse {
    private static final String EVENTS = "application/x-ndjson";
    static final int CAPTURED_BYTES = 1 << 20;
    private static final int EVENT_BYTES = 32 << 10;

    private final Exchange exchange;

    /** Short, so that a slow reader slows the program instead of filling our memory. */
    private final BlockingQueue<String> lines = new ArrayBlockingQueue<>(8);

    private volatile boolean abandoned;

    RunResponse(Exchange exchange) {
        this.exchange = exchange;
    }

    void serve(RunOperations operations, Session session) throws IOException, OverloadException {
        Fields fields = exchange.fields();
        RunOrder order = new RunOrder(fields);
        CapturedOutput captured = new CapturedOutput(fields, CAPTURED_BYTES);
        boolean streamed = fields.flag("stream")
                || exchange.headers("Accept").stream()
                        .anyMatch(type -> type.toLowerCase(Locale.ROOT).strip().equals(EVENTS));
        fields.rejectOthers();
        String runs = "/v1/sessions/" + session.id() + "/runs/";
        if (order.isDetached()) {
            if (fields.flag("stream")) {
                throw ProblemDetail.BAD_REQUEST.because("give 'detach' or 'stream', not both");
            }
            ObjectNode started = operations.detach(session, order);
            exchange.setHeader("Location", runs + started.path("id").asText());
            exchange.respond(202, started);
            return;
        }
        Events out = new Events("stdout");
        Events err = new Events("stderr");
        ActiveRun run = streamed
                ? operations.start(session, order, out, err)
                : operations.start(session, order, captured.out(), captured.err());
        try {
            exchange.setHeader("Location", runs + run.id());
            exchange.begin(streamed ? EVENTS : Exchange.JSON);
            if (streamed) {
                exchange.write(event("started").put("id", run.id()) + "\n");
                relay(run, event("heartbeat") + "\n");
                ObjectNode result =
                        event("result").set("run", Views.run(run.result().join()));
                exchange.write(out.rest() + err.rest() + result + "\n");
            } else {
                relay(run, " ");
                exchange.write(captured.result(run.result().join(), captured.mostBytes()) + "\n");
            }
        } finally {
            if (!run.result().isDone()) {
                run.cancel();
            }
            abandoned = true;
            lines.clear();
        }
    }

    private void relay(ActiveRun run, String heartbeat) throws IOException {
        // The empty line only wakes the loop. If the queue is too full for it, the loop is awake.
        var unused = run.result().handle((record, failure) -> lines.offer(""));
        try {
            while (!run.result().isDone() || !lines.isEmpty()) {
                String line = lines.poll(1, TimeUnit.SECONDS);
                exchange.write(line == null ? heartbeat : line);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    private static ObjectNode event(String name) {
        return ClientJson.object().put("event", name);
    }

    /** Turns one stream into events, and never splits a character between two. */
    private final class Events extends Sink {
        private final String name;
        private final ByteArrayOutputStream held = new ByteArrayOutputStream();

        Events(String name) {
            this.name = name;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            try {
                for (int done = 0; done < length; done += EVENT_BYTES) {
                    String line = next(bytes, offset + done, Math.min(EVENT_BYTES, length - done));
                    boolean queued = false;
                    while (!queued && !abandoned) {
                        queued = lines.offer(line, 1, TimeUnit.SECONDS);
                    }
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException();
            }
        }

        /** The start of a character that the program never finished. */
        synchronized String rest() {
            return line(held.toByteArray());
        }

        private synchronized String next(byte[] bytes, int offset, int length) {
            held.write(bytes, offset, length);
            byte[] all = held.toByteArray();
            int whole = Utf8.wholeLength(all);
            held.reset();
            held.write(all, whole, all.length - whole);
            return line(Arrays.copyOf(all, whole));
        }

        private String line(byte[] bytes) {
            return bytes.length == 0 ? "" : Utf8.put(event(name), "data", bytes) + "\n";
        }
    }
}
