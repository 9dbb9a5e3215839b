package dev.joulebox.playd.session;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.golang.SetupException;
import dev.joulebox.playd.Services;
import dev.joulebox.playd.Settings;
import dev.joulebox.playd.limits.Cgroups;
import dev.joulebox.playd.limits.Load;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.limits.Statistics;
import dev.joulebox.playd.store.Store;
import dev.joulebox.playd.store.StoredSession;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.shell.Shell;
import dev.joulebox.shell.dispatch.ShellState;
import dev.joulebox.shell.support.JsonFields;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Keeps sessions in a data folder, from which a later supervisor takes them up again. Threads may share one. */
public final class Supervisor implements AutoCloseable {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int ID_BYTES = 12;

    private final Services services;
    private final Map<String, Session> sessions = new ConcurrentHashMap<>();
    private final ScheduledExecutorService reaper = Executors.newSingleThreadScheduledExecutor(Threads.named("expiry"));
    private boolean closed;

    private Supervisor(Services services) {
        this.services = services;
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

    public synchronized Session create(Optional<Duration> ttl) throws OverloadException, IOException {
        Instant now = services.now();
        StoredSession stored = new StoredSession(now, now.plus(settings().ttl(ttl)), ShellState.INITIAL, 0);
        if (closed) {
            throw services.load().overload("the server is stopping");
        } else if (list().size() >= settings().maxSessions()) {
            throw services.load()
                    .overload("the server has its limit of " + settings().maxSessions() + " sessions; delete one");
        }
        byte[] random = new byte[ID_BYTES];
        RANDOM.nextBytes(random);
        String id = HexFormat.of().formatHex(random);

        Path partial = Files.createTempDirectory(services.store().scratch(), "session");
        Files.createDirectories(partial.resolve("files/home"));
        Files.createDirectories(partial.resolve("files/tmp"));
        services.store().write(partial.resolve(StoredSession.FILE), stored.toJson(), true);
        Path folder = Files.move(partial, services.store().sessions().resolve(id), StandardCopyOption.ATOMIC_MOVE);
        Session session = new Session(services, id, folder, stored);
        sessions.put(id, session);
        return session;
    }

    /** Oldest first. */
    public List<Session> list() {
        return sessions.values().stream()
                .filter(session -> !session.hasExpired())
                .sorted(Comparator.comparing((Session session) -> session.info().created())
                        .thenComparing(Session::id))
                .toList();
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
        synchronized (this) {
            closed = true;
        }
        reaper.shutdown();
        sessions.values().forEach(session -> session.end("playd is stopping"));
        Store store = services.store();
        try (store) {
            for (Session session : sessions.values()) {
                session.awaitIdle();
            }
            boolean unused = reaper.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException e) {
            throw Threads.interrupted();
        }
    }

    /** A damaged session is left as it is, for its files' sake. One from a newer Joulebox stops the start. */
    private void reopen() throws IOException {
        try (DirectoryStream<Path> folders =
                Files.newDirectoryStream(services.store().sessions())) {
            for (Path folder : folders) {
                String id = String.valueOf(folder.getFileName());
                Path file = folder.resolve(StoredSession.FILE);
                JsonNode node = JsonFields.object();
                try {
                    node = JsonFields.parse(Files.readString(file));
                    sessions.put(id, new Session(services, id, folder, StoredSession.fromJson(node)));
                } catch (IOException | IllegalArgumentException e) {
                    String problem = file + ": " + (e instanceof IOException ? "it cannot be read" : e.getMessage());
                    if (node.path("version").asInt() > StoredSession.VERSION) {
                        throw new SetupException(problem, e);
                    }
                    services.log().println("playd: " + problem + ". The session is left out, and its files are kept.");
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
