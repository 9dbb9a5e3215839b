package dev.joulebox.playd.session;

import dev.joulebox.playd.Services;
import dev.joulebox.playd.SessionException;
import dev.joulebox.playd.Settings;
import dev.joulebox.playd.limits.Load;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.limits.Watchdog;
import dev.joulebox.playd.run.Activity;
import dev.joulebox.playd.run.Execution;
import dev.joulebox.playd.run.KeptOutput;
import dev.joulebox.playd.run.RunHandle;
import dev.joulebox.playd.run.RunLog;
import dev.joulebox.playd.run.RunRecord;
import dev.joulebox.playd.run.RunRequest;
import dev.joulebox.playd.store.StoredSession;
import dev.joulebox.plumbing.Digests;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.shell.dispatch.ShellState;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One agent's home, with the directory and variables that its commands leave. Threads may share one. Once it is deleted
 * or has expired, what would touch it throws a {@link SessionException}.
 */
public final class Session {
    private final Services services;
    private final String id;
    private final Path folder;
    private final Activity activity;
    private final RunLog log;
    private final HomeFiles files;
    private volatile StoredSession stored;

    Session(Services services, String id, Path folder, StoredSession stored) throws IOException {
        this.services = services;
        this.id = id;
        this.folder = folder;
        this.stored = stored;
        this.activity = new Activity(services, id, folder.resolve("files"));
        this.log = new RunLog(
                services.store(), id, runsFolder(), services.settings().limits().keptOutputBytes());
        this.files = new HomeFiles(services, activity);
    }

    public String id() {
        return id;
    }

    public SessionInfo info() {
        StoredSession now = stored;
        return new SessionInfo(
                id,
                now.created(),
                now.expires(),
                now.state().directory(),
                now.state().environment(),
                now.labels(),
                activity.count(Load.Kind.RUNS),
                activity.usage().map(Watchdog.Usage::bytes).orElse(now.diskBytes()));
    }

    /** Lets the session live for this long from now. */
    public SessionInfo extend(Duration ttl) throws IOException {
        Instant expires = services.now().plus(services.settings().ttl(Optional.of(ttl)));
        synchronized (this) {
            activity.checkOpen();
            save(stored.until(expires));
        }
        return info();
    }

    /**
     * Starts a run, and returns at once. Other threads write its output, and close no stream. One object for both
     * outputs gets them in order; an output that fails cancels the run.
     */
    public RunHandle start(RunRequest request, InputStream in, OutputStream out, OutputStream err)
            throws OverloadException, IOException {
        Settings settings = services.settings();
        Duration timeout = request.detached() && request.timeout().isEmpty()
                ? settings.maxTimeout()
                : settings.timeout(request.timeout());
        if (request.directory().isPresent()) {
            files.requireFolder(request.directory().get());
        }
        ShellState usual = stored.state().with(request.environment());
        ShellState state = new ShellState(request.directory().orElse(usual.directory()), usual.environment());
        Activity.Task task = activity.admit(Load.Kind.RUNS);
        RunHandle handle = new RunHandle(log.nextId(), task);
        Execution execution = new Execution(services, log, handle.id(), request, task);
        try {
            execution.begin();
        } catch (IOException | RuntimeException e) {
            task.close();
            throw e;
        }
        Threads.start("run", () -> {
            try {
                RunRecord record;
                try (task) {
                    record = execution.run(state, timeout, in, out, err);
                    conclude(record, state, execution.left().map(left -> carried(request, state, left)));
                }
                handle.result().complete(record);
            } catch (RuntimeException | Error e) {
                handle.result().completeExceptionally(e);
            }
        });
        return handle;
    }

    /** {@link #start}, and wait for the end. */
    public RunRecord run(RunRequest request, InputStream in, OutputStream out, OutputStream err)
            throws OverloadException, IOException {
        return start(request, in, out, err).await();
    }

    /** The latest thousand that have ended, oldest first. */
    public List<RunRecord> runs() throws IOException {
        return log.all();
    }

    /** Those of {@link #runs}, for which no record is read. */
    public List<String> runIds() {
        return log.ids();
    }

    /** One that has ended. */
    public Optional<RunRecord> findRun(String runId) throws IOException {
        return log.find(runId);
    }

    /** Of its runs, ended or not. */
    public KeptOutput output() {
        return log.output();
    }

