package dev.joulebox.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.joulebox.golang.GoToolchain;
import dev.joulebox.golang.SetupException;
import dev.joulebox.plumbing.Consulted;
import dev.joulebox.plumbing.Places;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Folders that sandboxed programs write to. */
public final class Homes {
    private Homes() {}

    /**
     * Refuses a home through which a program could change the cache, Go, Joulebox itself, Java or the temporary folder.
     * What is there runs unconfined, or decides what confines the next program.
     */
    public static void checkWritable(Path home, GoToolchain go) throws IOException {
        Path real = Consulted.realPath(home);
        List<Path> trusted = new ArrayList<>(List.of(go.cache(), go.root(), Path.of(System.getProperty("java.home"))));
        Installation.current().ifPresent(own -> trusted.addAll(List.of(own.scripts(), own.jars(), own.java())));
        if (Consulted.exists(go.prebuilt())) {
            trusted.add(go.prebuilt());
        }
        for (Path place : trusted) {
            if (real.startsWith(Consulted.realPath(place))) {
                throw new SetupException(
                        home + " cannot be a home, since it is in " + place + ", which Joulebox trusts");
            }
        }
        trusted.add(Path.of(System.getProperty("java.io.tmpdir")));
        for (Path place : trusted) {
            // Whoever can replace a link on the way chooses where it leads.
            if (Consulted.realPath(place).startsWith(real)
                    || Places.linksOnTheWay(place).stream().anyMatch(link -> link.startsWith(real))) {
                throw new SetupException(home + " cannot be a home, since it contains " + place
                        + ", which Joulebox trusts. Name a folder below it.");
            }
        }
    }

    /**
     * Deletes a folder, whatever modes and depth of nesting a program left below it. No program may still be running
     * there, or have had {@code outer} itself: each folder is first moved up into it.
     */
    public static void delete(Path outer) throws IOException {
        Path spare = Files.createTempDirectory(outer, "deleting");
        Deque<Path> pending = new ArrayDeque<>(List.of(outer));
        long moved = 0;
        while (!pending.isEmpty()) {
            Path next = pending.pop();
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(next, entry -> !entry.equals(spare))) {
                for (Path entry : entries) {
                    if (Files.isDirectory(entry, NOFOLLOW_LINKS)) {
                        Files.setPosixFilePermissions(entry, PosixFilePermissions.fromString("rwx------"));
                        pending.push(Files.move(entry, spare.resolve(Long.toString(moved++))));
                    } else {
                        Files.delete(entry);
                    }
                }
            }
            if (!next.equals(outer)) {
                Files.delete(next);
            }
        }
        Files.delete(spare);
        Files.delete(outer);
    }
}
