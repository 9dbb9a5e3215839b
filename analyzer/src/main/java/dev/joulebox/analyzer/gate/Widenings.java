package dev.joulebox.analyzer.gate;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.engine.PolicyDiff;
import dev.joulebox.policy.format.ContainerRuntime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a subject's policy admits beyond an earlier one's. What the diff cannot decide counts as wider. */
final class Widenings {
    private final Host host;
    private final List<ContainerRuntime> runtimes;
    private final Map<List<String>, List<String>> gainsByKeys = new HashMap<>();

    Widenings(Assessment assessment) {
        this.host = assessment.host();
        this.runtimes = assessment.scope().runtime().map(List::of).orElse(List.of(ContainerRuntime.values()));
    }

    /** What one runtime or version always allowed would hide that another now allows it too, so each is compared by itself. */
    List<String> gains(Subject old, Subject now) {
        return Stream.concat(
                        runtimes.stream().map(runtime -> gainsOfBuilds(old.under(runtime), now.under(runtime))),
                        versions(old, now)
                                .map(version -> gainsOfBuilds(old.underVersion(version), now.underVersion(version))))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** A policy of a format that has no versions is what it is under each of the earlier one's. */
    private static Stream<String> versions(Subject old, Subject now) {
        return (now.byVersion().isEmpty() ? old : now)
                .byVersion().keySet().stream().sorted();
    }

    private List<String> gainsOfBuilds(Subject old, Subject now) {
        if (old.key().equals(now.key())) {
            return List.of();
        }
        return gainsByKeys.computeIfAbsent(List.of(old.key(), now.key()), keys -> {
            List<Bundle> compared = now.builds().stream()
                    .filter(build -> counterpart(old, build).isPresent())
                    .toList();
            return (compared.isEmpty() ? now.builds() : compared)
                    .stream()
                            .flatMap(build -> gains(counterpart(old, build).orElse(old.bundle()), build))
                            .distinct()
                            .toList();
        });
    }

    /** Policies are compared as they are written, so a kernel that lacks a Landlock right hides no change to it. */
    private Stream<String> gains(Bundle old, Bundle now) {
        return PolicyDiff.strict(old, now, host.arch(), Landlock.LATEST_ABI).widenings().stream()
                .map(Object::toString);
    }

    private static Optional<Bundle> counterpart(Subject old, Bundle build) {
        return old.builds().stream()
                .filter(each -> each.arch().equals(build.arch()))
                .findFirst();
    }
}
