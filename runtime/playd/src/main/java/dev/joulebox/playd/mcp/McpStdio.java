package dev.joulebox.playd.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.joulebox.playd.api.Authority;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.playd.api.Operations;
import dev.joulebox.playd.replica.SinglePlayd;
import dev.joulebox.plumbing.Threads;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Carries MCP's lines over the standard streams. Whoever has those started playd, and reaches all of it. */
public final class McpStdio implements AutoCloseable {
    private static final int MAX_CALLS = 256;
    private static final Duration GRACE = Duration.ofSeconds(5);
    private static final McpPeer PEER = new McpPeer(Authority.SERVER, "", Optional.empty(), false);

    private final Set<McpExchange> open = ConcurrentHashMap.newKeySet();
    private final Semaphore room = new Semaphore(MAX_CALLS);
    private final Operations operations;
    private final McpService service;
    private final OutputStream out;

    public McpStdio(Operations operations, OutputStream out) {
        this.operations = operations;
        this.service = new McpService(operations, new SinglePlayd(operations));
        this.out = out;
    }

    /** Serves until the input ends, and then gives the calls in progress a moment to answer. */
    public void serve(InputStream input) throws IOException {
        InputStream in = new BufferedInputStream(input);
        int next = 0;
        while (next >= 0) {
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            long length = 0;
            while ((next = in.read()) >= 0 && next != '\n') {
                if (++length <= ClientJson.MAX_BYTES) {
                    line.write(next);
                }
            }
            if (length > ClientJson.MAX_BYTES) {
                send(JsonRpcError.INVALID_REQUEST.to(
                        NullNode.instance, "the message is larger than " + ClientJson.MAX_BYTES + " bytes"));
            } else if (!line.toString(UTF_8).isBlank()) {
                receive(line.toByteArray());
            }
        }
        awaitIdle();
    }

    /** Cancels the runs, and lets their calls answer. */
    @Override
    public void close() {
        operations.stop();
        awaitIdle();
    }

    private void receive(byte[] line) {
        McpExchange exchange = service.receive(line, PEER);
        if (!exchange.hasRequests() || !room.tryAcquire()) {
            exchange.refuse(MAX_CALLS + " calls are in progress; try again when one has ended")
                    .ifPresent(this::send);
            return;
        }
        open.add(exchange);
        Threads.start("mcp reply", () -> {
            try {
                exchange.complete(progress -> progress.ifPresent(this::send)).ifPresent(this::send);
            } catch (IOException e) {
                // Only an interrupt ends the wait, and it has cancelled the call.
            } finally {
                open.remove(exchange);
                room.release();
            }
        });
    }

    private synchronized void send(JsonNode message) {
        try {
            out.write((message + "\n").getBytes(UTF_8));
            out.flush();
        } catch (IOException e) {
            // Nobody reads the answers any more, so nothing should go on running for them.
            open.forEach(McpExchange::cancel);
        }
    }

    private void awaitIdle() {
        try {
            if (room.tryAcquire(MAX_CALLS, GRACE.toMillis(), TimeUnit.MILLISECONDS)) {
                room.release(MAX_CALLS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
