package dev.joulebox.assess.options;

import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.host.HostDescription;
import dev.joulebox.corpus.host.RootReader;
import dev.joulebox.golang.Xdg;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The machine that the command runs on. */
public final class ThisMachine {
    private ThisMachine() {}

    /** With no folder for the sandboxes' homes, they may be anywhere. */
    public static HostDescription describe(List<Path> homes, Invocation invocation) throws CorpusException {
        if (!Files.isReadable(Path.of("/proc/version"))) {
            throw new UsageException(
                    "this machine has no /proc/version, so it is not Linux or does not tell; name a kernel, as in"
                            + " --kernel 6.18.56, or a host with --host");
        }
        List<Path> folders = new ArrayList<>();
        for (Path home : homes) {
            if (!Files.isDirectory(home)) {
                throw new UsageException("--home " + home + ": no such folder");
            }
            folders.add(real(home));
        }
        if (!homes.isEmpty()) {
            // The launcher also binds its own tools, the JDK and scratch folders.
            for (Path own : List.of(
                    Xdg.cache(invocation.environment()),
                    Xdg.data(invocation.environment()),
                    Path.of(System.getProperty("java.io.tmpdir")),
                    Path.of(System.getProperty("java.home")),
                    Path.of("/usr/lib"))) {
                folders.add(real(own.toAbsolutePath()));
            }
        }
        HostDescription host = RootReader.thisMachine(folders, invocation::warn);
        // /proc tells the architecture only since Linux 6.1.
        Optional<String> arch = host.arch().or(() -> Optional.of(System.getProperty("os.arch")));
        return new HostDescription(host.source(), host.name(), host.kernel(), arch, host.config(), host.machine());
    }

    /** One that is not there yet will be made in the folder above. */
    private static Path real(Path folder) throws CorpusException {
        try {
            return Files.exists(folder)
                    ? folder.toRealPath()
                    : real(Objects.requireNonNull(folder.getParent())).resolve(folder.getFileName());
        } catch (IOException e) {
            throw new CorpusException(folder.toString(), e);
        }
    }
}
