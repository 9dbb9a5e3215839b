package dev.joulebox.playd.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.golang.SetupException;
import dev.joulebox.plumbing.Io;
import dev.joulebox.plumbing.Places;
import dev.joulebox.sandbox.Homes;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;

/**
 * The data folder. One supervisor has it at a time, and every file in it is replaced in one step.
 *
 * <pre>
 * sessions/ID/session.json, runs/RUN.{json,stdout,stderr}, files/home, files/tmp
 * bundles/KIND-REVISION.json   every bundle that ran
 * runs.jsonl                   every run, also of sessions that are gone
 * playd-receipts/MOVE.json     of sessions that came from another replica
 * playd-draining.json          there from a drain until its end is ordered
 * playd-scratch/               emptied at each start
 * </pre>
 */
public final class Store implements AutoCloseable {
    private static final String SCRATCH = "playd-scratch";
    private static final String SESSIONS = "sessions";
    private static final String BUNDLES = "bundles";
    private static final String RECEIPTS = "playd-receipts";
    private static final String DRAINING = "playd-draining.json";
    private static final String LOG = "runs.jsonl";
    private static final String OLD_LOG = "runs.jsonl.1";
    private static final long MOST_LOG_BYTES = 64L << 20;

    private final Path folder;
    private final FileChannel lock;
    private final BundleShelf bundles;

    public Store(Path dataFolder) throws IOException {
        try {
            this.folder = Files.createDirectories(dataFolder).toRealPath();
            this.lock = FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (FileSystemException e) {
            throw new SetupException(
                    "cannot use " + dataFolder + " as the data folder: it must be a writable folder", e);
        }
        this.bundles = new BundleShelf(this, folder.resolve(BUNDLES));
        try {
            claim();
        } catch (IOException e) {
            lock.close();
            throw e;
        }
    }

    private void claim() throws IOException {
        boolean locked;
        try {
            locked = lock.tryLock() != null;
        } catch (OverlappingFileLockException e) {
            locked = false;
        }
        if (!locked) {
            throw new FolderInUseException(folder);
        }
        if (Files.exists(scratch())) {
            Homes.delete(scratch());
        }
        for (Path inner : List.of(scratch(), sessions(), receipts(), folder.resolve(BUNDLES))) {
            Files.setPosixFilePermissions(Files.createDirectories(inner), PosixFilePermissions.fromString("rwx------"));
        }
    }

    /** Whether a store in this folder would write to a file, or delete it. */
    public static boolean wouldChange(Path dataFolder, Path file) throws IOException {
        for (String name : List.of(SCRATCH, SESSIONS, BUNDLES, RECEIPTS, DRAINING, LOG, OLD_LOG)) {
            Path own = dataFolder.resolve(name);
            if (Places.of(file).startsWith(Places.of(own)) || Places.areOneFile(file, own)) {
                return true;
            }
        }
        return false;
    }

    public Path scratch() {
        return folder.resolve(SCRATCH);
    }

    public Path sessions() {
        return folder.resolve(SESSIONS);
    }

    public Path receipts() {
        return folder.resolve(RECEIPTS);
    }

    public BundleShelf bundles() {
        return bundles;
    }

    /** A durable file is on the disk when this returns. Any other survives the supervisor, but not the machine. */
    public void write(Path file, String text, boolean durable) throws IOException {
        Path partial = Files.createTempFile(scratch(), "file", "");
        try {
            Files.write(partial, text.getBytes(UTF_8), durable ? StandardOpenOption.DSYNC : StandardOpenOption.WRITE);
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    public void write(Path sessionFolder, StoredSession session) throws IOException {
        write(sessionFolder.resolve(StoredSession.FILE), session.toJson().toPrettyString() + "\n", true);
    }

    /** The folder is gone from its place at once, however long its removal takes. Nothing may be running in it. */
    public void discard(Path doomed) throws IOException {
        Path outer = Files.createTempDirectory(scratch(), "discarded");
        Files.move(doomed, outer.resolve("folder"), StandardCopyOption.ATOMIC_MOVE);
        Homes.delete(outer);
    }

    /** A full log becomes runs.jsonl.1, in place of the one before. */
    public synchronized void log(JsonNode entry) throws IOException {
        Path log = folder.resolve(LOG);
        if (Files.exists(log) && Files.size(log) > MOST_LOG_BYTES) {
            Files.move(log, folder.resolve(OLD_LOG), StandardCopyOption.ATOMIC_MOVE);
        }
        if (!Files.exists(log)) {
            Files.createFile(log, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        }
        Files.write(log, (entry + "\n").getBytes(UTF_8), StandardOpenOption.APPEND);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    public static List<String> namesIn(Path inner) throws IOException {
        try (Stream<Path> files = Files.list(inner)) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .sorted()
                    .toList();
        }
    }

    /** Puts a folder's list of names on the disk. */
    public static void flush(Path inner) throws IOException {
        try (FileChannel channel = FileChannel.open(inner)) {
            channel.force(true);
        }
    }

    /** Puts the whole filesystem on the disk. Java has no syncfs, and the supervisor opens nothing in a home. */
    public void flushAll() throws IOException {
        Process sync = new ProcessBuilder("sync", "--file-system", folder.toString())
                .redirectErrorStream(true)
                .start();
        String said = Io.text(sync.getInputStream().readAllBytes());
        if (sync.onExit().join().exitValue() != 0) {
            throw new IOException("sync failed: " + said.strip());
        }
    }

    /** Whether this replica is to take no sessions. */
    public boolean isDraining() {
        return Files.exists(folder.resolve(DRAINING));
    }

    public void setDraining(boolean draining) throws IOException {
        if (draining) {
            write(folder.resolve(DRAINING), "{\"version\": 1}\n", true);
        } else {
            Files.deleteIfExists(folder.resolve(DRAINING));
        }
        flush(folder);
    }
}
