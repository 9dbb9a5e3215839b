package dev.joulebox.playd.session;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.golang.SetupException;
import dev.joulebox.playd.Services;
import dev.joulebox.playd.store.StoredSession;
import dev.joulebox.shell.support.JsonFields;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Takes sessions up from the folders that a supervisor has left. */
final class SessionFolders {
    private final Services services;
    private final List<String> damaged = new ArrayList<>();

    SessionFolders(Services services) {
        this.services = services;
    }

    static Session read(Services services, Path folder) throws IOException {
        return sessionOf(services, folder, recordIn(folder));
    }

    /**
     * At a start: returns the sessions that are to serve. A damaged one is left as it is, for its files' sake. One from a
     * newer Joulebox stops the start.
     */
    List<Session> reopen(Moves moves) throws IOException {
        List<Session> serving = new ArrayList<>();
        try (DirectoryStream<Path> folders =
                Files.newDirectoryStream(services.store().sessions())) {
            for (Path folder : folders) {
                moves.issueReceipt(folder);
                Optional<Session> session = readUnlessDamaged(folder);
                if (session.isPresent() && !moves.resume(session.get())) {
                    serving.add(session.get());
                }
            }
        }
        return serving;
    }

    /** The ids of the sessions that were left out at the start, and whose folders are still there. */
    List<String> damaged() {
        return damaged.stream()
                .filter(id -> Files.exists(services.store().sessions().resolve(id)))
                .toList();
    }

    private Optional<Session> readUnlessDamaged(Path folder) throws SetupException {
        JsonNode node = JsonFields.object();
        try {
            node = recordIn(folder);
            return Optional.of(sessionOf(services, folder, node));
        } catch (IOException | IllegalArgumentException e) {
            String problem = folder.resolve(StoredSession.FILE) + ": "
                    + (e instanceof IOException ? "it cannot be read" : e.getMessage());
            if (node.path("version").asInt() > StoredSession.VERSION) {
                throw new SetupException(problem, e);
            }
            services.log().println("playd: " + problem + ". The session is left out, and its files are kept.");
            damaged.add(String.valueOf(folder.getFileName()));
            return Optional.empty();
        }
    }

    private static JsonNode recordIn(Path folder) throws IOException {
        return JsonFields.parse(Files.readString(folder.resolve(StoredSession.FILE)));
    }

    private static Session sessionOf(Services services, Path folder, JsonNode record) throws IOException {
        return new Session(services, String.valueOf(folder.getFileName()), folder, StoredSession.fromJson(record));
    }
}
