package dev.joulebox.playd.session;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.golang.SetupException;
import dev.joulebox.playd.Services;
import dev.joulebox.playd.SessionException;
import dev.joulebox.playd.Settings;
import dev.joulebox.playd.limits.Cgroups;
import dev.joulebox.playd.limits.Load;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.limits.Statistics;
import dev.joulebox.playd.store.Store;
import dev.joulebox.playd.store.StoredSession;
import dev.joulebox.plumbing.Digests;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.shell.Shell;
import dev.joulebox.shell.dispatch.ShellState;
import dev.joulebox.shell.support.JsonFields;
import dev.joulebox.toolchain.spare.Spares;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Keeps sessions in a data folder, from which a later supervisor takes them up again. Threads may share one. */
public final class Supervisor implements AutoCloseable {
    /** Throws if a session of this id may exist elsewhere. */
    public interface IdCheck {
        void requireUnused(String id) throws IOException;
    }

    /** Fills a draft, and says what session it is to be. */
    private interface Filling {
        SessionArchive fill(Session draft) throws IOException, OverloadException;
    }

    private final Services services;
    private final Map<String, Session> sessions = new ConcurrentHashMap<>();
    private final Set<Session> drafts = new HashSet<>();
    private final ScheduledExecutorService reaper = Executors.newSingleThreadScheduledExecutor(Threads.named("expiry"));
    /** The ids of drafts that will keep theirs. */
    private final Set<String> claimed = new HashSet<>();

    private final List<String> damaged = new ArrayList<>();
    private final Moves moves;
    private boolean closed;
    private boolean draining;

    private Supervisor(Services services) {
        this.services = services;
        this.moves = new Moves(this, services);
        this.draining =
                services.settings().replica().isPresent() && services.store().isDraining();
    }

