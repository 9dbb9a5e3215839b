package dev.joulebox.playd.cli;

import dev.joulebox.golang.SetupException;
import dev.joulebox.playd.Settings;
import dev.joulebox.playd.api.Operations;
import dev.joulebox.playd.http.HttpAccess;
import dev.joulebox.playd.http.HttpApi;
import dev.joulebox.playd.http.HttpLimits;
import dev.joulebox.playd.http.Token;
import dev.joulebox.playd.mcp.McpStdio;
import dev.joulebox.playd.replica.Deployment;
import dev.joulebox.playd.replica.Peering;
import dev.joulebox.playd.replica.Replicas;
import dev.joulebox.playd.replica.SinglePlayd;
import dev.joulebox.playd.session.Supervisor;
import dev.joulebox.playd.store.FolderInUseException;
import dev.joulebox.toolchain.spare.Spares;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Opens a supervisor, serves it until a signal comes or the MCP client leaves, and closes everything in order. */
final class Daemon {
    static final String TOKEN_VARIABLE = "PLAYD_TOKEN";
    private static final int MOST_FOLDERS = 32;

    private final DaemonOptions options;
    private final PlaydMain.Console console;
    private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();

    Daemon(DaemonOptions options, PlaydMain.Console console) {
        this.options = options;
        this.console = console;
    }

    void serve(Settings settings) throws IOException {
        Optional<Token> given = options.address().isPresent() ? givenToken() : Optional.empty();
        if (options.tls().isPresent()) {
            // Before a first start's slow steps.
            options.tls().orElseThrow().load();
        }
        HttpLimits limits = HttpLimits.forRuns(settings.maxRuns(), options.clientTimeout());
        Optional<String> peerToken = options.replicas().token(console.environment(), given);
        Optional<Peering> peering = peerToken.isPresent()
                ? Optional.of(options.replicas().peering(peerToken.get(), options.tls(), limits))
                : Optional.empty();
        try (Supervisor supervisor = open(settings)) {
            say("sessions are kept in " + supervisor.settings().dataFolder());
            Operations operations = new Operations(supervisor, console.err());
            Spares.Keeping spares = supervisor.keepSpares();
            try (spares;
                    Deployment deployment = peering.isPresent()
                            ? new Replicas(operations, peering.get())
                            : new SinglePlayd(operations);
                    HttpApi http = listen(operations, deployment, given, peerToken, limits);
                    McpStdio mcp = options.mcp() ? new McpStdio(operations, console.out()) : null) {
                console.onSignal().accept(() -> stopped.complete(true));
                if (http != null) {
                    say("listening on " + http.uri());
                }
                if (mcp != null) {
                    Thread reader = new Thread(() -> converse(mcp), "playd mcp");
                    reader.setDaemon(true);
                    reader.start();
                }
                stopped.join();
            }
        }
        say("stopped");
    }

    private void converse(McpStdio mcp) {
        try {
            mcp.serve(console.in());
        } catch (IOException e) {
            say("cannot read from the MCP client: " + e.getMessage());
        } finally {
            stopped.complete(true);
        }
    }

    private Supervisor open(Settings settings) throws IOException {
        Map<String, String> environment = new HashMap<>(console.environment());
        environment.remove(TOKEN_VARIABLE);
        environment.remove(ReplicaOptions.TOKEN_VARIABLE);
        Settings attempt = settings;
        for (int next = 2; ; next++) {
            try {
                return Supervisor.open(attempt, environment, console.err());
            } catch (FolderInUseException e) {
                if (!options.mayTakeAnotherFolder() || next > MOST_FOLDERS) {
                    throw new SetupException(e.getMessage() + "; choose another folder with --state", e);
                }
                attempt = options.settings(Path.of(settings.dataFolder() + "-" + next));
            }
        }
    }

    private @Nullable HttpApi listen(
            Operations operations,
            Deployment deployment,
            Optional<Token> given,
            Optional<String> peerToken,
            HttpLimits limits)
            throws IOException {
        if (options.address().isEmpty()) {
            return null;
        }
        InetSocketAddress address = options.address().orElseThrow();
        Settings settings = operations.settings();
        Token token = given.isPresent()
                ? given.get()
                : storedToken(settings.dataFolder().resolve("token"));
        Optional<Token> ofPeers =
                peerToken.isPresent() ? Optional.of(Token.of(peerToken.get(), "the peer token")) : Optional.empty();
        if (!address.getAddress().isLoopbackAddress() && options.tls().isEmpty()) {
            say(
                    "warning: the address is not loopback, so tokens cross the network in the clear; give --tls-cert and --tls-key");
        }
        try {
            return new HttpApi(
                    address,
                    new HttpAccess(token, options.origins(), options.tls(), ofPeers),
                    operations,
                    deployment,
                    limits);
        } catch (SocketException e) {
            throw new SetupException(
                    "cannot listen on " + address.getHostString() + ":" + address.getPort() + ": " + e.getMessage()
                            + "; choose another address with --listen",
                    e);
        }
    }

    private Optional<Token> givenToken() throws IOException {
        String variable = console.environment().get(TOKEN_VARIABLE);
        if (options.tokenFile().isPresent()) {
            return Optional.of(read(options.tokenFile().orElseThrow()));
        }
        return variable == null ? Optional.empty() : Optional.of(Token.of(variable, TOKEN_VARIABLE));
    }

    // The supervisor has locked the folder, so no other playd makes the file meanwhile.
    private Token storedToken(Path file) throws IOException {
        if (!Files.exists(file)) {
            Token.generate(file);
        }
        say("the token is in " + file);
        return read(file);
    }

    private Token read(Path file) throws IOException {
        Token token = Token.read(file);
        if (Files.getPosixFilePermissions(file).contains(PosixFilePermission.OTHERS_READ)) {
            say("warning: other users can read " + file + "; chmod 600 it");
        }
        return token;
    }

    private void say(String message) {
        console.err().println("playd: " + message);
    }
}
