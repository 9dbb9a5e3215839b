package dev.joulebox.playd.api;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;

/** Reads a client's JSON within fixed bounds. */
public final class ClientJson {
    /** Of an HTTP body or an MCP message. Larger files go through the HTTP API's file route, which streams. */
    public static final int MAX_BYTES = 16 << 20;

    /** Our requests nest two deep; the rest is for what MCP clients say about themselves. */
    private static final int MAX_DEPTH = 32;

    /** A tree of tiny values takes some fifty times the memory of its text. */
    private static final int MAX_TOKENS = 100_000;

    private static final ObjectMapper MAPPER = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxTokenCount(MAX_TOKENS)
                    .build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build());

    private ClientJson() {}

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    /** No text at all is an empty object. */
    public static JsonNode parse(byte[] text) {
        try (JsonParser parser = MAPPER.createParser(text)) {
            JsonNode value = MAPPER.readTree(parser);
            if (parser.nextToken() != null) {
                throw malformed(parser.currentTokenLocation(), "more follows the first value");
            }
            return value == null ? object() : value;
        } catch (StreamConstraintsException e) {
            throw ProblemDetail.BAD_REQUEST.because("the JSON is past a limit: " + MAX_DEPTH + " levels, " + MAX_TOKENS
                    + " tokens, or the length of a name or number");
        } catch (JsonProcessingException e) {
            String cause = e.getOriginalMessage().replaceFirst("(?s)( \\([^(]*\\[Source:|: enable `).*", "");
            throw malformed(e.getLocation(), cause);
        } catch (IOException e) {
            throw ProblemDetail.BAD_REQUEST.because("not JSON: " + e.getMessage());
        }
    }

    private static ApiException malformed(JsonLocation at, String cause) {
        return ProblemDetail.BAD_REQUEST.because(
                "not JSON, at line " + at.getLineNr() + ", column " + at.getColumnNr() + ": " + cause);
    }
}
