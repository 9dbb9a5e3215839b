package dev.joulebox.playd.session;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.SessionException;
import dev.joulebox.playd.limits.SessionLimits;
import dev.joulebox.playd.run.RunHistory;
import dev.joulebox.playd.session.FileTask.Effect;
import dev.joulebox.playd.store.StoredSession;
import dev.joulebox.plumbing.Io;
import dev.joulebox.plumbing.Text;
import dev.joulebox.shell.support.JsonFields;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Optional;

/**
 * A whole session as a tar of {@code home/}, {@code tmp/}, {@code runs.zip} and {@code manifest.json}. The tar is made and
 * read in the sandbox. The supervisor sees only the last two members' bytes, and believes neither.
 *
 * @param id that of the session which was exported
 */
record SessionArchive(String id, StoredSession stored) {
    private static final String FORMAT = "joulebox-session";
    private static final int VERSION = 1;
    private static final String MANIFEST = "manifest.json";
    private static final String RUNS = "runs.zip";
    private static final int MOST_MANIFEST_BYTES = 8 << 20;

    void write(FileTask task, Optional<Path> runs, OutputStream to) throws IOException {
        ObjectNode manifest = JsonFields.object()
                .put("format", FORMAT)
                .put("version", VERSION)
                .put("id", id);
        manifest.set("session", stored.using(0).toJson());
        Files.writeString(task.channel().resolve(MANIFEST), manifest.toPrettyString() + "\n");
        RunHistory.pack(runs, task.channel().resolve(RUNS));
        // So a session that has not changed gives the same bytes again.
        for (String member : List.of(MANIFEST, RUNS)) {
            Files.setLastModifiedTime(task.channel().resolve(member), FileTime.from(stored.created()));
        }
        task.script(Effect.READS, to, "export_session");
    }

    /** Of the archive that the task has received. */
    static SessionArchive describe(FileTask task) throws IOException {
        try {
            Path file = member(task, MANIFEST);
            if (Files.size(file) > MOST_MANIFEST_BYTES) {
                throw new IllegalArgumentException("it is larger than " + Text.size(MOST_MANIFEST_BYTES));
            }
            JsonNode manifest = JsonFields.parse(Io.text(Files.readAllBytes(file)));
            if (!manifest.path("format").asText().equals(FORMAT)) {
                throw new IllegalArgumentException("its 'format' is not " + FORMAT);
            }
            JsonFields.checkVersion(manifest, VERSION);
            String id = JsonFields.text(manifest, "id");
            if (!Ids.isValid(id)) {
                throw new IllegalArgumentException(Text.quote(id) + " cannot be the id of a session");
            }
            return new SessionArchive(id, StoredSession.fromJson(manifest.path("session")));
        } catch (IllegalArgumentException e) {
            throw faultOf(MANIFEST, e);
        }
    }

    /** Into the task's session, which is new, and the folder of its runs. */
    static void unpack(FileTask task, Path runs, SessionLimits limits) throws IOException {
        try {
            RunHistory.unpack(member(task, RUNS), runs, limits.archiveBytes());
        } catch (IllegalArgumentException e) {
            throw faultOf(RUNS, e);
        }
        task.script(Effect.WRITES, "import_session");
    }

    private static Path member(FileTask task, String name) throws IOException {
        Path file = task.channel().resolve(name);
        try (OutputStream out = new FileOutputStream(file.toFile())) {
            task.script(Effect.READS, out, "member", name);
        } catch (SessionException e) {
            throw new SessionException(e.reason(), e.getMessage() + ". It must be a whole export of a session");
        }
        return file;
    }

    private static SessionException faultOf(String member, IllegalArgumentException fault) {
        return new SessionException(
                SessionException.Reason.REFUSED, "the archive's " + member + ": " + fault.getMessage());
    }
}
