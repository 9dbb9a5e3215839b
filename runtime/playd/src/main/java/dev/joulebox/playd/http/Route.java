package dev.joulebox.playd.http;

import dev.joulebox.playd.api.Fields;
import dev.joulebox.playd.limits.OverloadException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One operation of the OpenAPI document.
 *
 * @param path with {@code {name}} for each segment that varies
 * @param query the names of its query parameters
 */
record Route(String operation, String method, String path, List<String> query, Handler handler) {
    interface Handler {
        /** The ids are the path's varying segments, in order. */
        void handle(Exchange exchange, List<String> ids, Fields query) throws IOException, OverloadException;
    }

    /** The ids in a request's path, if it is this route's. */
    Optional<List<String>> match(String requested) {
        String[] expected = path.split("/", -1);
        String[] actual = requested.split("/", -1);
        if (expected.length != actual.length) {
            return Optional.empty();
        }
        List<String> ids = new ArrayList<>();
        for (int i = 0; i < expected.length; i++) {
            if (expected[i].startsWith("{") && !actual[i].isEmpty()) {
                ids.add(actual[i]);
            } else if (!expected[i].equals(actual[i])) {
                return Optional.empty();
            }
        }
        return Optional.of(ids);
    }
}