    /** {@code log} hears of the slow steps of a first use, and of failures that no request is there to report. */
    public static Supervisor open(Settings settings, Map<String, String> environment, PrintStream log)
            throws IOException {
        return open(settings, Shell.provision(environment, log), Clock.systemUTC(), log);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    static Supervisor open(Settings settings, Shell shell, Clock clock, PrintStream log) throws IOException {
        Store store = new Store(settings.dataFolder());
        try {
            Optional<Cgroups> cgroups = Cgroups.open(settings.cgroup(), log);
            Load load = new Load(settings.maxRuns());
            Supervisor supervisor = new Supervisor(new Services(settings, shell, store, load, cgroups, clock, log));
            supervisor.reopen();
            supervisor.reaper.scheduleWithFixedDelay(supervisor::expire, 0, 1, TimeUnit.SECONDS);
            return supervisor;
        } catch (IOException e) {
            store.close();
            throw e;
        }
    }

    /** See {@link Shell#keepSpares}. */
    public Spares.Keeping keepSpares() {
        return services.shell().keepSpares();
    }

    public Session create(Optional<Duration> ttl) throws OverloadException, IOException {
        return create(NewSession.lasting(ttl));
    }

    public Session create(NewSession order) throws OverloadException, IOException {
        StoredSession stored = order.over(services, ShellState.INITIAL, Map.of());
        return establish(draft -> new SessionArchive(draft.id(), stored));
    }

    /** A new session with a copy of another's files, directory, variables and labels. */
    public Session fork(Session source, NewSession order) throws OverloadException, IOException {
        StoredSession stored = forkOf(source, order);
        return establish(draft -> {
            Path copy = draft.folder().resolve("fork.tar");
            try (OutputStream out = new FileOutputStream(copy.toFile())) {
                source.export(stored, Optional.empty(), out);
            }
            try (FileTask task = draft.files().begin("the copy")) {
                task.receive(
                        (file, most) -> Files.size(Files.move(copy, file)),
                        settings().limits().archiveBytes());
                SessionArchive.unpack(task, draft.runsFolder(), settings().limits());
            }
            return new SessionArchive(draft.id(), stored);
        });
    }

    /** Writes an export that, restored under a new id and with the order's lifetime, is a fork. */
    public void exportFork(Session source, NewSession order, OutputStream to) throws OverloadException, IOException {
        source.export(forkOf(source, order), Optional.empty(), to);
    }

    /**
     * Makes a session from an export.
     *
     * @param keepId whether it is the same session, moved: with its id, its token and its times
     */
    public Session restore(InputStream export, Optional<Duration> ttl, boolean keepId, IdCheck elsewhere)
            throws OverloadException, IOException {
        Duration lifetime = settings().ttl(ttl);
        List<String> claims = new ArrayList<>();
        try {
            return establish(draft -> {
                try (FileTask task = draft.files().begin("the archive")) {
                    task.receive(FileTask.Upload.of(export), settings().limits().archiveBytes());
                    SessionArchive found = SessionArchive.describe(task);
                    StoredSession was = found.stored();
                    if (keepId) {
                        // In this order, of two replicas that import one id at once, at least one sees the other.
                        claim(found.id());
                        claims.add(found.id());
                        elsewhere.requireUnused(found.id());
                    }
                    SessionArchive.unpack(task, draft.runsFolder(), settings().limits());
                    if (!keepId) {
                        return new SessionArchive(
                                draft.id(), NewSession.lasting(ttl).over(services, was.state(), was.labels()));
                    }
                    Instant expires = ttl.isPresent() ? services.now().plus(lifetime) : remaining(was.expires());
                    return new SessionArchive(found.id(), was.until(expires));
                }
            });
        } finally {
            claims.forEach(this::release);
        }
    }

    /** The session that a token is for. */
    public Optional<Session> openedBy(String token) {
        return SessionToken.claim(token).flatMap(this::find).filter(session -> session.isOpenedBy(Digests.of(token)));
    }

    /** Whether a token has not ended. It has not if its session is leaving. */
    public synchronized boolean honours(String token) {
        return openedBy(token).isPresent()
                || moves.departures().stream()
                        .anyMatch(departure -> departure.frozen().isOpenedBy(Digests.of(token)));
    }

    /** Oldest first. */
    public List<Session> list() {
        return sessions.values().stream()
                .filter(session -> !session.hasExpired())
                .sorted(Comparator.comparing((Session session) -> session.info().created())
                        .thenComparing(Session::id))
                .toList();
    }

    /** Those of {@link #list}, and those that are leaving. */
    public synchronized List<SessionInfo> held() {
        return Stream.concat(list().stream(), moves.departures().stream().map(Departure::frozen))
                .map(Session::info)
                .toList();
    }

    /** How many more sessions it would take. */
    public synchronized int room() {
        int taken = list().size() + drafts.size() + moves.departures().size();
        return isTaking() ? Math.max(0, settings().maxSessions() - taken) : 0;
    }

    /** Whether it has no session at all: none being made, none leaving, and none that is damaged. */
    public synchronized boolean isEmpty() throws IOException {
        return drafts.isEmpty()
                && moves.departures().isEmpty()
                && Store.namesIn(services.store().sessions()).isEmpty();
    }

    /** The ids of the sessions that were left out at the start, and whose folders are still there. */
    public List<String> damaged() {
        return damaged.stream()
                .filter(id -> Files.exists(services.store().sessions().resolve(id)))
                .toList();
    }

    public Moves moves() {
        return moves;
    }

    public Store store() {
        return services.store();
    }

    public synchronized boolean isDraining() {
        return draining;
    }

    /** While it is draining, no session is made here or arrives. That lasts through a restart. */
    public synchronized void setDraining(boolean value) throws IOException {
        services.store().setDraining(value);
        draining = value;
    }

    public Optional<Session> find(String id) {
        return Optional.ofNullable(sessions.get(id)).filter(session -> !session.hasExpired());
    }

    /** Ends a session's runs and removes its files. Returns whether there was such a session. */
    public boolean delete(String id) throws IOException {
        Optional<Session> session = find(id);
        if (session.isEmpty() || !sessions.remove(id, session.get())) {
            return false;
        }
        session.get().discard("the session was deleted");
        return true;
    }

    public Settings settings() {
        return services.settings();
    }

    public Statistics statistics() {
        return services.load().statistics(list().size(), services.cgroups().isPresent());
    }

    /** Cancels every run, and keeps the sessions on disk. */
    @Override
    public void close() throws IOException {
        List<Session> all;
        synchronized (this) {
            closed = true;
            all = new ArrayList<>(sessions.values());
            all.addAll(drafts);
            moves.departures().forEach(departure -> all.add(departure.frozen()));
        }
        reaper.shutdown();
        all.forEach(session -> session.end("playd is stopping"));
        Store store = services.store();
        try (store) {
            for (Session session : all) {
                session.awaitIdle();
            }
            boolean unused = reaper.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException e) {
            throw Threads.interrupted();
        }
    }

    /** A session is made in the scratch folder, and is seen only when it is whole. Meanwhile it holds its place. */
    private Session establish(Filling filling) throws OverloadException, IOException {
        Session draft = draft(services);
        try {
            return adopt(draft, filling.fill(draft));
        } finally {
            abandon(draft);
        }
    }

    /** Frees its place, and deletes it unless it has become a session. */
    void abandon(Session draft) throws IOException {
        synchronized (this) {
            drafts.remove(draft);
        }
        if (Files.exists(draft.folder())) {
            draft.discard("the session could not be made");
        }
    }

    synchronized Session draft(Services under) throws OverloadException, IOException {
        requireOpen();
        if (room() == 0) {
            throw services.load()
                    .overload("the server has its limit of " + settings().maxSessions() + " sessions; delete one");
        }
        Path folder = Files.createTempDirectory(services.store().scratch(), "session");
        Files.createDirectories(folder.resolve("files/home"));
        Files.createDirectories(folder.resolve("files/tmp"));
        StoredSession blank = NewSession.lasting(Optional.empty()).over(services, ShellState.INITIAL, Map.of());
        Session draft = new Session(under, Ids.generate(settings().replica()), folder, blank);
        drafts.add(draft);
        return draft;
    }

    private synchronized Session adopt(Session draft, SessionArchive made) throws OverloadException, IOException {
        requireOpen();
        requireFree(made.id());
        StoredSession stored = made.stored().using(draft.info().diskBytes());
        services.store().write(draft.folder(), stored);
        Path folder = services.store().sessions().resolve(made.id());
        Files.move(draft.folder(), folder, StandardCopyOption.ATOMIC_MOVE);
        Session session = new Session(services, made.id(), folder, stored);
        sessions.put(made.id(), session);
        drafts.remove(draft);
        return session;
    }

    synchronized boolean isTaking() {
        return !closed && !draining;
    }

    synchronized void claim(String id) throws SessionException {
        requireFree(id);
        if (!claimed.add(id)) {
            throw taken(id);
        }
    }

    synchronized boolean isClaimed(String id) {
        return claimed.contains(id);
    }

    synchronized void release(String id) {
        claimed.remove(id);
    }

    /** Takes a session out of service for a move. Returns whether it did. */
    synchronized boolean withdraw(Session session, boolean cancel) {
        return !closed && session.endForMove(cancel) && sessions.remove(session.id(), session);
    }

    synchronized void enter(Session session) {
        sessions.put(session.id(), session);
    }

    Session read(Path folder) throws IOException {
        JsonNode node = JsonFields.parse(Files.readString(folder.resolve(StoredSession.FILE)));
        return new Session(services, String.valueOf(folder.getFileName()), folder, StoredSession.fromJson(node));
    }

    private StoredSession forkOf(Session source, NewSession order) {
        SessionInfo info = source.info();
        return order.over(services, new ShellState(info.directory(), info.environment()), info.labels());
    }

    private synchronized void requireOpen() throws OverloadException {
        if (!isTaking()) {
            throw services.load().overload(closed ? "the server is stopping" : "the replica is draining");
        }
    }

    private void requireFree(String id) throws SessionException {
        if (Files.exists(services.store().sessions().resolve(id))) {
            throw taken(id);
        }
    }

    private static SessionException taken(String id) {
        return new SessionException(SessionException.Reason.CONFLICT, "there is a session '" + id + "' already");
    }

    private Instant remaining(Instant expires) throws SessionException {
        Instant latest = services.now().plus(settings().maxTtl());
        if (!expires.isAfter(services.now())) {
            throw new SessionException(
                    SessionException.Reason.REFUSED, "the session expired at " + expires + "; give 'ttlSeconds'");
        }
        return expires.isAfter(latest) ? latest : expires;
    }

    /** A damaged session is left as it is, for its files' sake. One from a newer Joulebox stops the start. */
    private void reopen() throws IOException {
        try (DirectoryStream<Path> folders =
                Files.newDirectoryStream(services.store().sessions())) {
            for (Path folder : folders) {
                String id = String.valueOf(folder.getFileName());
                Path file = folder.resolve(StoredSession.FILE);
                JsonNode node = JsonFields.object();
                moves.issueReceipt(folder);
                Session session;
                try {
                    node = JsonFields.parse(Files.readString(file));
                    session = new Session(services, id, folder, StoredSession.fromJson(node));
                } catch (IOException | IllegalArgumentException e) {
                    String problem = file + ": " + (e instanceof IOException ? "it cannot be read" : e.getMessage());
                    if (node.path("version").asInt() > StoredSession.VERSION) {
                        throw new SetupException(problem, e);
                    }
                    services.log().println("playd: " + problem + ". The session is left out, and its files are kept.");
                    damaged.add(id);
                    continue;
                }
                if (!moves.resume(session)) {
                    sessions.put(id, session);
                }
            }
        }
    }

    private void expire() {
        for (Session session : List.copyOf(sessions.values())) {
            if (session.hasExpired() && sessions.remove(session.id(), session)) {
                try {
                    services.load().expired();
                    session.discard("the session expired");
                } catch (IOException | RuntimeException e) {
                    services.complain(session.id(), e);
                }
            }
        }
    }
}
