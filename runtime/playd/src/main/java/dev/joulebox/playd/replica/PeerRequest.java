package dev.joulebox.playd.replica;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.shell.support.JsonFields;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What is sent to a peer.
 *
 * @param target a path and a query, encoded
 */
public record PeerRequest(String method, String target, Map<String, List<String>> headers, Body body) {
    /** A body. One that can be sent only once is written as the peer reads it. */
    public interface Body {
        void writeTo(OutputStream out) throws IOException, OverloadException;
    }

    /** A body that is at hand, and can be sent again. */
    public static final class Whole implements Body {
        final byte[] bytes;

        public Whole(byte[] bytes) {
            this.bytes = bytes;
        }

        /** Half a surrogate pair is escaped, and not replaced, so that the peer refuses it as this replica would. */
        public Whole(JsonNode json) {
            try {
                this.bytes = JsonFields.MAPPER.writeValueAsBytes(json);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void writeTo(OutputStream out) throws IOException {
            out.write(bytes);
        }
    }

    public PeerRequest {
        // What follows an address must not be able to extend it.
        if (!target.startsWith("/")) {
            throw new IllegalArgumentException("a path must begin with a slash");
        }
    }

    static PeerRequest get(String route) {
        return of("GET", route, new Whole(new byte[0]));
    }

    static PeerRequest of(String method, String route, JsonNode json) {
        return of(method, route, new Whole(json));
    }

    static PeerRequest of(String method, String route, Body body) {
        return new PeerRequest(method, Peering.ROUTES + route, Map.of(), body);
    }

    PeerRequest forSession(String id) {
        Map<String, List<String>> more = new HashMap<>(headers);
        more.put(Peering.SESSION, List.of(id));
        return new PeerRequest(method, target, more, body);
    }
}
