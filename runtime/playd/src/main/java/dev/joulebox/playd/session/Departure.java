package dev.joulebox.playd.session;

import dev.joulebox.playd.Services;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.store.MoveRecord;
import dev.joulebox.playd.store.Store;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Optional;

/** A session that does no work here while it is decided whether it leaves. One thread at a time may use it. */
public final class Departure {
    private final Services services;
    private final Moves moves;

    /** The session's folder, under limits that let all of it out. It is used for nothing but the export. */
    private final Session frozen;

    private volatile Optional<MoveRecord> promise;

    Departure(Services services, Moves moves, Session frozen, Optional<MoveRecord> promise) {
        this.services = services;
        this.moves = moves;
        this.frozen = frozen;
        this.promise = promise;
    }

    public String id() {
        return frozen.id();
    }

    /** Once there is one, only the answer of the replica that it names can settle the move. */
    public Optional<MoveRecord> promise() {
        return promise;
    }

    public void export(OutputStream to) throws IOException, OverloadException {
        frozen.export(to);
    }

    /** From here on the session stays frozen, through restarts too, until {@link #stay} or {@link #leave}. */
    public void promise(String move, String peer) throws IOException {
        MoveRecord record = new MoveRecord(move, id(), peer);
        record.write(services.store(), frozen.folder(), MoveRecord.DEPARTURE);
        promise = Optional.of(record);
    }

    /** No other replica has the session or will take it, so it works here again. */
    public void stay() throws IOException {
        Files.deleteIfExists(frozen.folder().resolve(MoveRecord.DEPARTURE));
        Store.flush(frozen.folder());
        moves.settled(this, Optional.of(frozen.under(services)));
    }

    /** The other replica has it. Its receipt may go once this move is no longer open, so the removal must last. */
    public void leave() throws IOException {
        if (Files.exists(frozen.folder())) {
            frozen.discard("the session has moved");
        }
        Store.flush(services.store().sessions());
        moves.settled(this, Optional.empty());
    }

    Session frozen() {
        return frozen;
    }
}
