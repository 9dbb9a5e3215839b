package dev.joulebox.plumbing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A proxy on the loopback interface that wants a password, and then tunnels to one port there. */
final class TunnelProxy implements AutoCloseable {
    /** The name and password of each request that had them. */
    final List<String> logins = new CopyOnWriteArrayList<>();

    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();

    TunnelProxy(String login, int port) throws IOException {
        threads.execute(() -> {
            while (!listener.isClosed()) {
                try (Socket client = listener.accept()) {
                    serve(client, login, port);
                } catch (IOException e) {
                    // One side hung up, or the test is over.
                }
            }
        });
    }

    String authority() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    private void serve(Socket client, String login, int port) throws IOException {
        Optional<String> given = new BufferedReader(new InputStreamReader(client.getInputStream(), ISO_8859_1))
                .lines().takeWhile(line -> !line.isEmpty()).toList().stream()
                        .filter(line -> line.matches("(?i)Proxy-Authorization: Basic .*"))
                        .map(line -> new String(
                                Base64.getDecoder().decode(line.substring(line.lastIndexOf(' ') + 1)), UTF_8))
                        .findFirst();
        given.ifPresent(logins::add);
        OutputStream out = client.getOutputStream();
        if (!given.equals(Optional.of(login))) {
            out.write("HTTP/1.1 407 Who\r\nProxy-Authenticate: Basic realm=\"test\"\r\nConnection: close\r\n\r\n"
                    .getBytes(UTF_8));
            return;
        }
        try (Socket server = new Socket(listener.getInetAddress(), port)) {
            out.write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
            threads.execute(() -> {
                try (server) {
                    client.getInputStream().transferTo(server.getOutputStream());
                } catch (IOException e) {
                    // The tunnel has ended.
                }
            });
            server.getInputStream().transferTo(out);
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }
}
