package dev.joulebox.playd.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.playd.Services;
import dev.joulebox.playd.SessionException;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.limits.SessionLimits;
import dev.joulebox.playd.limits.Watchdog;
import dev.joulebox.playd.run.Activity;
import dev.joulebox.playd.session.FileTask.Effect;
import dev.joulebox.shell.policy.HomePaths;
import dev.joulebox.shell.support.Excerpts;
import dev.joulebox.shell.support.JsonFields;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** The operations on the files of a home and its {@code /tmp}, each as a {@link FileTask}. */
final class HomeFiles {
    /** A listing's line, if every byte of the name is escaped. */
    private static final int MOST_ENTRY_BYTES = 2048;

    /** Of a member in the POSIX format, and of an archive's end. */
    private static final int TAR_HEADER_BYTES = 1536;

    private static final int TAR_PADDING_BYTES = 10_240;

    private final Services services;
    private final Activity activity;
    private final SessionLimits limits;

    HomeFiles(Services services, Activity activity) {
        this.services = services;
        this.activity = activity;
        this.limits = services.settings().limits();
    }

    void read(String path, OutputStream to) throws IOException, OverloadException {
        try (FileTask task = begin(path)) {
            task.client(Effect.READS, to, limits.diskBytes(), "read", absolute(path));
        }
    }

    void write(String path, InputStream content) throws IOException, OverloadException {
        String file = absolute(path);
        try (FileTask task = begin(path)) {
            task.requireRoom(
                    withFoldersOf(file, new Watchdog.Usage(UnpackedSize.inBlocks(task.receiveInto(content, 0)), 0)));
            task.client(Effect.WRITES, OutputStream.nullOutputStream(), 0, "write", file);
        }
    }

    List<FileEntry> list(String path) throws IOException, OverloadException {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        try (FileTask task = begin(path)) {
            task.client(Effect.READS, lines, limits.files() * MOST_ENTRY_BYTES, "list", absolute(path));
        }
        return lines.toString(UTF_8)
                .lines()
                .map(JsonFields::parse)
                .map(entry -> new FileEntry(
                        JsonFields.text(entry, "name"),
                        FileEntry.Kind.valueOf(JsonFields.text(entry, "kind")),
                        JsonFields.number(entry, "size"),
                        (int) JsonFields.number(entry, "mode"),
                        Instant.ofEpochMilli(JsonFields.number(entry, "modified"))))
                .toList();
    }

    void delete(String path, boolean recursive) throws IOException, OverloadException {
        try (FileTask task = begin(path)) {
            task.script(Effect.REMOVES, "delete", absolute(path), String.valueOf(recursive));
        }
    }

    void move(String from, String to, boolean overwrite) throws IOException, OverloadException {
        String subject = from + " to " + to;
        // That would be a copy, which can stop halfway, after the file that it replaces is gone.
        if (!top(absolute(from)).equals(top(absolute(to)))) {
            throw refused(subject, "the home and /tmp are separate mounts; use the command mv");
        }
        try (FileTask task = begin(subject)) {
            task.script(Effect.WRITES, "move", absolute(from), absolute(to), String.valueOf(overwrite));
        }
    }

    void pack(String path, OutputStream to) throws IOException, OverloadException {
        try (FileTask task = begin(path)) {
            task.script(Effect.READS, to, "pack", absolute(path));
        }
    }

    void unpack(String path, InputStream archive) throws IOException, OverloadException {
        String folder = absolute(path);
        String stage = top(folder) + "/.joulebox-" + UUID.randomUUID();
        try (FileTask task = begin(path)) {
            long unused = task.receiveInto(archive, limits.files() * TAR_HEADER_BYTES + TAR_PADDING_BYTES);
            UnpackedSize size = new UnpackedSize(limits);
            try {
                task.script(Effect.READS, size, "list_upload");
            } catch (IOException e) {
                if (!size.total().passes(limits)) {
                    throw e;
                }
            }
            task.requireRoom(withFoldersOf(folder, size.total()));
            try {
                task.script(Effect.WRITES, "stage", folder, stage);
                task.script(Effect.WRITES, "merge", folder, stage);
            } catch (IOException e) {
                try {
                    task.script(Effect.REMOVES, "erase", stage);
                } catch (IOException alsoFailed) {
                    e.addSuppressed(alsoFailed);
                }
                throw e;
            }
        }
    }

    /** That a run can start there. The path is absolute. */
    void requireFolder(String directory) throws IOException, OverloadException {
        try (FileTask task = begin(directory)) {
            task.script(Effect.READS, "can_enter", directory);
        }
    }

    FileTask begin(String subject) throws IOException, OverloadException {
        return new FileTask(services, activity, subject);
    }

    /** Each part of the path may have to be made, and so may a folder to unpack in. */
    private static Watchdog.Usage withFoldersOf(String absolute, Watchdog.Usage content) {
        long parts = absolute.substring(top(absolute).length())
                        .chars()
                        .filter(c -> c == '/')
                        .count()
                + 1;
        return content.plus(new Watchdog.Usage(parts * UnpackedSize.BLOCK, parts));
    }

    private static String absolute(String path) throws SessionException {
        String resolved = HomePaths.resolve(HomePaths.HOME, path);
        if (!HomePaths.isShared(resolved)) {
            throw refused(path, "outside the home and /tmp");
        }
        return resolved;
    }

    private static String top(String absolute) {
        return HomePaths.below(HomePaths.TMP, absolute).isPresent() ? HomePaths.TMP : HomePaths.HOME;
    }

    private static SessionException refused(String subject, String cause) {
        return new SessionException(SessionException.Reason.REFUSED, Excerpts.line(subject) + ": " + cause);
    }
}
