package dev.joulebox.playd.mcp;

import dev.joulebox.playd.api.Authority;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Where a message comes from.
 *
 * @param conversation with the authority, it sets this client's request ids apart from those of others
 * @param headers of an HTTP request, by name
 * @param relayed whether another replica has passed it on, so that it goes no further
 */
public record McpPeer(
        Authority authority, String conversation, Optional<Function<String, List<String>>> headers, boolean relayed) {}
