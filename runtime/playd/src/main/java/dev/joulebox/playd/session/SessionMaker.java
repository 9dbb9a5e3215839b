package dev.joulebox.playd.session;

import dev.joulebox.playd.Services;
import dev.joulebox.playd.SessionException;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.store.StoredSession;
import dev.joulebox.shell.dispatch.ShellState;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes a supervisor's sessions: empty, as a copy of another, or from an export. Threads may share one. */
public final class SessionMaker {
    /** Throws if a session of this id may exist elsewhere. */
    public interface IdCheck {
        void requireUnused(String id) throws IOException;
    }

    /** Fills a draft, and says what session it is to be. */
    private interface Filling {
        SessionArchive fill(Session draft) throws IOException, OverloadException;
    }

    private final Services services;
    private final Drafts drafts;

    SessionMaker(Services services, Drafts drafts) {
        this.services = services;
        this.drafts = drafts;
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
                        services.settings().limits().archiveBytes());
                SessionArchive.unpack(
                        task, draft.runsFolder(), services.settings().limits());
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
        Duration lifetime = services.settings().ttl(ttl);
        List<String> claims = new ArrayList<>();
        try {
            return establish(draft -> {
                try (FileTask task = draft.files().begin("the archive")) {
                    task.receive(
                            FileTask.Upload.of(export),
                            services.settings().limits().archiveBytes());
                    SessionArchive found = SessionArchive.describe(task);
                    StoredSession was = found.stored();
                    if (keepId) {
                        // In this order, of two replicas that import one id at once, at least one sees the other.
                        drafts.claim(found.id());
                        claims.add(found.id());
                        elsewhere.requireUnused(found.id());
                    }
                    SessionArchive.unpack(
                            task, draft.runsFolder(), services.settings().limits());
                    if (!keepId) {
                        return new SessionArchive(
                                draft.id(), NewSession.lasting(ttl).over(services, was.state(), was.labels()));
                    }
                    Instant expires = ttl.isPresent() ? services.now().plus(lifetime) : remaining(was.expires());
                    return new SessionArchive(found.id(), was.until(expires));
                }
            });
        } finally {
            claims.forEach(drafts::release);
        }
    }

    private Session establish(Filling filling) throws OverloadException, IOException {
        Session draft = drafts.begin(services);
        try {
            return drafts.adopt(draft, filling.fill(draft));
        } finally {
            drafts.abandon(draft);
        }
    }

    private StoredSession forkOf(Session source, NewSession order) {
        SessionInfo info = source.info();
        return order.over(services, new ShellState(info.directory(), info.environment()), info.labels());
    }

    private Instant remaining(Instant expires) throws SessionException {
        Instant latest = services.now().plus(services.settings().maxTtl());
        if (!expires.isAfter(services.now())) {
            throw new SessionException(
                    SessionException.Reason.REFUSED, "the session expired at " + expires + "; give 'ttlSeconds'");
        }
        return expires.isAfter(latest) ? latest : expires;
    }
}
