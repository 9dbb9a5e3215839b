package dev.joulebox.analyzer;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.io.BundleJson;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A confined process to assess. Claims are about the last stage of its bundle.
 *
 * @param source the program or policy file that the user gave
 * @param broughtInBy for a compiled program, the code that needs each system call
 */
public record Subject(
        String name,
        Role role,
        Bundle bundle,
        String policyRevision,
        Optional<Path> source,
        Map<String, List<String>> broughtInBy) {
    public static Subject of(String name, Role role, Bundle bundle) {
        return new Subject(name, role, bundle, BundleJson.revision(bundle), Optional.empty(), Map.of());
    }

    public Subject from(Path file) {
        return new Subject(name, role, bundle, policyRevision, Optional.of(file), broughtInBy);
    }

    public Subject withBroughtInBy(Map<String, List<String>> code) {
        return new Subject(name, role, bundle, policyRevision, source, Map.copyOf(code));
    }

    public Subject named(String other) {
        return new Subject(other, role, bundle, policyRevision, source, broughtInBy);
    }

    /** Whether an agent decides what it does. */
    public boolean isUntrusted() {
        return role != Role.TRUSTED;
    }
}
