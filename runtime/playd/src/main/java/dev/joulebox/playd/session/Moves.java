package dev.joulebox.playd.session;

import dev.joulebox.playd.Services;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.store.MoveRecord;
import dev.joulebox.playd.store.Store;
import dev.joulebox.playd.store.StoredSession;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The sessions that are leaving a supervisor or coming to it. However a move is cut, one copy lives:
 *
 * <ol>
 *   <li>The source freezes the session. The target stages an export of it in its scratch folder, where it is not live.
 *   <li>The source stores its promise, and then asks the target to commit.
 *   <li>The target renames the copy into place, together with the move's receipt. That one step decides the move.
 *   <li>The source asks until it has an answer. With a receipt it deletes its copy. With neither a receipt nor a staged
 *       copy, none can come any more, and the source's copy lives again.
 * </ol>
 *
 * <p>The supervisor's lock guards all of this, so that a session is always seen in one place or another.
 */
public final class Moves {
    /** Dropping a staged copy is always safe, and its source commits at once unless it has died. */
    private static final Duration STAGED_LIFETIME = Duration.ofMinutes(1);

    public enum Presence {
        HERE,
        MOVING,
        ABSENT
    }

    private record Staged(MoveRecord record, Session draft, Instant since) {}

    private final Supervisor supervisor;
    private final Drafts drafts;
    private final Services services;
    private final Map<String, Departure> departures = new HashMap<>();
    private final Map<String, Staged> staged = new HashMap<>();

    Moves(Supervisor supervisor, Drafts drafts, Services services) {
        this.supervisor = supervisor;
        this.drafts = drafts;
        this.services = services;
    }

    public static String newName() {
        return SessionToken.randomHex(16);
    }

    public Presence presence(String id) {
        synchronized (supervisor) {
            if (supervisor.find(id).isPresent()) {
                return Presence.HERE;
            }
            return departures.containsKey(id) || drafts.isClaimed(id) ? Presence.MOVING : Presence.ABSENT;
        }
    }

    public List<Departure> departures() {
        synchronized (supervisor) {
            return List.copyOf(departures.values());
        }
    }

    /** Empty if the session has ended, or if it has work under way that may not be cancelled. */
    public Optional<Departure> freeze(Session session, boolean cancel) throws IOException {
        synchronized (supervisor) {
            if (!supervisor.withdraw(session, cancel)) {
                return Optional.empty();
            }
            // It holds the session's place until the last run has stored what it leaves.
            departures.put(session.id(), new Departure(services, this, session, Optional.empty()));
        }
        session.awaitIdle();
        return Optional.of(hold(session, Optional.empty()));
    }

    /** Takes in an export, which becomes a session only by {@link #commit}. */
    public void stage(MoveRecord record, InputStream export) throws IOException, OverloadException {
        drop(other -> other.record().session().equals(record.session()));
        Services roomy = services.forMoving();
        drafts.claim(record.session());
        Session draft = null;
        boolean kept = false;
        try {
            draft = drafts.begin(roomy);
            StoredSession stored;
            try (FileTask task = draft.files().begin("the session")) {
                task.receive(
                        FileTask.Upload.of(export), roomy.settings().limits().archiveBytes());
                SessionArchive found = SessionArchive.describe(task);
                if (!found.id().equals(record.session())) {
                    throw new IllegalArgumentException("the export is of another session");
                }
                SessionArchive.unpack(task, draft.runsFolder(), roomy.settings().limits());
                stored = found.stored().using(draft.info().diskBytes());
            }
            services.store().write(draft.folder(), stored);
            record.write(services.store(), draft.folder(), MoveRecord.ARRIVAL);
            // The source will delete the only other copy.
            services.store().flushAll();
            synchronized (supervisor) {
                staged.put(record.move(), new Staged(record, draft, services.now()));
                kept = true;
            }
        } finally {
            if (!kept) {
                drafts.release(record.session());
                if (draft != null) {
                    drafts.abandon(draft);
                }
            }
        }
    }