    /** The JSON of the bundle with a revision that a run's record names. */
    public Optional<String> bundle(String policyRevision) throws IOException {
        return services.store().bundles().find(policyRevision);
    }

    /** Paths are relative to the home, or begin with it or {@code /tmp}. Links are followed while they stay in that. */
    public void readFile(String path, OutputStream to) throws IOException, OverloadException {
        files.read(path, to);
    }

    /** Replaces a file in one step, and makes the folders above it. */
    public void writeFile(String path, InputStream content) throws IOException, OverloadException {
        files.write(path, content);
    }

    /** By name. */
    public List<FileEntry> listFiles(String path) throws IOException, OverloadException {
        return files.list(path);
    }

    /** A link is removed, and not what it leads to. */
    public void deleteFile(String path, boolean recursive) throws IOException, OverloadException {
        files.delete(path, recursive);
    }

    /** Gives a file or folder its new path, and makes the folders above that. */
    public void moveFile(String from, String to, boolean overwrite) throws IOException, OverloadException {
        files.move(from, to, overwrite);
    }

    /** What a folder holds, as a tar. */
    public void readArchive(String path, OutputStream to) throws IOException, OverloadException {
        files.pack(path, to);
    }

    /** Unpacks a tar, which may be compressed, over what a folder holds. */
    public void writeArchive(String path, InputStream archive) throws IOException, OverloadException {
        files.unpack(path, archive);
    }

    /** Writes all that {@link SessionMaker#restore} needs to make the session again. */
    public void export(OutputStream to) throws IOException, OverloadException {
        export(stored, Optional.of(runsFolder()), to);
    }

    /** A token that reaches this session alone, in place of any that it had. */
    public String issueToken() throws IOException {
        String token = SessionToken.generate(id);
        keepToken(Optional.of(Digests.of(token)));
        return token;
    }

    public void revokeToken() throws IOException {
        keepToken(Optional.empty());
    }

    /** Whether its token has this digest. */
    public boolean isOpenedBy(String tokenDigest) {
        return stored.tokenDigest()
                .filter(digest -> SessionToken.matches(tokenDigest, digest))
                .isPresent();
    }

    void export(StoredSession as, Optional<Path> runs, OutputStream to) throws IOException, OverloadException {
        try (FileTask task = files.begin("the session")) {
            new SessionArchive(id, as).write(task, runs, to);
        }
    }

    HomeFiles files() {
        return files;
    }

    Path folder() {
        return folder;
    }

    Path runsFolder() {
        return folder.resolve("runs");
    }

    boolean hasExpired() {
        return !services.now().isBefore(stored.expires());
    }

    /** Cancels what is under way, and admits nothing more. */
    synchronized void end(String why) {
        activity.end(why);
    }

    synchronized boolean endForMove(boolean cancel) {
        return activity.endForMove(cancel);
    }

    /** The same session, open again. This one must have ended, or never have been used. */
    Session under(Services others) throws IOException {
        return new Session(others, id, folder, stored);
    }

    void awaitIdle() throws IOException {
        activity.awaitIdle();
    }

    void discard(String why) throws IOException {
        end(why);
        awaitIdle();
        services.store().discard(folder);
    }

    private synchronized void keepToken(Optional<String> digest) throws IOException {
        activity.checkOpen();
        save(stored.openedBy(digest));
    }

    private static ShellState carried(RunRequest request, ShellState before, ShellState left) {
        if (request.detached()) {
            return before;
        }
        return request.directory().isPresent() ? new ShellState(before.directory(), left.environment()) : left;
    }

    /** The run has happened, so a failure to store it is the operator's news and does not change its result. */
    private void conclude(RunRecord record, ShellState before, Optional<ShellState> after) {
        services.load().ended(record.ending(), record.duration());
        try {
            log.end(record);
            synchronized (this) {
                ShellState state =
                        after.map(left -> stored.state().changed(before, left)).orElse(stored.state());
                save(stored.with(state));
            }
        } catch (IOException | IllegalArgumentException e) {
            services.complain(id, e);
        }
    }

    private void save(StoredSession changed) throws IOException {
        StoredSession measured = changed.using(info().diskBytes());
        if (!measured.equals(stored)) {
            services.store().write(folder, measured);
            stored = measured;
        }
    }
}
