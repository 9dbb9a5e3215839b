package dev.joulebox.playd.cli;

import dev.joulebox.golang.Xdg;
import dev.joulebox.playd.Settings;
import dev.joulebox.playd.http.Origins;
import dev.joulebox.playd.http.TlsFiles;
import dev.joulebox.playd.limits.SessionLimits;
import dev.joulebox.plumbing.Quantities;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** playd's flags. */
final class DaemonOptions {
    private static final Settings DEFAULTS = Settings.in(Path.of(""));
    private static final int MOST_RUNS = 10_000;

    @Option(
            names = "--listen",
            paramLabel = "ADDRESS",
            converter = ListenAddress.class,
            description = "HOST:PORT or PORT for the HTTP API (default: " + ListenAddress.DEFAULT + ").")
    private @Nullable InetSocketAddress listen;

    @Option(names = "--mcp", description = "Serve MCP on the standard streams; and HTTP only with --listen.")
    private boolean mcp;

    @Option(
            names = "--state",
            paramLabel = "DIR",
            description = "Where sessions are kept (default: $XDG_DATA_HOME/joulebox/playd).")
    private @Nullable Path state;

    @Option(names = "--token-file", paramLabel = "FILE", description = "Read the bearer token from this file.")
    private @Nullable Path tokenFile;

