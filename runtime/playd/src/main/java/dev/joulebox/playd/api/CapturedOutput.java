package dev.joulebox.playd.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.run.RunRecord;
import java.io.OutputStream;

/** A run's output, held for an answer that comes at its end. */
public final class CapturedOutput {
    /** For each stream. */
    private static final int MAX_BYTES = 4 << 20;

    private final int limit;
    private final Capture out;
    private final Capture err;

    public CapturedOutput(Fields fields, int defaultBytes) {
        limit = limit(fields, defaultBytes);
        out = new Capture(limit);
        err = new Capture(limit);
    }

    static int limit(Fields fields, int defaultBytes) {
        return (int) fields.number("maxOutputBytes", 0, MAX_BYTES, defaultBytes);
    }

    public int mostBytes() {
        return limit;
    }

    public OutputStream out() {
        return out;
    }

    public OutputStream err() {
        return err;
    }

    public ObjectNode result(RunRecord run, int mostBytes) {
        ObjectNode json = ClientJson.object();
        json.set("run", Views.run(run));
        out.putInto(json, "stdout", mostBytes);
        err.putInto(json, "stderr", mostBytes);
        return json;
    }
}
