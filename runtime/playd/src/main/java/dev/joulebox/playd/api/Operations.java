package dev.joulebox.playd.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.SessionException;
import dev.joulebox.playd.Settings;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.limits.Statistics;
import dev.joulebox.playd.session.Moves;
import dev.joulebox.playd.session.NewSession;
import dev.joulebox.playd.session.Session;
import dev.joulebox.playd.session.SessionInfo;
import dev.joulebox.playd.session.SessionMaker;
import dev.joulebox.playd.session.Supervisor;
import dev.joulebox.plumbing.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What clients can ask of a supervisor, whichever protocol they speak. Thread-safe.
 *
 * <p>Every way to a session is here, and takes the client's {@link Authority}. Whoever has a session may work in it.
 */
public final class Operations {
    private final Supervisor supervisor;
    private final PrintStream log;
    private final RunOperations runs = new RunOperations();

    public Operations(Supervisor supervisor, PrintStream log) {
        this.supervisor = supervisor;
        this.log = log;
    }

    public static String version() {
        return Objects.requireNonNullElse(Operations.class.getPackage().getImplementationVersion(), "development");
    }

    public Settings settings() {
        return supervisor.settings();
    }

    public RunOperations runs() {
        return runs;
    }

    public Supervisor supervisor() {
        return supervisor;
    }

    public ObjectNode view(SessionInfo session) {
        ObjectNode json = Views.session(session);
        settings().replica().ifPresent(name -> json.put("replica", name));
        return json;
    }

    /** Of a session's token. */
    public Optional<Authority> authorityOf(String token) {
        return supervisor
                .openedBy(token)
                .map(session -> new Authority(
                        Optional.of(session.id()),
                        () -> supervisor.openedBy(token).isPresent() || supervisor.honours(token)));
    }

    /** It counts the sessions and runs that the client reaches. */
    public ObjectNode health(Authority client) {
        List<SessionInfo> reached = reached(client).toList();
        int active = reached.stream().mapToInt(SessionInfo::activeRuns).sum();
        return Views.health(reached.size(), active, supervisor.statistics().cgroups(), settings());
    }

    public Statistics statistics(Authority client) {
        client.requireServer("read the server's metrics");
        return supervisor.statistics();
    }

    /** A session that the client does not reach is refused as one that does not exist. */
    public Session session(Authority client, String id) {
        return supervisor.find(id).filter(found -> client.reaches(id)).orElseThrow(() -> missed(client, id));
    }

    /** With a {@code label}, NAME or NAME=VALUE, only those that have it. */
    public ObjectNode listSessions(Authority client, Fields fields) {
        Optional<String> label = fields.text("label");
        ObjectNode json = ClientJson.object();
        ArrayNode sessions = json.putArray("sessions");
        reached(client)
                .filter(session -> label.isEmpty() || has(session.labels(), label.get()))
                .forEach(session -> sessions.add(view(session)));
        return json;
    }

    public ObjectNode createSession(Authority client, Fields fields) throws IOException, OverloadException {
        client.requireServer("create one");
        return view(supervisor.maker().create(order(fields)).info());
    }

    public ObjectNode forkSession(Authority client, String id, Fields fields) throws IOException, OverloadException {
        client.requireServer("fork one");
        return view(supervisor.maker().fork(session(client, id), order(fields)).info());
    }

    public void exportSession(Authority client, String id, OutputStream to) throws IOException, OverloadException {
        client.requireServer("export one");
        session(client, id).export(to);
    }

    public ObjectNode importSession(Authority client, InputStream export, Fields fields, SessionMaker.IdCheck elsewhere)
            throws IOException, OverloadException {
        client.requireServer("import one");
        return view(supervisor
                .maker()
                .restore(export, fields.seconds("ttlSeconds"), fields.flag("keepId"), elsewhere)
                .info());
    }

    public ObjectNode extendSession(Authority client, String id, Fields fields) throws IOException {
        client.requireServer("extend one");
        Session session = session(client, id);
        Duration ttl = fields.seconds("ttlSeconds").orElse(settings().defaultTtl());
        fields.rejectOthers();
        return view(session.extend(ttl));
    }

    public void deleteSession(Authority client, String id) throws IOException {
        client.requireServer("delete one");
        if (!supervisor.delete(id)) {
            throw missed(client, id);
        }
    }

    public ObjectNode issueToken(Authority client, String id) throws IOException {
        client.requireServer("issue a token");
        return ClientJson.object().put("token", session(client, id).issueToken());
    }

    public void revokeToken(Authority client, String id) throws IOException {
        client.requireServer("revoke a token");
        session(client, id).revokeToken();
    }