    /** Whether the move has happened, now or earlier. Either answer is final. */
    public boolean commit(MoveRecord record) throws IOException {
        Path folder = services.store().sessions().resolve(record.session());
        Staged copy = null;
        try {
            synchronized (supervisor) {
                copy = staged.remove(record.move());
                if (copy != null && supervisor.isTaking()) {
                    Files.move(copy.draft().folder(), folder, StandardCopyOption.ATOMIC_MOVE);
                }
                if (Files.exists(folder.resolve(MoveRecord.ARRIVAL))) {
                    Session session = SessionFolders.read(services, folder);
                    issueReceipt(folder);
                    supervisor.enter(session);
                }
                if (!Files.exists(receipt(record))) {
                    return false;
                }
                flushArrivals();
                return true;
            }
        } finally {
            if (copy != null) {
                discard(copy);
            }
        }
    }

    /** Of the moves to here whose sources may still ask. */
    public List<MoveRecord> receipts() throws IOException {
        synchronized (supervisor) {
            List<MoveRecord> receipts = new ArrayList<>();
            for (String name : Store.namesIn(services.store().receipts())) {
                receipts.add(MoveRecord.read(services.store().receipts().resolve(name)));
            }
            return receipts;
        }
    }

    /** Its source has said, after it was issued, that the move is not open. */
    public void forget(MoveRecord receipt) throws IOException {
        synchronized (supervisor) {
            Files.deleteIfExists(receipt(receipt));
        }
    }

    /** Drops the staged copies that no source has committed in time, or that can no longer be. */
    public void dropStale() throws IOException {
        Instant oldest = services.now().minus(STAGED_LIFETIME);
        drop(copy -> copy.since().isBefore(oldest) || !supervisor.isTaking());
    }

    /** At a start, before any request: finishes an arrival that was cut short, even if its session is damaged. */
    void issueReceipt(Path folder) throws IOException {
        Path arrival = folder.resolve(MoveRecord.ARRIVAL);
        if (Files.exists(arrival)) {
            Store.flush(services.store().sessions());
            Files.move(arrival, receipt(MoveRecord.read(arrival)), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** At a start: returns whether the session is promised to another replica, and so stays frozen. */
    boolean resume(Session session) throws IOException {
        Path file = session.folder().resolve(MoveRecord.DEPARTURE);
        if (!Files.exists(file)) {
            return false;
        }
        MoveRecord promise = MoveRecord.read(file);
        hold(session, Optional.of(promise));
        services.log()
                .println("playd: session " + session.id() + " was moving to " + promise.peer()
                        + ", and waits for that replica's answer");
        return true;
    }

    void settled(Departure departure, Optional<Session> staying) {
        synchronized (supervisor) {
            departures.remove(departure.id());
            staying.ifPresent(supervisor::enter);
        }
    }

    private Departure hold(Session session, Optional<MoveRecord> promise) throws IOException {
        Departure departure = new Departure(services, this, session.under(services.forMoving()), promise);
        synchronized (supervisor) {
            departures.put(session.id(), departure);
        }
        return departure;
    }

    private void flushArrivals() throws IOException {
        Store.flush(services.store().sessions());
        Store.flush(services.store().receipts());
    }

    private void drop(Predicate<Staged> which) throws IOException {
        List<Staged> dropped;
        synchronized (supervisor) {
            dropped = staged.values().stream().filter(which).toList();
            dropped.forEach(copy -> staged.remove(copy.record().move()));
        }
        for (Staged copy : dropped) {
            discard(copy);
        }
    }

    private void discard(Staged copy) throws IOException {
        drafts.release(copy.record().session());
        drafts.abandon(copy.draft());
    }

    private Path receipt(MoveRecord record) {
        return services.store().receipts().resolve(record.move() + ".json");
    }
}
