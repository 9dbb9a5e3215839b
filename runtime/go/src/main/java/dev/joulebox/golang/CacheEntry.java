package dev.joulebox.golang;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.joulebox.golang.Checksums.Depth;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A folder of the cache that is made when it is first asked for, and again when it is found damaged. A repair replaces
 * only the files that differ, each in one step, so a sandbox that has the folder mounted goes on. Threads and processes
 * may share one.
 */
public final class CacheEntry {
    static final String SUMS = ".sums";

    private final Path folder;
    private final PrintStream progress;
    private final CacheFolders.Maker maker;
    private final Checksums sums;

    CacheEntry(Path folder, PrintStream progress, CacheFolders.Maker maker) {
        this.folder = folder;
        this.progress = progress;
        this.maker = maker;
        this.sums = new Checksums(folder, Path.of(folder + SUMS));
    }

    /** An entry that an upgrade replaces with one of another name, as for {@link CacheFolders#ensureLeased}. */
    public static CacheEntry leased(Path folder, PrintStream progress, CacheFolders.Maker maker) throws IOException {
        Leases.take(folder);
        return new CacheEntry(folder, progress, maker);
    }

    /** Returns the folder, sound as far as {@code depth} tells. */
    public Path checked(Depth depth) throws IOException {
        return checked(depth, name -> true);
    }

    /** Looks only at the files that the caller is about to use, by their paths in the folder. */
    public Path checked(Depth depth, Predicate<String> used) throws IOException {
        if (!sums.damaged(depth, used).isEmpty() || sums.isEmpty()) {
            CacheFolders.locked(folder, () -> {
                sums.reload();
                List<String> damaged = sums.damaged(depth, used);
                if (!damaged.isEmpty() && Files.exists(folder)) {
                    tell(progress, folder.resolve(damaged.get(0)));
                }
                if (sums.isEmpty() || !damaged.isEmpty()) {
                    CacheFolders.make(folder, maker, this::install);
                }
            });
        }
        return folder;
    }

    /** See {@link Checksums#changes}. */
    public long changes() {
        return sums.changes();
    }

    public static void tell(PrintStream progress, Path damaged) {
        progress.println("Repairing the cache (once): " + damaged + " is damaged");
    }

    /** For an entry that is dear to make: if nothing is recorded of it, it is taken as it stands. */
    void trustIfUnrecorded() throws IOException {
        if (sums.isEmpty() && Files.isDirectory(folder)) {
            List<String> names = namesIn(folder);
            try {
                sums.replace(folder, names);
            } catch (IOException e) {
                // A cache that cannot be written still serves what it has.
            }
        }
    }

    private void install(Path made) throws IOException {
        List<String> names = namesIn(made);
        if (!Files.isDirectory(folder)) {
            Folders.delete(folder);
            sums.replace(made, names);
            Files.move(made, folder, ATOMIC_MOVE);
            return;
        }
        for (String name : names) {
            // A folder comes before its files, and takes them along if it moves.
            if (Files.exists(made.resolve(name), NOFOLLOW_LINKS) && !Checksums.agree(made, folder, name)) {
                Path target = folder.resolve(name);
                if (Files.isDirectory(target, NOFOLLOW_LINKS)
                        || Files.isDirectory(made.resolve(name), NOFOLLOW_LINKS)) {
                    Folders.delete(target);
                }
                Files.move(made.resolve(name), target, ATOMIC_MOVE);
            }
        }
        sums.replace(folder, names);
    }

    private static List<String> namesIn(Path folder) throws IOException {
        Path top = folder.toRealPath();
        try (Stream<Path> all = Files.walk(top)) {
            return all.skip(1).map(file -> top.relativize(file).toString()).toList();
        }
    }
}
