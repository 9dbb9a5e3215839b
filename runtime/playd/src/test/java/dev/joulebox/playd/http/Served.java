package dev.joulebox.playd.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joulebox.playd.Settings;
import dev.joulebox.playd.api.Operations;
import dev.joulebox.playd.replica.Deployment;
import dev.joulebox.playd.replica.Peering;
import dev.joulebox.playd.replica.Replicas;
import dev.joulebox.playd.replica.SinglePlayd;
import dev.joulebox.playd.session.Supervisor;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.time.Duration;
import java.util.Optional;

/** A real supervisor behind the HTTP API, in this process, on a free port of loopback. */
record Served(Supervisor supervisor, Deployment deployment, HttpApi api, Client client) implements AutoCloseable {
    static final String HOST = "Host: playd\r\n";
    static final String AUTHORIZATION = "Authorization: Bearer " + Client.TOKEN + "\r\n";

    static Served start(Settings settings) throws IOException {
        return start(settings, HttpLimits.forRuns(settings.maxRuns(), Duration.ofMinutes(2)));
    }

    static Served start(Settings settings, HttpLimits limits) throws IOException {
        return start(settings, limits, HttpAccess.plain(Token.of(Client.TOKEN, "test")));
    }

    static Served start(Settings settings, HttpLimits limits, HttpAccess access) throws IOException {
        return start(settings, limits, access, Optional.empty());
    }

    static Served start(Settings settings, HttpLimits limits, HttpAccess access, Optional<Peering> peering)
            throws IOException {
        Supervisor supervisor = Supervisor.open(settings, System.getenv(), System.err);
        Operations operations = new Operations(supervisor, System.err);
        Deployment deployment =
                peering.isPresent() ? new Replicas(operations, peering.get()) : new SinglePlayd(operations);
        HttpApi api = new HttpApi(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), access, operations, deployment, limits);
        return new Served(supervisor, deployment, api, new Client(api.uri(), Client.TOKEN));
    }

    /** For what an HTTP client would not send, or would not leave unfinished. */
    Socket connect(String text) throws IOException {
        Socket socket = new Socket(Proxy.NO_PROXY);
        socket.setReceiveBufferSize(4096);
        socket.connect(new InetSocketAddress(api.uri().getHost(), api.uri().getPort()));
        socket.setSoTimeout(60_000);
        socket.getOutputStream().write(text.getBytes(ISO_8859_1));
        return socket;
    }

    /** The whole answer to a request without a body. */
    String raw(String methodAndPath, String headers) throws IOException {
        try (Socket socket =
                connect(methodAndPath + " HTTP/1.1\r\n" + HOST + "Connection: close\r\n" + headers + "\r\n")) {
            return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
        }
    }

    /** Sends this much of a body that is said to have {@code length} bytes. */
    Socket begin(String methodAndPath, String body, long length) throws IOException {
        return connect(methodAndPath + " HTTP/1.1\r\n" + HOST + AUTHORIZATION + "Content-Length: " + length + "\r\n\r\n"
                + body);
    }

    @Override
    public void close() throws IOException {
        api.close();
        deployment.close();
        supervisor.close();
    }
}
