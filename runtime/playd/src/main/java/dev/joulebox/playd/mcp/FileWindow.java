package dev.joulebox.playd.mcp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.playd.api.Fields;
import dev.joulebox.playd.api.Sink;
import dev.joulebox.playd.api.Utf8;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Keeps one page of a file that is written to it, and gives that as text, as an image or as a resource. */
final class FileWindow extends Sink {
    private static final int TEXT_BYTES = 64 << 10;
    private static final int MAX_TEXT_BYTES = 4 << 20;
    private static final int MAX_BINARY_BYTES = 1 << 20;
    private static final int MAX_IMAGE_BYTES = 3 << 20;
    private static final String BINARY = "application/octet-stream";

    /** The kinds that models take, by their first bytes. */
    private static final Map<String, Pattern> IMAGES = Map.of(
            "image/png", Pattern.compile("\\x89PNG\r\n\\x1a\n"),
            "image/jpeg", Pattern.compile("\\xff\\xd8\\xff"),
            "image/gif", Pattern.compile("GIF8[79]a"),
            "image/webp", Pattern.compile("(?s)RIFF....WEBP"));

    private final long start;

    /** Zero if the call does not say. */
    private final int asked;

    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private long size;

    FileWindow(Fields fields) {
        start = fields.number("offset", 0, 1L << 50, 0);
        asked = (int) fields.number("maxBytes", 4, MAX_TEXT_BYTES, 0);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        int skipped = (int) Math.min(length, Math.max(0, start - size));
        kept.write(bytes, offset + skipped, Math.min(length - skipped, askedOr(MAX_IMAGE_BYTES) - kept.size()));
        size += length;
    }

    synchronized ObjectNode asFile(String uri) {
        byte[] all = kept.toByteArray();
        Optional<String> image = start == 0 ? imageType(all) : Optional.empty();
        if (image.isPresent() && all.length == size && size <= MAX_IMAGE_BYTES) {
            return ToolResults.withImage(describe(all).put("mimeType", image.get()), image.get(), all);
        } else if (image.isPresent() || !isMostlyText(text(all, askedOr(TEXT_BYTES)))) {
            return asResource(uri, BINARY, askedOr(TEXT_BYTES), ClientJson.object());
        }
        return ToolResults.fitting(askedOr(TEXT_BYTES), most -> {
            byte[] page = text(all, most);
            ObjectNode json = describe(page).put("content", new String(page, UTF_8));
            return Utf8.isValid(page) ? ToolResults.of(json) : ToolResults.withResource(json, uri, BINARY, page);
        });
    }

    /** Each page comes from an archive that was made anew, so the digest tells whether they belong together. */
    synchronized ObjectNode asArchive(String uri, String digest) {
        return asResource(
                uri,
                "application/gzip",
                askedOr(MAX_BINARY_BYTES),
                ClientJson.object().put("digest", digest));
    }

    private ObjectNode asResource(String uri, String type, int most, ObjectNode facts) {
        byte[] page = Arrays.copyOf(kept.toByteArray(), Math.min(kept.size(), Math.min(most, MAX_BINARY_BYTES)));
        return ToolResults.withResource(describe(page).put("mimeType", type).setAll(facts), uri, type, page);
    }

    private int askedOr(int otherwise) {
        return asked == 0 ? otherwise : asked;
    }

    private byte[] text(byte[] all, int most) {
        byte[] page = Arrays.copyOf(all, Math.min(all.length, most));
        return start + page.length < size ? Arrays.copyOf(page, Utf8.wholeLength(page)) : page;
    }

    private ObjectNode describe(byte[] page) {
        ObjectNode json = ClientJson.object().put("size", size);
        return start + page.length < size ? json.put("nextOffset", start + page.length) : json;
    }

    private static Optional<String> imageType(byte[] bytes) {
        String first = new String(bytes, 0, Math.min(bytes.length, 12), ISO_8859_1);
        return IMAGES.entrySet().stream()
                .filter(kind -> kind.getValue().matcher(first).lookingAt())
                .map(Map.Entry::getKey)
                .findAny();
    }

    /** So a file in Latin-1, or a log with colours, can still be read. */
    private static boolean isMostlyText(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        long odd = text.chars()
                .filter(c -> c == 0xfffd || (c < ' ' && "\t\n\r\u001b".indexOf(c) < 0))
                .count();
        return text.indexOf(0) < 0 && odd <= Math.max(1, text.length() / 8);
    }
}
