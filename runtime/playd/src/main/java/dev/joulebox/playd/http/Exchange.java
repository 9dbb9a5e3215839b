package dev.joulebox.playd.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import dev.joulebox.playd.api.ApiException;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.playd.api.Fields;
import dev.joulebox.playd.api.ProblemDetail;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** One request and its response. Every wait for the client is timed. */
final class Exchange {
    static final String JSON = "application/json";

    /** Many clients read no answer until they have sent their whole body, so this much of a refused one is read. */
    private static final long MAX_DISCARDED = 4L * ClientJson.MAX_BYTES;

    private final HttpExchange http;
    private final Pace pace;
    private volatile int status;

    Exchange(HttpExchange http, Pace pace) {
        this.http = http;
        this.pace = pace;
        setHeader("Cache-Control", "no-store");
        setHeader("X-Content-Type-Options", "nosniff");
    }

    List<String> headers(String name) {
        return http.getRequestHeaders().getOrDefault(name, List.of());
    }

    /** Refuses a body by its declared length, before any of it is read. */
    void limitBody(long limit) {
        // The JDK has refused a length that is not a number.
        if (headers("Content-length").stream().anyMatch(length -> Long.parseLong(length) > limit)) {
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
                return pace.time(() -> http.getRequestBody().read(bytes, offset, length));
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
        http.getResponseHeaders().set(name, value);
    }

    void respond(int code, JsonNode json) throws IOException {
        respond(code, JSON, json + "\n");
    }

    void respond(int code, String type, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        setHeader("Content-Type", type);
        if (http.getRequestMethod().equals("HEAD")) {
            sendHeaders(code, -1);
        } else {
            sendHeaders(code, bytes.length);
            write(bytes, 0, bytes.length);
        }
    }

    void respondEmpty() throws IOException {
        sendHeaders(204, -1);
    }

    /** Begins a response whose length is not yet known. */
    void begin(String type) throws IOException {
        setHeader("Content-Type", type);
        sendHeaders(200, 0);
        write("");
    }

    void write(String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        write(bytes, 0, bytes.length);
    }

    void write(byte[] bytes, int offset, int length) throws IOException {
        int done = 0;
        do {
            int from = offset + done;
            int count = Math.min(Pace.BLOCK, length - done);
            done += pace.time(() -> {
                http.getResponseBody().write(bytes, from, count);
                http.getResponseBody().flush();
                return count;
            });
        } while (done < length);
    }

    void discardBody() {
        try {
            byte[] buffer = new byte[Pace.BLOCK];
            InputStream body = body();
            long total = 0;
            for (int count = 0; count >= 0 && total <= MAX_DISCARDED; count = body.read(buffer)) {
                total += count;
            }
        } catch (IOException e) {
            // The client has read the answer and left, which finish() reports to the server.
        }
    }

    /** Marks the response as whole. Without this, the client sees it break off. */
    void finish() throws IOException {
        pace.time(() -> {
            http.getResponseBody().close();
            return 0;
        });
    }

    /** Zero until a response has begun. */
    int status() {
        return status;
    }

    boolean isBroken() {
        return pace.isBroken();
    }

    private void sendHeaders(int code, long length) throws IOException {
        status = code;
        pace.time(() -> {
            http.sendResponseHeaders(code, length);
            return 0;
        });
    }

    private static ApiException tooLarge(long limit) {
        return ProblemDetail.TOO_LARGE.because("the body is larger than " + limit + " bytes");
    }
}
