package dev.joulebox.playd.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.playd.api.ApiException;
import dev.joulebox.playd.api.Authority;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.playd.api.Fields;
import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.playd.api.Sink;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.MultiMap;
import org.eclipse.jetty.util.UrlEncoded;
import org.eclipse.jetty.util.thread.Scheduler;

/** One request and its response. Every wait for the client is timed. */
final class Exchange {
    static final String JSON = "application/json";

    /** Many clients read no answer until they have sent their whole body, so this much of a refused one is read. */
    static final long MAX_DISCARDED = 4L * ClientJson.MAX_BYTES;

    private static final int BLOCK = 64 << 10;

    /** What Java's URI refuses, though Jetty takes it. */
    private static final Pattern UNESCAPED = Pattern.compile("[^\\w%/?&=+.~!$'()*,;:@-]");

    private final Request request;
    private final Response response;
    private InputStream content;
    private Duration patience;
    private boolean fromPeer;
    private Duration waited = Duration.ZERO;
    private int moved;
    private volatile boolean broken;
    private Optional<Authority> authority = Optional.empty();

    Exchange(Request request, Response response, Duration patience) {
        this.request = request;
        this.response = response;
        this.patience = patience;
        content = Content.Source.asInputStream(request);
        setHeader("Cache-Control", "no-store");
        setHeader("X-Content-Type-Options", "nosniff");
    }

    void authorize(Authority value) {
        authority = Optional.of(value);
    }

    /** There is none on a route that needs no token. */
    Authority authority() {
        return authority.orElseThrow();
    }

    /** A peer times its own client, and may be slow to begin the export of a large session. */
    synchronized void fromPeer() {
        fromPeer = true;
        patience = patience.multipliedBy(4);
    }

    boolean isFromPeer() {
        return fromPeer;
    }

    String method() {
        return request.getMethod();
    }

    String path() {
        return Request.getPathInContext(request);
    }

    /** The path that chose the route, and the query. */
    String target() {
        String query = request.getHttpURI().getQuery();
        return UNESCAPED
                .matcher(path() + (query == null ? "" : "?" + query))
                .replaceAll(found -> URLEncoder.encode(found.group(), UTF_8));
    }

    /** The whole body, if it is declared to be short. It can then still be read. */
    Optional<byte[]> peekShortBody() throws IOException {
        if (request.getLength() > BLOCK || !headers("Transfer-Encoding").isEmpty()) {
            return Optional.empty();
        }
        byte[] bytes = body().readAllBytes();
        content = new ByteArrayInputStream(bytes);
        return Optional.of(bytes);
    }

    /** A client that has shown no token does not keep its connection. */
    void setKeepAlive(boolean keep) {
        if (keep) {
            response.getHeaders().remove("Connection");
        } else {
            setHeader("Connection", "close");
        }
    }

    List<String> headers(String name) {
        return request.getHeaders().getValuesList(name);
    }

    Fields query(List<String> names) {
        // Jetty puts U+FFFD for an unescaped byte that is not UTF-8, which would name another file.
        String raw =
                Objects.requireNonNullElse(request.getHttpURI().getQuery(), "").replace("\uFFFD", "%ff");
        MultiMap<String> given = new MultiMap<>();
        try {
            UrlEncoded.decodeUtf8To(raw, 0, raw.length(), (name, value) -> given.add(name, value));
        } catch (IllegalArgumentException e) {
            throw ProblemDetail.BAD_REQUEST.because("the query is not UTF-8, or has a % without two hex digits");
        }
        return Fields.ofQuery(given, names);
    }

    /** Refuses a body by its declared length, before any of it is read. */
    void limitBody(long limit) {
        if (request.getLength() > limit) {
            throw tooLarge(limit);
        }
    }

