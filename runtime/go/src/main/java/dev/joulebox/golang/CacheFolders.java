package dev.joulebox.golang;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/**
 * Cache entries that are whole or absent, and made once however many threads and processes ask. Nothing here looks
 * inside one: {@link CacheEntry} does.
 */
public final class CacheFolders {
    static final String LOCK = ".lock";
    static final String PARTIAL = ".partial";

    // A file lock belongs to the whole process, so threads queue here first.
    private static final ConcurrentMap<Path, Object> MONITORS = new ConcurrentHashMap<>();

    private CacheFolders() {}

    /** Makes an entry's content. */
    @FunctionalInterface
    public interface Maker {
        /** Works in an empty scratch folder, and returns the folder that becomes the entry: it, or one below it. */
        Path make(Path scratch) throws IOException;
    }

    public interface Action {
        void run() throws IOException;
    }

    interface Installer {
        void install(Path made) throws IOException;
    }

    /** Returns {@code entry}, after making it if it does not exist. */
    public static Path ensure(Path entry, Maker maker) throws IOException {
        if (Files.isDirectory(entry)) {
            return entry;
        }
        locked(entry, () -> {
            if (!Files.isDirectory(entry)) {
                make(entry, maker, made -> Files.move(made, entry, StandardCopyOption.ATOMIC_MOVE));
            }
        });
        return entry;
    }

    /** Excludes the other threads and processes that name this entry. */
    public static void locked(Path entry, Action action) throws IOException {
        synchronized (MONITORS.computeIfAbsent(entry.toAbsolutePath().normalize(), key -> new Object())) {
            try (FileChannel lock = openLock(entry)) {
                lock.lock();
                action.run();
            }
        }
    }

    /**
     * As {@link #ensure}, for an entry that an upgrade replaces with one of another name. It stays while this process
     * lives, and the entries beside it go once they have long been unused; so they must all be made by this method.
     */
    public static Path ensureLeased(Path entry, Maker maker) throws IOException {
        Leases.take(entry);
        return ensure(entry, maker);
    }

    private static FileChannel openLock(Path entry) throws IOException {
        Path lock = entry.toAbsolutePath().resolveSibling(entry.getFileName() + LOCK);
        try {
            Files.createDirectories(lock.getParent());
            return FileChannel.open(lock, CREATE, WRITE);
        } catch (FileSystemException e) {
            throw new SetupException(
                    "cannot write to the cache at " + e.getFile() + ". Set XDG_CACHE_HOME to a writable folder.", e);
        }
    }

    /** The caller holds the entry's lock. */
    static void make(Path entry, Maker maker, Installer installer) throws IOException {
        Path scratch = entry.resolveSibling(entry.getFileName() + PARTIAL);
        Folders.delete(scratch); // left by a process that was killed
        Files.createDirectory(scratch);
        try {
            installer.install(maker.make(scratch));
        } finally {
            Folders.delete(scratch);
        }
    }
}
