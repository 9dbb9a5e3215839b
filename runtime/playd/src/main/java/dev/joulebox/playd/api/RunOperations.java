package dev.joulebox.playd.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.run.RunRecord;
import dev.joulebox.playd.session.Session;
import dev.joulebox.plumbing.Threads;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Starts runs, and finds them again while they go on and afterwards. Thread-safe. */
public final class RunOperations {
    private static final int MAX_RUNS_LISTED = 1000;
    private static final long POLL_MILLIS = 50;

    private final Map<String, ActiveRun> active = new ConcurrentHashMap<>();
    private volatile boolean stopping;

    RunOperations() {}

    public ActiveRun start(Session session, RunOrder order, OutputStream out, OutputStream err)
            throws IOException, OverloadException {
        ActiveRun run =
                new ActiveRun(session.id(), session.start(order.request(), order.input(), out, err), order.input());
        String key = key(session, run.id());
        active.put(key, run);
        Threads.start("run " + run.id(), () -> run.follow(() -> active.remove(key)));
        if (stopping) {
            run.cancel();
        }
        return run;
    }

    /** Starts a run for which nobody waits. */
    public ObjectNode detach(Session session, RunOrder order) throws IOException, OverloadException {
        ActiveRun run = start(session, order, OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
        return ClientJson.object().put("id", run.id()).put("running", true);
    }

    /** The newest runs that have ended, oldest first, and the ids of those that have not. */
    public ObjectNode list(Session session, Fields fields, int defaultLimit) throws IOException {
        int limit = (int) fields.number("limit", 0, MAX_RUNS_LISTED, defaultLimit);
        fields.rejectOthers();
        ObjectNode json = ClientJson.object();
        running(session).forEach(json.putArray("running")::add);
        List<String> ended = session.runIds();
        ArrayNode runs = json.putArray("runs");
        for (String id : ended.subList(Math.max(0, ended.size() - limit), ended.size())) {
            session.findRun(id).ifPresent(run -> runs.add(Views.run(run)));
        }
        return json;
    }

    /** The id of the run that began last. */
    public String newest(Session session) {
        return Stream.concat(running(session).stream(), session.runIds().stream())
                .max(Comparator.naturalOrder())
                .orElseThrow(() -> ProblemDetail.NOT_FOUND.because("this session has had no run"));
    }

    public RunRecord ended(Session session, String id) throws IOException {
        return outcome(session, id).orElseThrow(() -> ProblemDetail.CONFLICT.because("run '" + id + "' has not ended"));
    }

    public ActiveRun active(Session session, String id) throws IOException {
        ActiveRun run = active.get(key(session, id));
        if (run == null) {
            throw ProblemDetail.CONFLICT.because("run '" + ended(session, id).id() + "' has ended");
        }
        return run;
    }

    /** Returns when the run is gone. A run that had ended keeps its ending. */
    public ObjectNode cancel(Session session, String id) throws IOException {
        ActiveRun run = active.get(key(session, id));
        if (run == null) {
            return Views.run(ended(session, id));
        }
        run.cancel();
        return Views.run(run.result().join());
    }

    /** Waits as the query asks, or until the client has {@code left}, and reads the run's output so far. */
    public OutputQuery.Reading read(Session session, String id, OutputQuery query, BooleanSupplier left)
            throws IOException {
        ActiveRun run = active.get(key(session, id));
        long deadline = System.nanoTime() + query.patience().toNanos();
        try {
            while (run != null
                    && !run.result().isDone()
                    && deadline - System.nanoTime() > 0
                    && !left.getAsBoolean()
                    && !query.isMet(session.output(), id)) {
                Thread.sleep(POLL_MILLIS);
            }
        } catch (InterruptedException e) {
            throw Threads.interrupted();
        }
        // In this order, a run that is said to have ended has all of its output.
        return query.read(outcome(session, id), session.output(), id);
    }

    void stop() {
        stopping = true;
        active.values().forEach(ActiveRun::cancel);
    }

    boolean isStopping() {
        return stopping;
    }

    /** Empty while it goes on. */
    private Optional<RunRecord> outcome(Session session, String id) throws IOException {
        // In this order, a run that ends meanwhile is seen in one place or the other.
        boolean running = active.containsKey(key(session, id));
        Optional<RunRecord> record = session.findRun(id);
        if (record.isEmpty() && !running) {
            throw ProblemDetail.NOT_FOUND.because("this session has no run '" + id + "'");
        }
        return record;
    }

    private List<String> running(Session session) {
        return active.values().stream()
                .filter(run -> run.session().equals(session.id()))
                .map(ActiveRun::id)
                .sorted()
                .toList();
    }

    private static String key(Session session, String run) {
        return session.id() + "/" + run;
    }
}
