package dev.joulebox.playd.session;

import dev.joulebox.playd.Services;
import dev.joulebox.playd.Settings;
import dev.joulebox.playd.limits.Cgroups;
import dev.joulebox.playd.limits.Load;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.limits.Statistics;
import dev.joulebox.playd.store.Store;
import dev.joulebox.plumbing.Digests;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.shell.Shell;
import dev.joulebox.toolchain.spare.Spares;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Keeps sessions in a data folder, from which a later supervisor takes them up again. Threads may share one. */
public final class Supervisor implements AutoCloseable {
    private final Services services;
    private final Map<String, Session> sessions = new ConcurrentHashMap<>();
    private final ScheduledExecutorService reaper = Executors.newSingleThreadScheduledExecutor(Threads.named("expiry"));
    private final SessionFolders folders;
    private final Drafts drafts;
    private final Moves moves;
    private boolean closed;
    private boolean draining;

    private Supervisor(Services services) {
        this.services = services;
        this.folders = new SessionFolders(services);
        this.drafts = new Drafts(this, services);
        this.moves = new Moves(this, drafts, services);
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
            supervisor.folders.reopen(supervisor.moves).forEach(supervisor::enter);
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
        int taken = list().size() + drafts.all().size() + moves.departures().size();
        return isTaking() ? Math.max(0, settings().maxSessions() - taken) : 0;
    }

    /** Whether it has no session at all: none being made, none leaving, and none that is damaged. */
    public synchronized boolean isEmpty() throws IOException {
        return drafts.all().isEmpty()
                && moves.departures().isEmpty()
                && Store.namesIn(services.store().sessions()).isEmpty();
    }

    /** The ids of the sessions that were left out at the start, and whose folders are still there. */
    public List<String> damaged() {
        return folders.damaged();
    }

    public SessionMaker maker() {
        return new SessionMaker(services, drafts);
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
            all.addAll(drafts.all());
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

    synchronized boolean isTaking() {
        return !closed && !draining;
    }

    synchronized void requireTaking() throws OverloadException {
        if (!isTaking()) {
            throw services.load().overload(closed ? "the server is stopping" : "the replica is draining");
        }
    }

    /** Takes a session out of service for a move. Returns whether it did. */
    synchronized boolean withdraw(Session session, boolean cancel) {
        return !closed && session.endForMove(cancel) && sessions.remove(session.id(), session);
    }

    synchronized void enter(Session session) {
        sessions.put(session.id(), session);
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
