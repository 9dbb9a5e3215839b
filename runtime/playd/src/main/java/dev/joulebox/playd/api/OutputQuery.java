package dev.joulebox.playd.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.run.KeptOutput;
import dev.joulebox.playd.run.RunRecord;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A client's question about the kept output of a run: from where, how much, and what to wait for. */
public final class OutputQuery {
    /** Less than the minute after which MCP clients and proxies give up. */
    private static final long LONGEST_WAIT_SECONDS = 50;

    private static final long FAR = 1L << 50;

    private final Map<String, Long> offsets = new LinkedHashMap<>();
    private final int mostBytes;
    private final Duration patience;
    private final boolean untilOutput;

    public OutputQuery(Fields fields, int defaultBytes) {
        KeptOutput.STREAMS.forEach(stream -> offsets.put(stream, fields.number(stream + "Offset", -FAR, FAR, 0)));
        mostBytes = CapturedOutput.limit(fields, defaultBytes);
        patience = Duration.ofSeconds(Math.min(fields.number("waitSeconds", 0, FAR, 0), LONGEST_WAIT_SECONDS));
        untilOutput = switch (fields.text("until").orElse("end")) {
            case "end" -> false;
            case "output" -> true;
            default -> throw ProblemDetail.BAD_REQUEST.because("'until' must be end or output");
        };
    }

    /** A page of each stream, and the run's record if it had ended before they were read. */
    public record Reading(String id, Optional<RunRecord> run, Map<String, KeptOutput.Page> pages) {
        /** With at most this much of each stream. No character is split between two pages. */
        public ObjectNode toJson(int mostBytes) {
            ObjectNode json = ClientJson.object().put("id", id).put("running", run.isEmpty());
            run.ifPresent(record -> json.set("run", Views.run(record)));
            pages.forEach((stream, page) -> {
                byte[] bytes = Arrays.copyOf(page.bytes, Math.min(page.bytes.length, mostBytes));
                boolean more = page.offset + bytes.length < page.size;
                int whole = Utf8.wholeLength(bytes);
                if (more ? whole > 0 : run.isEmpty()) {
                    bytes = Arrays.copyOf(bytes, whole);
                }
                Utf8.put(json, stream, bytes)
                        .put(stream + "NextOffset", page.offset + bytes.length)
                        .put(stream + "Bytes", page.size);
            });
            return json;
        }
    }

    public int mostBytes() {
        return mostBytes;
    }

    Duration patience() {
        return patience;
    }

    /** Whether there is no more need to wait for a run that goes on. */
    boolean isMet(KeptOutput output, String id) throws IOException {
        return untilOutput
                && read(Optional.empty(), output, id).pages().values().stream()
                        .anyMatch(page ->
                                Utf8.wholeLength(page.bytes) > 0 || page.offset + page.bytes.length < page.size);
    }

    Reading read(Optional<RunRecord> run, KeptOutput output, String id) throws IOException {
        Map<String, KeptOutput.Page> pages = new LinkedHashMap<>();
        for (Map.Entry<String, Long> from : offsets.entrySet()) {
            KeptOutput.Page page = output.read(id, from.getKey(), from.getValue(), mostBytes);
            // A count from the end may fall within a character.
            int torn = from.getValue() < 0 && page.offset > 0 ? Utf8.tornLength(page.bytes, 0) : 0;
            pages.put(from.getKey(), torn == 0 ? page : output.read(id, from.getKey(), page.offset + torn, mostBytes));
        }
        return new Reading(id, run, pages);
    }
}
