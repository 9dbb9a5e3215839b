package dev.joulebox.playd.cli;

import dev.joulebox.playd.Settings;
import dev.joulebox.playd.http.HttpLimits;
import dev.joulebox.playd.http.PeerClient;
import dev.joulebox.playd.http.TlsFiles;
import dev.joulebox.playd.http.Token;
import dev.joulebox.playd.replica.Peering;
import dev.joulebox.playd.replica.PeersFile;
import dev.joulebox.plumbing.Quantities;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of a playd that is one of several. */
final class ReplicaOptions {
    static final String TOKEN_VARIABLE = "PLAYD_PEER_TOKEN";

    @Option(names = "--replica", paramLabel = "NAME", description = "This playd's name among several replicas.")
    private @Nullable String name;

    @Option(
            names = "--peers",
            paramLabel = "FILE",
            description = "A line 'NAME HOST:PORT' for each replica. It is read again when it changes.")
    private @Nullable Path peers;

    @Option(
            names = "--peer-token-file",
            paramLabel = "FILE",
            description = "The secret that replicas share (default: PLAYD_PEER_TOKEN).")
    private @Nullable Path tokenFile;

    @Option(
            names = "--peer-ca",
            paramLabel = "FILE",
            description = "PEM certificates by which to trust peers (default: those of --tls-cert).")
    private @Nullable Path authorities;

    @Option(
            names = "--peer-timeout",
            paramLabel = "TIME",
            converter = Quantities.Time.class,
            description = "How long a peer may be silent before it counts as down (default: 10s).")
    private long timeout = 10_000;

    Optional<String> name() {
        return Optional.ofNullable(name).map(PeersFile::name);
    }

    /** Throws IllegalArgumentException for flags that do not go together. */
    void check(Settings settings, boolean mcp, boolean tls) throws IOException {
        if ((name == null) != (peers == null)) {
            throw new IllegalArgumentException("give --replica and --peers together");
        } else if (name == null && (tokenFile != null || authorities != null)) {
            throw new IllegalArgumentException("--peer-token-file and --peer-ca are for a playd with --peers");
        } else if (name != null && mcp) {
            throw new IllegalArgumentException("a replica serves MCP at /mcp, and not with --mcp");
        } else if (authorities != null && !tls) {
            throw new IllegalArgumentException("--peer-ca needs --tls-cert and --tls-key");
        } else if (timeout <= 0) {
            throw new IllegalArgumentException("--peer-timeout must be above zero");
        }
        DaemonOptions.protect("--peers", peers, settings);
        DaemonOptions.protect("--peer-token-file", tokenFile, settings);
        DaemonOptions.protect("--peer-ca", authorities, settings);
    }

    /** Empty for a single playd. */
    Optional<String> token(Map<String, String> environment, Optional<Token> ofServer) throws IOException {
        if (name == null) {
            return Optional.empty();
        } else if (ofServer.isEmpty()) {
            throw new IOException("all replicas need the same server's token; give --token-file or PLAYD_TOKEN");
        }
        String secret = Token.given(Optional.ofNullable(tokenFile), environment, TOKEN_VARIABLE)
                .orElseThrow(() -> new IOException(
                        "replicas need a secret that no client has; give --peer-token-file or " + TOKEN_VARIABLE));
        if (ofServer.get().is(secret)) {
            throw new IOException("the peer token must differ from the server's token, which clients have");
        }
        return Optional.of(secret);
    }

    Peering peering(String token, Optional<TlsFiles> tls, HttpLimits limits) throws IOException {
        PeersFile file = new PeersFile(Objects.requireNonNull(peers), tls.isPresent());
        Map<String, URI> unused = file.read();
        Duration patience = Duration.ofMillis(timeout);
        Optional<Path> trusted = Optional.ofNullable(authorities).or(() -> tls.map(TlsFiles::certificate));
        return new Peering(file, token, new PeerClient(trusted, patience), patience, limits.requests());
    }
}
