package dev.joulebox.policy.io;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.format.ContainerRuntime;
import java.util.List;
import java.util.Map;

/**
 * One subject, as read from its files or its process.
 *
 * @param warnings where the input does not mean what it seems to say, and what was assumed; each names its place
 * @param byRuntime the bundle that naming a runtime would give, for each runtime that would give another. It saves
 *     reading the input again, which a pipe does not allow
 * @param byVersion the bundle under each version of systemd, a runtime or Kubernetes that may apply, by its name
 */
public record LoadedPolicy(
        String name,
        Bundle bundle,
        List<String> warnings,
        Map<ContainerRuntime, Bundle> byRuntime,
        Map<String, Bundle> byVersion) {
    public LoadedPolicy {
        warnings = List.copyOf(warnings);
        byRuntime = Map.copyOf(byRuntime);
        byVersion = Map.copyOf(byVersion);
    }

    public LoadedPolicy(String name, Bundle bundle, List<String> warnings, Map<ContainerRuntime, Bundle> byRuntime) {
        this(name, bundle, warnings, byRuntime, Map.of());
    }

    public LoadedPolicy(String name, Bundle bundle, List<String> warnings) {
        this(name, bundle, warnings, Map.of());
    }

    /** The bundle that naming this runtime would give. */
    public Bundle under(ContainerRuntime runtime) {
        return byRuntime.getOrDefault(runtime, bundle);
    }
}
