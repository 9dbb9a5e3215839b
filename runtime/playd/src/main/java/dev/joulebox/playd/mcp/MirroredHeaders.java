package dev.joulebox.playd.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.modelcontextprotocol.modern.server.transport.McpHeaderDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Over HTTP, headers repeat parts of a request for proxies to read. Nothing is done if they say something else. */
final class MirroredHeaders {
    private static final String VERSION = "MCP-Protocol-Version";

    private MirroredHeaders() {}

    /** The error, if there is one. */
    static Optional<JsonNode> check(McpCall call, Function<String, List<String>> headers) {
        List<String> version = headers.apply(VERSION);
        if (call.isStateless() || version.contains(StatelessProtocol.VERSION)) {
            Map<String, String> expected = new LinkedHashMap<>();
            expected.put(VERSION, StatelessProtocol.versionOf(call.request()).asText());
            expected.put("Mcp-Method", call.method());
            if (call.method().equals("tools/call")) {
                expected.put("Mcp-Name", call.tool());
            }
            return expected.entrySet().stream()
                    .filter(header -> !says(headers.apply(header.getKey()), header.getValue()))
                    .findFirst()
                    .map(header -> JsonRpcError.HEADER_MISMATCH.to(
                            call.id(), "the header " + header.getKey() + " is missing, or differs from the body"));
        } else if (HandshakeProtocol.VERSIONS.containsAll(version)
                || call.method().equals("initialize")) {
            return Optional.empty();
        }
        ObjectNode error = JsonRpcError.UNSUPPORTED_VERSION.to(call.id(), "unsupported protocol version");
        ObjectNode data = error.withObject("/error/data").put("requested", String.join(", ", version));
        HandshakeProtocol.VERSIONS.forEach(data.putArray("supported").add(StatelessProtocol.VERSION)::add);
        return Optional.of(error);
    }

    private static boolean says(List<String> values, String expected) {
        try {
            return values.size() == 1 && expected.equals(McpHeaderDecoder.decodeValue(values.get(0)));
        } catch (IllegalArgumentException e) {
            return false;
        }
    }
}