    @Option(
            names = "--tls-cert",
            paramLabel = "FILE",
            description = "Serve HTTPS with this PEM certificate and its chain.")
    private @Nullable Path tlsCertificate;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "The certificate's PEM private key.")
    private @Nullable Path tlsKey;

    @Option(
            names = "--allow-origin",
            paramLabel = "ORIGIN",
            split = ",",
            description = "Web pages that may call /mcp, beside those of localhost.")
    private List<String> origins = new ArrayList<>();

    @Option(
            names = "--max-sessions",
            paramLabel = "N",
            description = "Sessions that may exist (default: ${DEFAULT-VALUE}).")
    private int maxSessions = DEFAULTS.maxSessions();

    @Option(names = "--max-runs", paramLabel = "N", description = "Runs at once, in all (default: ${DEFAULT-VALUE}).")
    private int maxRuns = DEFAULTS.maxRuns();

    @Option(
            names = "--ttl",
            paramLabel = "TIME",
            converter = Quantities.Time.class,
            description = "A session's lifetime, unless it asks for another (default: 24h).")
    private @Nullable Long ttl;

    @Option(
            names = "--max-ttl",
            paramLabel = "TIME",
            converter = Quantities.Time.class,
            description = "The longest lifetime that it may ask for (default: 30d).")
    private @Nullable Long maxTtl;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            converter = Quantities.Time.class,
            description = "A run's time limit, unless it asks for another (default: 2m).")
    private @Nullable Long timeout;

    @Option(
            names = "--max-timeout",
            paramLabel = "TIME",
            converter = Quantities.Time.class,
            description = "The longest time limit that it may ask for (default: 1h).")
    private @Nullable Long maxTimeout;

    @Option(
            names = "--session-runs",
            paramLabel = "N",
            description = "Runs at once in a session (default: ${DEFAULT-VALUE}).")
    private int sessionRuns = DEFAULTS.limits().concurrentRuns();

    @Option(
            names = "--processes",
            paramLabel = "N",
            description = "Processes and threads of a session (default: ${DEFAULT-VALUE}).")
    private int processes = DEFAULTS.limits().processes();

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            converter = Quantities.Size.class,
            description = "Memory of a session (default: 1GiB).")
    private long memory = DEFAULTS.limits().memoryBytes();

    @Option(
            names = "--disk",
            paramLabel = "SIZE",
            converter = Quantities.Size.class,
            description = "Disk space of a session (default: 1GiB).")
    private long disk = DEFAULTS.limits().diskBytes();

    @Option(names = "--files", paramLabel = "N", description = "Files of a session (default: ${DEFAULT-VALUE}).")
    private long files = DEFAULTS.limits().files();

    @Option(
            names = "--max-output",
            paramLabel = "SIZE",
            converter = Quantities.Size.class,
            description = "Output of one run (default: 16MiB).")
    private long output = DEFAULTS.limits().outputBytes();

    @Option(
            names = "--client-timeout",
            paramLabel = "TIME",
            converter = Quantities.Time.class,
            description = "How long an HTTP client has for its headers, and for each 64 KiB (default: 30s).")
    private long clientTimeout = 30_000;

    @Option(
            names = "--cgroup",
            paramLabel = "DIR",
            description = "A cgroup v2 to manage (default: playd's own, if that is delegated).")
    private @Nullable Path cgroup;

    @Mixin
    private ReplicaOptions replicas = new ReplicaOptions();

    ReplicaOptions replicas() {
        return replicas;
    }

    boolean mcp() {
        return mcp;
    }

    /** Empty if there is to be no HTTP. */
    Optional<InetSocketAddress> address() {
        return listen == null && !mcp
                ? Optional.of(new ListenAddress().convert(ListenAddress.DEFAULT))
                : Optional.ofNullable(listen);
    }

    Optional<Path> tokenFile() {
        return Optional.ofNullable(tokenFile);
    }

    Optional<TlsFiles> tls() {
        return tlsCertificate == null || tlsKey == null
                ? Optional.empty()
                : Optional.of(new TlsFiles(tlsCertificate, tlsKey));
    }

    Origins origins() {
        return Origins.of(origins);
    }

    /** Throws IllegalArgumentException for options of HTTP that are wrong, or name a file that playd would overwrite. */
    void checkAccess(Settings settings) throws IOException {
        if ((tlsCertificate == null) != (tlsKey == null)) {
            throw new IllegalArgumentException("give --tls-cert and --tls-key together");
        } else if (address().isEmpty() && (tlsKey != null || !origins.isEmpty())) {
            throw new IllegalArgumentException("TLS and origins are for HTTP, which --mcp serves only with --listen");
        } else if (!origins.isEmpty()) {
            Origins unused = origins();
        }
        replicas.check(settings, mcp, tlsKey != null);
        protect("--token-file", tokenFile, settings);
        protect("--tls-cert", tlsCertificate, settings);
        protect("--tls-key", tlsKey, settings);
    }

    static void protect(String option, @Nullable Path file, Settings settings) throws IOException {
        if (file != null && settings.wouldChange(file)) {
            throw new IllegalArgumentException(option + " " + file + " is among the files that playd writes in "
                    + settings.dataFolder() + "; move it");
        }
    }

    Duration clientTimeout() {
        return Duration.ofMillis(clientTimeout);
    }

    Path stateFolder(Map<String, String> environment) {
        return state != null ? state : Xdg.data(environment).resolve("playd");
    }

    /** Each window of an editor starts its own MCP server, all from one configuration. */
    boolean mayTakeAnotherFolder() {
        return state == null && address().isEmpty();
    }

    /** Throws IllegalArgumentException for limits that cannot hold. */
    Settings settings(Path folder) {
        if (maxRuns > MOST_RUNS) {
            throw new IllegalArgumentException("--max-runs can be " + MOST_RUNS + " at most");
        }
        return new Settings(
                folder,
                new SessionLimits(processes, memory, disk, files, output, sessionRuns),
                maxSessions,
                maxRuns,
                usual(ttl, maxTtl, DEFAULTS.defaultTtl()),
                longest(ttl, maxTtl, DEFAULTS.maxTtl()),
                usual(timeout, maxTimeout, DEFAULTS.defaultTimeout()),
                longest(timeout, maxTimeout, DEFAULTS.maxTimeout()),
                Optional.ofNullable(cgroup),
                replicas.name());
    }

    // Of a pair, the flag that was not given makes way for the one that was.
    private static Duration usual(@Nullable Long usual, @Nullable Long longest, Duration otherwise) {
        return Duration.ofMillis(
                usual != null ? usual : Math.min(otherwise.toMillis(), longest != null ? longest : Long.MAX_VALUE));
    }

    private static Duration longest(@Nullable Long usual, @Nullable Long longest, Duration otherwise) {
        return Duration.ofMillis(longest != null ? longest : Math.max(otherwise.toMillis(), usual != null ? usual : 0));
    }
}
