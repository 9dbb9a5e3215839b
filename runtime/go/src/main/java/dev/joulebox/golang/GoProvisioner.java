package dev.joulebox.golang;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joulebox.golang.Checksums.Depth;
import dev.joulebox.plumbing.Consulted;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.PrintStream;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The routes to a Go toolchain. The first that works wins. */
final class GoProvisioner {
    static final String RELEASE = "1.26.3";

    // Distributions append their experiments, as in "go1.26.3-X:nodwarf5".
    private static final Pattern SUPPORTED = Pattern.compile("go1\\.26\\.\\d+\\b");

    /** By cache folder, the Go of our own that this process uses. */
    private static final Map<Path, CacheEntry> INSTALLED = new ConcurrentHashMap<>();

    private final Map<String, String> environment;
    private final Path cache;
    private final Path installed;

    GoProvisioner(Map<String, String> environment) {
        this.environment = environment;
        this.cache = Xdg.cache(environment);
        this.installed = cache.resolve("go").resolve("go" + RELEASE + "-" + System.getProperty("os.arch"));
    }

    Optional<GoToolchain> find() throws IOException {
        String chosen = environment.getOrDefault("JOULEBOX_GOROOT", "");
        if (!chosen.isEmpty()) {
            return Optional.of(at(Path.of(chosen))
                    .orElseThrow(() -> new SetupException("JOULEBOX_GOROOT is " + chosen + ", which is not a Go 1.26"
                            + " tree (the folder with VERSION, bin/go and src). Correct it, or unset it.")));
        }
        for (Path go : Subprocesses.onPath("go", environment)) {
            Optional<GoToolchain> found = at(rootOf(go));
            if (found.isPresent()) {
                return found;
            }
        }
        return at(installed);
    }

    GoToolchain provision(GoArchive archive, PrintStream progress) throws IOException {
        CacheEntry entry = new CacheEntry(installed, progress, scratch -> install(scratch, archive, progress));
        Optional<GoToolchain> found = find();
        if (found.isPresent()) {
            if (Files.exists(installed)
                    && Files.isSameFile(installed, found.get().root())) {
                Leases.take(installed);
                INSTALLED.put(cache, entry);
            }
            return found.get();
        }
        if (!System.getProperty("os.name").equals("Linux")) {
            throw new SetupException("compiling and running programs needs Linux");
        }
        Leases.take(installed);
        entry.checked(Depth.FULL);
        INSTALLED.put(cache, entry);
        return at(installed)
                .orElseThrow(() -> new SetupException("the Go in " + installed + " is damaged. Delete that folder."));
    }

    /** Go has some 16,000 files, so they are looked at only before a step that reads them. */
    static void check(Path cache, Depth depth, Predicate<String> chosen) throws IOException {
        CacheEntry entry = INSTALLED.get(cache);
        if (entry != null) {
            entry.trustIfUnrecorded();
            entry.checked(depth, chosen);
        }
    }

    private record Route(String name, CacheFolders.Maker maker) {}

    private Path install(Path scratch, GoArchive archive, PrintStream progress) throws IOException {
        List<Route> routes = new ArrayList<>();
        for (Conda conda : Conda.clients(environment)) {
            routes.add(new Route(
                    "conda-forge, with " + conda.client().getFileName(),
                    folder -> conda.install("go-nocgo=" + RELEASE, folder).resolve("go")));
        }
        routes.add(new Route(archive.address().toString(), folder -> archive.install(folder, environment, progress)));

        StringBuilder failures = new StringBuilder();
        for (Route route : routes) {
            progress.println("Installing Go " + RELEASE + " from " + route.name() + " (once)");
            try {
                Path root = route.maker().make(Files.createTempDirectory(scratch, "route"));
                if (at(root).isPresent()) {
                    return root;
                }
                throw new SetupException("what it installed is not Go 1.26");
            } catch (IOException e) {
                if (e instanceof InterruptedIOException && !(e instanceof SocketTimeoutException)) {
                    throw e;
                }
                failures.append("\n  ").append(route.name()).append(": ");
                failures.append(e instanceof SetupException ? e.getMessage() : e.toString());
            }
        }
        throw new SetupException("Go 1.26 is needed, and could not be installed." + failures
                + "\nInstall Go 1.26 from https://go.dev/dl/ and put it on PATH, or set JOULEBOX_GOROOT to its folder,"
                + " or install micromamba.");
    }

    /** A version manager's shim lies outside its tree, and has to be asked. */
    private Path rootOf(Path go) throws IOException {
        Path guess = Consulted.realPath(go).resolve("../..").normalize();
        if (Consulted.exists(guess.resolve("VERSION")) && Consulted.isDirectory(guess.resolve("src/runtime"))) {
            return guess;
        }
        Consulted.unsure();
        ProcessBuilder ask = Subprocesses.command(List.of(go.toString(), "env", "GOROOT"), environment);
        ask.environment().remove("GOROOT");
        ask.environment().put("GOTOOLCHAIN", "local");
        try {
            return Path.of(Subprocesses.run(ask.directory(new File("/"))));
        } catch (IOException e) {
            return guess; // a broken go is no match, and the next route gets its turn
        }
    }

    private Optional<GoToolchain> at(Path root) throws IOException {
        Path versionFile = root.resolve("VERSION");
        if (!Consulted.isReadable(versionFile)
                || !Consulted.isExecutable(root.resolve("bin/go"))
                || !Consulted.isDirectory(root.resolve("src/runtime"))) {
            return Optional.empty();
        }
        Matcher version = SUPPORTED.matcher(
                new String(Consulted.content(versionFile, Files.readAllBytes(versionFile)), ISO_8859_1));
        return version.lookingAt()
                ? Optional.of(new GoToolchain(Consulted.realPath(root), version.group(), cache, Pack.besideTheJars()))
                : Optional.empty();
    }
}
