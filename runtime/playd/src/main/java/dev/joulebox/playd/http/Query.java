package dev.joulebox.playd.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.playd.api.Fields;
import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.playd.api.Utf8;
import java.net.URLDecoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a query string, as forms encode it. */
final class Query {
    private Query() {}

    static Fields parse(@Nullable String raw, List<String> names) {
        ObjectNode fields = ClientJson.object();
        for (String pair : raw == null ? new String[0] : raw.split("&", -1)) {
            if (pair.isEmpty()) {
                continue;
            }
            String[] parts = pair.split("=", 2);
            String name = decode(parts[0]);
            String value = parts.length == 2 ? decode(parts[1]) : "";
            if (!names.contains(name)) {
                throw ProblemDetail.BAD_REQUEST.because("unknown query parameter '" + name + "'; this route takes "
                        + (names.isEmpty() ? "none" : String.join(", ", names)));
            }
            if (fields.has(name)) {
                throw ProblemDetail.BAD_REQUEST.because("the query gives '" + name + "' twice");
            }
            if (name.equals("limit") && value.matches("\\d{1,9}")) {
                fields.put(name, Integer.parseInt(value));
            } else if (name.equals("close") && value.matches("(?i)true|false")) {
                fields.put(name, Boolean.parseBoolean(value));
            } else {
                fields.put(name, value);
            }
        }
        return new Fields(fields);
    }

    // The server gives one character for each byte. Decoding leniently would name another file than the client's.
    private static String decode(String raw) {
        byte[] bytes = URLDecoder.decode(raw, ISO_8859_1).getBytes(ISO_8859_1);
        if (!Utf8.isValid(bytes)) {
            throw ProblemDetail.BAD_REQUEST.because("the query is not UTF-8");
        }
        return new String(bytes, UTF_8);
    }
}