    InputStream body() {
        return new InputStream() {
            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                return timed(() -> {
                    int count = content.read(bytes, offset, length);
                    if (count < 0 && !authority.map(Authority::isValid).orElse(true)) {
                        throw new IOException("the token ended while the body was sent");
                    }
                    return count;
                });
            }
        };
    }

    byte[] bytes() throws IOException {
        limitBody(ClientJson.MAX_BYTES);
        byte[] bytes = body().readNBytes(ClientJson.MAX_BYTES + 1);
        if (bytes.length > ClientJson.MAX_BYTES) {
            throw tooLarge(ClientJson.MAX_BYTES);
        }
        return bytes;
    }

    /** The body is JSON whatever its Content-Type says, as curl's -d says otherwise. */
    Fields fields() throws IOException {
        return new Fields(ClientJson.parse(bytes()));
    }

    void setHeader(String name, String value) {
        response.getHeaders().put(name, value);
    }

    void respond(int code, JsonNode json) throws IOException {
        respond(code, JSON, json + "\n");
    }

    void respond(int code, String type, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        setHeader("Content-Type", type);
        setHeader("Content-Length", String.valueOf(bytes.length));
        response.setStatus(code);
        write(bytes, 0, bytes.length);
    }

    void respondEmpty(int code) {
        response.setStatus(code);
    }

    /** A response that begins with its first byte, so that a refusal can still have its own status. */
    OutputStream download(String type) {
        setHeader("Content-Type", type);
        return new Sink() {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                if (!hasBegun()) {
                    begin(type);
                }
                Exchange.this.write(bytes, offset, length);
            }
        };
    }

    /** Begins a response whose length is not yet known. */
    void begin(String type) throws IOException {
        setHeader("Content-Type", type);
        // Otherwise a client that asks to close the connection could not tell a body that broke off from a whole one.
        if (request.getConnectionMetaData().getHttpVersion() == HttpVersion.HTTP_1_1) {
            setHeader("Transfer-Encoding", "chunked");
        }
        write("");
    }

    void write(String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        write(bytes, 0, bytes.length);
    }

    void write(byte[] bytes, int offset, int length) throws IOException {
        int done = 0;
        do {
            done += send(false, ByteBuffer.wrap(bytes, offset + done, Math.min(BLOCK, length - done)));
        } while (done < length);
    }

    void discardBody(long most) {
        try {
            byte[] buffer = new byte[BLOCK];
            InputStream body = body();
            long total = 0;
            for (int count = 0; count >= 0 && total < most; count = body.read(buffer)) {
                total += count;
            }
        } catch (IOException e) {
            // The client has read the answer and left.
        }
    }

    /** Marks the response as whole. Without this, the client sees it break off. */
    void finish() throws IOException {
        send(true, ByteBuffer.allocate(0));
    }

    boolean hasBegun() {
        return response.isCommitted();
    }

    /** Whether the client has gone, or was dropped. */
    boolean isBroken() {
        return broken;
    }

    void drop() {
        HeaderDeadline.of(request).close();
    }

    private int send(boolean last, ByteBuffer bytes) throws IOException {
        int count = bytes.remaining();
        return timed(() -> {
            Content.Sink.write(response, last, bytes);
            return count;
        });
    }

    /**
     * The client must move a block before we have waited too long for it, so a byte now and then buys nothing. Jetty's
     * MinimumDataRateHandler would count the time that a run takes against the client.
     */
    private synchronized int timed(Callable<Integer> transfer) throws IOException {
        long start = System.nanoTime();
        Scheduler.Task dropping = request.getComponents().getScheduler().schedule(this::drop, patience.minus(waited));
        try {
            int count = transfer.call();
            waited = waited.plusNanos(System.nanoTime() - start);
            moved += Math.max(0, count);
            if (moved >= BLOCK) {
                waited = Duration.ZERO;
                moved = 0;
            }
            return count;
        } catch (Exception e) {
            broken = true;
            throw new IOException("the client has gone", e);
        } finally {
            dropping.cancel();
        }
    }

    static ApiException tooLarge(long limit) {
        return ProblemDetail.TOO_LARGE.because("the body is larger than " + limit + " bytes");
    }
}
