package dev.joulebox.playd.session;

import dev.joulebox.playd.Services;
import dev.joulebox.playd.SessionException;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.store.StoredSession;
import dev.joulebox.shell.dispatch.ShellState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The sessions that are being made or are arriving. Each lies in the scratch folder, holds a place, and is seen only when
 * it is whole. The supervisor's lock guards them, so that a place or an id is always counted once.
 */
final class Drafts {
    private final Supervisor supervisor;
    private final Services services;
    private final Set<Session> drafts = new HashSet<>();
    /** The ids of drafts that will keep theirs. */
    private final Set<String> claimed = new HashSet<>();

    Drafts(Supervisor supervisor, Services services) {
        this.supervisor = supervisor;
        this.services = services;
    }

    List<Session> all() {
        synchronized (supervisor) {
            return List.copyOf(drafts);
        }
    }

    Session begin(Services under) throws OverloadException, IOException {
        synchronized (supervisor) {
            supervisor.requireTaking();
            if (supervisor.room() == 0) {
                throw services.load()
                        .overload("the server has its limit of "
                                + services.settings().maxSessions() + " sessions; delete one");
            }
            Path folder = Files.createTempDirectory(services.store().scratch(), "session");
            Files.createDirectories(folder.resolve("files/home"));
            Files.createDirectories(folder.resolve("files/tmp"));
            StoredSession blank = NewSession.lasting(Optional.empty()).over(services, ShellState.INITIAL, Map.of());
            Session draft = new Session(under, Ids.generate(services.settings().replica()), folder, blank);
            drafts.add(draft);
            return draft;
        }
    }

    Session adopt(Session draft, SessionArchive made) throws OverloadException, IOException {
        synchronized (supervisor) {
            supervisor.requireTaking();
            requireFree(made.id());
            StoredSession stored = made.stored().using(draft.info().diskBytes());
            services.store().write(draft.folder(), stored);
            Path folder = services.store().sessions().resolve(made.id());
            Files.move(draft.folder(), folder, StandardCopyOption.ATOMIC_MOVE);
            Session session = new Session(services, made.id(), folder, stored);
            supervisor.enter(session);
            drafts.remove(draft);
            return session;
        }
    }

    /** Frees its place, and deletes it unless it has become a session. */
    void abandon(Session draft) throws IOException {
        synchronized (supervisor) {
            drafts.remove(draft);
        }
        if (Files.exists(draft.folder())) {
            draft.discard("the session could not be made");
        }
    }

    void claim(String id) throws SessionException {
        synchronized (supervisor) {
            requireFree(id);
            if (!claimed.add(id)) {
                throw taken(id);
            }
        }
    }

    boolean isClaimed(String id) {
        synchronized (supervisor) {
            return claimed.contains(id);
        }
    }

    void release(String id) {
        synchronized (supervisor) {
            claimed.remove(id);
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
}
