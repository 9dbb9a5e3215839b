package dev.joulebox.policy.format.oci;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.format.Origin.Paste;
import dev.joulebox.policy.format.seccomp.Denial;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Changes to a {@code config.json}.
 *
 * @param denial absent if it has no profile
 * @param replaced whether an annotation may put another filter in the profile's place
 */
record OciPhrases(Optional<Denial> denial, boolean replaced, JsonNode capabilities, List<Capability> dropped)
        implements Origin.Phrases {
    static OciPhrases of(Node root) {
        Node seccomp = root.child("linux").child("seccomp");
        return new OciPhrases(
                Optional.of(seccomp).filter(node -> !node.value().isEmpty()).map(Denial::in),
                root.value()
                        .path("annotations")
                        .propertyStream()
                        .anyMatch(each -> OciExtensions.mayReplaceFilter(each.getKey())),
                root.value().path("process").path("capabilities"),
                List.of());
    }

    @Override
    public Optional<Paste> deny(List<String> syscalls) {
        if (replaced) {
            return Optional.empty();
        }
        return denial.isPresent()
                ? denial.get().json(syscalls).map(entry -> new Paste("first in linux.seccomp.syscalls", entry))
                : Denial.profile(syscalls)
                        .map(profile -> new Paste("first in \"linux\"", "\"seccomp\": " + profile + ","));
    }

    @Override
    public Optional<Paste> drop(Capability capability) {
        if (!capabilities.isContainerNode()) {
            return Optional.empty();
        }
        String rest = capabilities.isArray()
                ? without(capabilities, capability)
                : capabilities
                        .propertyStream()
                        .filter(set -> set.getKey().matches("[A-Za-z]+"))
                        .map(set -> "  \"" + set.getKey() + "\": " + without(set.getValue(), capability))
                        .collect(Collectors.joining(",\n", "{\n", "\n}"));
        return Optional.of(new Paste("in place of process.capabilities", "\"capabilities\": " + rest));
    }

    @Override
    public Origin.Phrases after(Capability capability) {
        return new OciPhrases(
                denial,
                replaced,
                capabilities,
                Stream.concat(dropped.stream(), Stream.of(capability)).toList());
    }

    private String without(JsonNode set, Capability capability) {
        return set.valueStream()
                .flatMap(name -> OciFormat.capability(name.asText()).stream())
                .filter(held -> held != capability && !dropped.contains(held))
                .map(held -> "\"" + held + "\"")
                .collect(Collectors.joining(", ", "[", "]"));
    }
}
