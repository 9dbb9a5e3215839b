package dev.joulebox.policy.format.bundle;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.Multiplexed;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.format.Origin.Paste;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Changes to a bundle.
 *
 * @param unfiltered whether its first stage has no filter
 */
record BundlePhrases(JsonNode capabilities, boolean unfiltered, List<Capability> dropped) implements Origin.Phrases {
    private static final Action REFUSE = Action.errno(38);

    static BundlePhrases of(Node root) {
        return new BundlePhrases(
                root.value().path("capabilities"),
                root.value().path("stages").path(0).path("seccomp").isEmpty(),
                List.of());
    }

    /** In the first stage, since what an earlier stage could open counts as still held. */
    @Override
    public Optional<Paste> deny(List<String> syscalls) {
        FilterBuilder filter = FilterBuilder.withDefault(Action.ALLOW);
        for (Abi abi : Abi.values()) {
            filter.abi(abi);
            Multiplexed.withMultiplexers(syscalls).stream()
                    .filter(name -> abi.number(name).isPresent())
                    .forEach(name -> filter.rule(abi, name, REFUSE));
        }
        try {
            String text = Base64.getEncoder().encodeToString(filter.build().bytes());
            return Optional.of(
                    new Paste("first in the first stage's \"seccomp\"", "\"" + text + (unfiltered ? "\"" : "\",")));
        } catch (PolicyException tooLarge) {
            return Optional.empty();
        }
    }

    @Override
    public Origin.Phrases after(Capability capability) {
        return new BundlePhrases(
                capabilities,
                unfiltered,
                Stream.concat(dropped.stream(), Stream.of(capability)).toList());
    }

    @Override
    public Optional<Paste> drop(Capability capability) {
        return Optional.of(capabilities)
                .filter(JsonNode::isArray)
                .map(held -> new Paste(
                        "in place of \"capabilities\"",
                        held.valueStream()
                                .flatMap(name -> Capability.named(name.asText()).stream())
                                .filter(each -> each != capability && !dropped.contains(each))
                                .map(each -> "\"" + each + "\"")
                                .collect(Collectors.joining(", ", "\"capabilities\": [", "]"))));
    }
}
