package dev.joulebox.playd.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.golang.SetupException;
import dev.joulebox.plumbing.Text;
import dev.joulebox.shell.support.JsonFields;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * What one side stores of a session's move.
 *
 * @param move names this one attempt
 * @param peer the replica on the other side
 */
public record MoveRecord(String move, String session, String peer) {
    /** In the folder of a session that is promised to the peer. */
    public static final String DEPARTURE = "departure.json";

    /** In the folder of a session that has come from the peer, until it becomes the move's receipt. */
    public static final String ARRIVAL = "arrival.json";

    private static final int VERSION = 1;

    public MoveRecord {
        if (!move.matches("[0-9a-f]{32}")) {
            throw new IllegalArgumentException(Text.quote(move) + " is not the name of a move");
        }
    }

    /** Nothing can be assumed of a move whose record is damaged, so that is a failure. */
    public static MoveRecord read(Path file) throws IOException {
        try {
            JsonNode node = JsonFields.parse(Files.readString(file));
            JsonFields.checkVersion(node, VERSION);
            return new MoveRecord(
                    JsonFields.text(node, "move"), JsonFields.text(node, "session"), JsonFields.text(node, "peer"));
        } catch (IllegalArgumentException e) {
            throw new SetupException(file + ": " + e.getMessage(), e);
        }
    }

    /** It is on the disk when this returns. */
    public void write(Store store, Path folder, String name) throws IOException {
        ObjectNode node = JsonFields.object()
                .put("version", VERSION)
                .put("move", move)
                .put("session", session)
                .put("peer", peer);
        store.write(folder.resolve(name), node + "\n", true);
        Store.flush(folder);
    }
}