    public String bundleOfRun(Session session, String id) throws IOException {
        String revision = runs.ended(session, id)
                .policyRevision()
                .orElseThrow(() ->
                        ProblemDetail.NOT_FOUND.because("run '" + id + "' launched nothing, so it has no bundle"));
        return session.bundle(revision).orElseThrow(() -> noBundle(revision));
    }

    /** All sessions share one store of bundles, so a session's token gets only those that its own runs name. */
    public String bundle(Authority client, Session session, String revision) throws IOException {
        if (client.session().isPresent() && !ranUnder(session, revision)) {
            throw noBundle(revision);
        }
        return session.bundle(revision).orElseThrow(() -> noBundle(revision));
    }

    /** Every bundle that this process keeps, by the name of its file. */
    public ObjectNode bundles(Authority client) throws IOException {
        client.requireServer("read every bundle");
        ObjectNode json = ClientJson.object();
        json.putArray("replicas");
        ObjectNode bundles = json.putObject("bundles");
        for (String name : supervisor.store().bundles().names()) {
            bundles.set(name, supervisor.store().bundles().read(name));
        }
        return json;
    }

    /** Deletes the bundles that have long been unused and that no session's runs name. Returns how many. */
    public int pruneBundles(Authority client, Fields fields) throws IOException {
        client.requireServer("prune bundles");
        Duration unused = fields.seconds("unusedSeconds").orElseThrow(() -> Fields.missing("unusedSeconds"));
        if (unused.compareTo(settings().maxTimeout()) < 0) {
            throw ProblemDetail.BAD_REQUEST.because("a run may use its bundle for "
                    + Text.seconds(settings().maxTimeout()) + ", so only those unused for that long can be pruned");
        } else if (supervisor.isDraining()) {
            return 0;
        }
        Set<String> named = new HashSet<>();
        for (Session session : supervisor.list()) {
            session.runs().forEach(run -> named.addAll(run.revisions()));
        }
        return supervisor.store().bundles().prune(Instant.now().minus(unused), named);
    }

    /** Cancels every run, and any that still starts, so that their clients get a result before playd exits. */
    public void stop() {
        runs.stop();
    }

    public boolean isServing() {
        return !runs.isStopping();
    }

    public void requireServing() {
        if (!isServing()) {
            throw ProblemDetail.SHUTTING_DOWN.because("playd is shutting down");
        }
    }

    /** For the operator. */
    public void report(String news) {
        log.println("playd: " + news);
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
                case CONFLICT -> ProblemDetail.CONFLICT;
                case DISK_LIMIT -> ProblemDetail.DISK_LIMIT;
                case MOVING -> ProblemDetail.UNAVAILABLE;
                case INTERRUPTED -> ProblemDetail.INTERRUPTED;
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

    private Stream<SessionInfo> reached(Authority client) {
        return supervisor.held().stream().filter(session -> client.reaches(session.id()));
    }

    public static NewSession order(Fields fields) {
        NewSession order = new NewSession(
                fields.seconds("ttlSeconds"),
                fields.map("labels").orElse(Map.of()),
                fields.map("environment").orElse(Map.of()));
        fields.rejectOthers();
        return order;
    }

    private static boolean has(Map<String, String> labels, String wanted) {
        String[] parts = wanted.split("=", 2);
        return parts.length == 1 ? labels.containsKey(wanted) : parts[1].equals(labels.get(parts[0]));
    }

    private static boolean ranUnder(Session session, String revision) throws IOException {
        for (String id : session.runIds()) {
            if (session.findRun(id)
                    .filter(run -> run.revisions().contains(revision))
                    .isPresent()) {
                return true;
            }
        }
        return false;
    }

    private static ApiException noBundle(String revision) {
        return ProblemDetail.NOT_FOUND.because("this session has no bundle '" + revision + "'");
    }

    /** A replica is given only requests for a session that it had a moment ago, and which may now be on another. */
    private ApiException missed(Authority client, String id) {
        boolean mayHaveMoved = settings().replica().isPresent()
                ? supervisor.find(id).isEmpty()
                : supervisor.moves().presence(id) == Moves.Presence.MOVING;
        return mayHaveMoved && client.session().map(id::equals).orElse(true)
                ? ProblemDetail.UNAVAILABLE.because("the session '" + id + "' is moving or has just ended; try again")
                : noSession(id);
    }

    public static ApiException noSession(String id) {
        return ProblemDetail.NOT_FOUND.because("there is no session '" + id + "'; it may have expired");
    }
}
