package dev.joulebox.playd.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.plumbing.Threads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** Stands between two of a test's replicas, and goes dead at a chosen point, as a network or a frozen process does. */
final class Wire implements AutoCloseable {
    enum Point {
        /** Nothing passes at all. */
        ALWAYS(""),
        /** The target has a part of the export. */
        STAGING("PUT /peer/v1/moves/"),
        /** The source has stored its promise, and the target never hears of it. */
        COMMIT("POST /peer/v1/moves/"),
        /** The target has committed, and the source never hears of it. */
        RECEIPT("\"committed\"");

        final String text;

        Point(String text) {
            this.text = text;
        }
    }

    final CompletableFuture<Boolean> dead = new CompletableFuture<>();
    private final ServerSocket server = new ServerSocket(0, 500, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final Point point;

    Wire(URI target, Point point) throws IOException {
        this.point = point;
        Threads.start("wire", () -> {
            try {
                while (true) {
                    Socket near = server.accept();
                    sockets.add(near);
                    if (point != Point.ALWAYS && !dead.isDone()) {
                        Socket far = new Socket(Proxy.NO_PROXY);
                        sockets.add(far);
                        far.connect(new InetSocketAddress(target.getHost(), target.getPort()));
                        Threads.start("wire", () -> carry(near, far));
                        Threads.start("wire", () -> carry(far, near));
                    }
                }
            } catch (IOException e) {
                // It was closed.
            }
        });
    }

    String address() {
        return "127.0.0.1:" + server.getLocalPort();
    }

    private void carry(Socket from, Socket to) {
        byte[] block = new byte[1 << 16];
        long allowed = Long.MAX_VALUE;
        try {
            for (int count; (count = from.getInputStream().read(block)) >= 0 && !dead.isDone(); ) {
                if (new String(block, 0, count, UTF_8).contains(point.text)) {
                    allowed = point == Point.STAGING ? 200_000 : 0;
                }
                if ((allowed -= count) < 0) {
                    dead.complete(true);
                    return;
                }
                to.getOutputStream().write(block, 0, count);
            }
        } catch (IOException e) {
            // One side has gone.
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
