package dev.joulebox.analyzer.cli;

import dev.joulebox.golang.Xdg;
import java.nio.file.Path;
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
        return file != null ? file : Xdg.data(invocation.environment()).resolve("joulebox.db");
    }
}
