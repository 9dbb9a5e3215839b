package dev.joulebox.playd.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.SessionException;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.run.RunRecord;
import dev.joulebox.playd.session.Session;
import dev.joulebox.playd.session.Supervisor;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** What clients can ask of a supervisor, whichever protocol they speak. Thread-safe. */
public final class Operations {
    private static final int MAX_RUNS_LISTED = 1000;

    private final Supervisor supervisor;
    private final PrintStream log;
    private final Map<String, ActiveRun> active = new ConcurrentHashMap<>();
    private volatile boolean stopping;

    public Operations(Supervisor supervisor, PrintStream log) {
        this.supervisor = supervisor;
        this.log = log;
    }

    public static String version() {
        return Objects.requireNonNullElse(Operations.class.getPackage().getImplementationVersion(), "development");
    }

    public Supervisor supervisor() {
        return supervisor;
    }

    public ObjectNode health() {
        return Views.health(supervisor.statistics(), supervisor.settings());
    }

    public ObjectNode createSession(Fields fields) throws IOException, OverloadException {
        Optional<Duration> ttl = fields.seconds("ttlSeconds");
        fields.rejectOthers();
        return Views.session(supervisor.create(ttl).info());
    }

    public ObjectNode listSessions() {
        ObjectNode json = ClientJson.object();
        ArrayNode sessions = json.putArray("sessions");
        supervisor.list().forEach(session -> sessions.add(Views.session(session.info())));
        return json;
    }

    public Session session(String id) {
        return supervisor.find(id).orElseThrow(() -> noSession(id));
    }

    public ObjectNode extendSession(Session session, Fields fields) throws IOException {
        Duration ttl = fields.seconds("ttlSeconds").orElse(supervisor.settings().defaultTtl());
        fields.rejectOthers();
        return Views.session(session.extend(ttl));
    }

    public void deleteSession(String id) throws IOException {
        if (!supervisor.delete(id)) {
            throw noSession(id);
        }
    }

    public ActiveRun start(Session session, RunOrder order, OutputStream out, OutputStream err)
            throws IOException, OverloadException {
        ActiveRun run =
                new ActiveRun(session.id(), session.start(order.request(), order.input(), out, err), order.input());
        String key = key(session, run.id());
        active.put(key, run);
        Thread follower = new Thread(() -> run.follow(() -> active.remove(key)), "playd-run-" + run.id());
        follower.setDaemon(true);
        follower.start();
        if (stopping) {
            run.cancel();
        }
        return run;
    }

    /** The newest runs that have ended, oldest first, and the ids of those that have not. */
    public ObjectNode listRuns(Session session, Fields fields, int defaultLimit) throws IOException {
        int limit = (int) fields.number("limit", 0, MAX_RUNS_LISTED, defaultLimit);
        fields.rejectOthers();
        ObjectNode json = ClientJson.object();
        ArrayNode running = json.putArray("running");
        active.values().stream()
                .filter(run -> run.session().equals(session.id()))
                .map(ActiveRun::id)
                .sorted()
                .forEach(running::add);
        List<RunRecord> ended = session.runs();
        ArrayNode runs = json.putArray("runs");
        ended.stream().skip(Math.max(0, ended.size() - limit)).forEach(run -> runs.add(Views.run(run)));
        return json;
    }

    public RunRecord endedRun(Session session, String id) throws IOException {
        // In this order, a run that ends meanwhile is seen in one place or the other.
        boolean running = active.containsKey(key(session, id));
        return session.findRun(id)
                .orElseThrow(() -> running
                        ? ProblemDetail.CONFLICT.because("run '" + id + "' has not ended")
                        : ProblemDetail.NOT_FOUND.because("this session has no run '" + id + "'"));
    }

    public ActiveRun activeRun(Session session, String id) throws IOException {
        ActiveRun run = active.get(key(session, id));
        if (run == null) {
            throw ProblemDetail.CONFLICT.because("run '" + endedRun(session, id).id() + "' has ended");
        }
        return run;
    }

    /** Returns when the run is gone. A run that had ended keeps its ending. */
    public ObjectNode cancelRun(Session session, String id) throws IOException {
        ActiveRun run = active.get(key(session, id));
        if (run == null) {
            return Views.run(endedRun(session, id));
        }
        run.cancel();
        return Views.run(run.result().join());
    }

    public String bundleOfRun(Session session, String id) throws IOException {
        String revision = endedRun(session, id)
                .policyRevision()
                .orElseThrow(() ->
                        ProblemDetail.NOT_FOUND.because("run '" + id + "' launched nothing, so it has no bundle"));
        return bundle(session, revision);
    }

    public String bundle(Session session, String revision) throws IOException {
        return session.bundle(revision)
                .orElseThrow(() -> ProblemDetail.NOT_FOUND.because("this session has no bundle '" + revision + "'"));
    }

    /** Cancels every run, and any that still starts, so that their clients get a result before playd exits. */
    public void stop() {
        stopping = true;
        active.values().forEach(ActiveRun::cancel);
    }

    public void requireServing() {
        if (stopping) {
            throw ProblemDetail.SHUTTING_DOWN.because("playd is shutting down");
        }
    }

    /** What to tell the client. Our own failures name host paths, so their details go to the log alone. */
    public ApiException explain(Throwable failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof ApiException known) {
            return known;
        } else if (failure instanceof OverloadException) {
            return ProblemDetail.OVERLOADED.because(message);
        } else if (failure instanceof IllegalArgumentException) {
            return ProblemDetail.BAD_REQUEST.because(message);
        } else if (failure instanceof SessionException refusal) {
            ProblemDetail problem = switch (refusal.reason()) {
                case NOT_FOUND -> ProblemDetail.NOT_FOUND;
                case REFUSED -> ProblemDetail.BAD_REQUEST;
                case DISK_LIMIT -> ProblemDetail.DISK_LIMIT;
            };
            return problem.because(message);
        } else if (failure instanceof IOException) {
            log.println("playd: a request failed: " + failure.toString().replaceAll("\\p{Cc}", "?"));
        } else {
            log.println("playd: internal error; please report it");
            failure.printStackTrace(log);
        }
        return ProblemDetail.INTERNAL.because("playd failed; its log has the cause");
    }

    private static String key(Session session, String run) {
        return session.id() + "/" + run;
    }

    private static ApiException noSession(String id) {
        return ProblemDetail.NOT_FOUND.because("there is no session '" + id + "'; it may have expired");
    }
}
