package dev.joulebox.golang;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/**
 * Tells the cache entries in use from those that an upgrade left behind, and removes the latter.
 *
 * <p>Beside each entry lies a file, {@code ENTRY.lease}. Its time is that of the last use, to the day, and a
 * process that has used the entry holds a shared lock on it until it ends. A lease that is removed with its entry
 * is then made longer, so that a process that was waiting for its lock can tell, and opens a new one.
 */
final class Leases {
    private static final String SUFFIX = ".lease";
    private static final Duration RENEWAL = Duration.ofDays(1);
    private static final Duration UNUSED = Duration.ofDays(30);
    private static final int REMOVED_LENGTH = 2;

    // Closing any channel of a file drops the whole process's lock on it, so none of these files is opened twice.
    private static final Map<Path, FileChannel> HELD = new HashMap<>();

    private Leases() {}

    /** Keeps an entry, which need not exist yet, from being removed. Its first use of a day prunes its neighbours. */
    static synchronized void take(Path entry) throws IOException {
        Path folder;
        Path lease;
        boolean due;
        FileChannel channel;
        try {
            folder = Files.createDirectories(entry.toAbsolutePath().getParent()).toRealPath();
            lease = folder.resolve(entry.getFileName() + SUFFIX);
            if (HELD.containsKey(lease)) {
                return;
            }
            due = !Files.exists(lease) || isOlder(lease, RENEWAL);
            channel = FileChannel.open(lease, CREATE, READ, WRITE);
        } catch (FileSystemException e) {
            return; // A cache that cannot be written still serves what it has.
        }
        try {
            channel.lock(0, Long.MAX_VALUE, true);
            if (channel.size() == REMOVED_LENGTH && lease.toFile().length() != REMOVED_LENGTH) {
                channel.close();
                take(entry);
                return;
            } else if (due) {
                // A write sets the time. Files.setLastModifiedTime would open the file a second time.
                channel.write(ByteBuffer.allocate(1), 0);
            }
        } catch (IOException e) {
            channel.close();
            throw e;
        }
        HELD.put(lease, channel);
        if (due) {
            prune(folder);
        }
    }

    /** Only an entry that {@link CacheFolders} made has a lock file, so no other folder is touched. */
    private static void prune(Path folder) {
        try (DirectoryStream<Path> locks = Files.newDirectoryStream(folder, "*" + CacheFolders.LOCK)) {
            for (Path lock : locks) {
                String name = lock.toString();
                removeIfUnused(Path.of(name.substring(0, name.length() - CacheFolders.LOCK.length())));
            }
        } catch (IOException | DirectoryIteratorException e) {
            // Freeing space is no reason to fail a run, and it is tried again in a day.
        }
    }

    /** An entry without a lease gets one, and its time starts now. */
    private static void removeIfUnused(Path entry) throws IOException {
        Path lease = Path.of(entry + SUFFIX);
        if (HELD.containsKey(lease) || (Files.exists(lease) && !isOlder(lease, UNUSED))) {
            return;
        }
        try (FileChannel channel = FileChannel.open(lease, CREATE, WRITE)) {
            if (channel.tryLock() != null && isOlder(lease, UNUSED)) {
                // It leaves its place in one step, so that a kill leaves no part of it there.
                Path partial = Path.of(entry + CacheFolders.PARTIAL);
                Folders.delete(partial);
                Files.deleteIfExists(Path.of(entry + CacheEntry.SUMS));
                if (Files.exists(entry)) {
                    Folders.delete(Files.move(entry, partial, StandardCopyOption.ATOMIC_MOVE));
                }
                Files.deleteIfExists(Path.of(entry + CacheFolders.LOCK));
                Files.delete(lease);
                channel.write(ByteBuffer.allocate(REMOVED_LENGTH), 0);
            }
        }
    }

    private static boolean isOlder(Path file, Duration age) throws IOException {
        return Files.getLastModifiedTime(file)
                .toInstant()
                .isBefore(Instant.now().minus(age));
    }
}
