package dev.joulebox.policy.io;

import dev.joulebox.policy.Bundle;
import java.util.List;

/**
 * One subject, as read from its files or its process.
 *
 * @param warnings where the input does not mean what it seems to say, and what was assumed; each names its place
 */
public record LoadedPolicy(String name, Bundle bundle, List<String> warnings) {
    public LoadedPolicy {
        warnings = List.copyOf(warnings);
    }
}
