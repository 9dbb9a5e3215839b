package dev.joulebox.toolchain;

import java.util.List;
import java.util.Optional;

/**
 * Why a guest may make a syscall. One syscall can have several, with different arguments.
 *
 * @param scope what the filter admits, in words that follow the syscall's name: "to descriptors 1 and 2"
 * @param feature empty for what every guest has
 * @param chain one path of references, from the program's own code down to what needs the call. It comes from the
 *     untrusted program, so it is text to escape. Empty for what every guest has
 */
public record Reason(String syscall, String scope, Optional<Feature> feature, List<String> chain) {
    public Reason {
        chain = List.copyOf(chain);
    }
}
