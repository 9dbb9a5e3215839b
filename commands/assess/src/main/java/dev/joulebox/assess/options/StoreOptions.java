package dev.joulebox.assess.options;

import dev.joulebox.golang.Xdg;
import dev.joulebox.plumbing.Places;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which store a command uses. */
public final class StoreOptions {
    @Option(
            names = "--db",
            paramLabel = "FILE",
            description = "The store (default: joulebox.db in the XDG data folder). A missing file is an empty store.")
    private @Nullable Path file;

    public Path file(Invocation invocation) {
        return file != null ? file : defaultFile(invocation);
    }

    public static Path defaultFile(Invocation invocation) {
        return Xdg.data(invocation.environment()).resolve("joulebox.db");
    }

    /** A store, and the files that SQLite keeps beside the place that its name leads to. */
    public static List<Path> filesOf(Path store) {
        try {
            Path place = Places.of(store);
            return List.of(store, Path.of(place + "-journal"), Path.of(place + "-wal"), Path.of(place + "-shm"));
        } catch (IOException e) {
            return List.of(store); // Opening it will say what is wrong.
        }
    }
}
