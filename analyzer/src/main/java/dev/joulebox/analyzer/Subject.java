package dev.joulebox.analyzer;

import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.format.ContainerRuntime;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.io.BundleJson;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A confined process to assess. Claims are about the last stage of its bundle.
 *
 * @param builds its bundle, and for a program whose host's architecture is unknown, that of each other build
 * @param policyRevision of the first build
 * @param key the same for subjects whose builds all have the same policies
 * @param source the program or policy file that the user gave
 * @param broughtInBy for a compiled program, the code that needs each system call
 * @param byRuntime where no container runtime was named, the narrower bundle of each that would give one
 * @param byVersion its bundle under each version of systemd, a runtime or Kubernetes that may apply, by its name
 */
public record Subject(
        String name,
        Role role,
        List<Bundle> builds,
        String policyRevision,
        String key,
        Optional<Path> source,
        Map<String, List<String>> broughtInBy,
        Map<ContainerRuntime, Bundle> byRuntime,
        Map<String, Bundle> byVersion,
        Origin origin) {

    public static Subject of(String name, Role role, Bundle bundle) {
        return ofBuilds(name, role, List.of(bundle));
    }

    public static Subject ofBuilds(String name, Role role, List<Bundle> builds) {
        List<String> revisions = builds.stream().map(BundleJson::revision).toList();
        return new Subject(
                name,
                role,
                List.copyOf(builds),
                revisions.get(0),
                String.join(" ", revisions),
                Optional.empty(),
                Map.of(),
                Map.of(),
                Map.of(),
                Origin.NONE);
    }

    public Bundle bundle() {
        return builds.get(0);
    }

    /** The revision of each build's policy. */
    public List<String> revisions() {
        return List.of(key.split(" ", -1));
    }

    /** Those that it is judged on. */
    public List<Arch> architectures(Host host) {
        return builds.stream()
                .flatMap(build -> build.arch().map(Stream::of).orElseGet(host.architectures()::stream))
                .sorted()
                .distinct()
                .toList();
    }

    public Subject from(Path file) {
        return new Subject(
                name, role, builds, policyRevision, key, Optional.of(file), broughtInBy, byRuntime, byVersion, origin);
    }

    public Subject withBroughtInBy(Map<String, List<String>> code) {
        return new Subject(
                name, role, builds, policyRevision, key, source, Map.copyOf(code), byRuntime, byVersion, origin);
    }

    public Subject withRuntimes(Map<ContainerRuntime, Bundle> bundles) {
        return new Subject(
                name, role, builds, policyRevision, key, source, broughtInBy, Map.copyOf(bundles), byVersion, origin);
    }

    public Subject withVersions(Map<String, Bundle> bundles) {
        return new Subject(
                name, role, builds, policyRevision, key, source, broughtInBy, byRuntime, Map.copyOf(bundles), origin);
    }

    /** What is stored of {@code byVersion}, in order of name: the versions that give another bundle. */
    public Map<String, Bundle> narrowingVersions() {
        Map<String, Bundle> narrowing = new TreeMap<>(byVersion);
        narrowing.values().removeIf(bundle()::equals);
        return narrowing;
    }

    /** As naming this version would give it. */
    public Subject underVersion(String version) {
        return byVersion.containsKey(version) ? of(name, role, byVersion.get(version)) : this;
    }

    public Subject withOrigin(Origin where) {
        return new Subject(name, role, builds, policyRevision, key, source, broughtInBy, byRuntime, byVersion, where);
    }

    /** The same program or container under another policy. */
    public Subject withBuilds(List<Bundle> others) {
        Subject plain = ofBuilds(name, role, others);
        return new Subject(
                name,
                role,
                plain.builds,
                plain.policyRevision,
                plain.key,
                source,
                broughtInBy,
                Map.of(),
                Map.of(),
                origin);
    }

    /** As naming this runtime would give it. */
    public Subject under(ContainerRuntime runtime) {
        return byRuntime.containsKey(runtime) ? of(name, role, byRuntime.get(runtime)) : this;
    }

    public Subject named(String other) {
        return new Subject(other, role, builds, policyRevision, key, source, broughtInBy, byRuntime, byVersion, origin);
    }

    /** Whether an agent decides what it does. */
    public boolean isUntrusted() {
        return role != Role.TRUSTED;
    }
}
