package dev.joulebox.policy.io;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.Origin;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** All that some files, folders and processes hold. Every file, and every document in one, is in one of the lists. */
public record PolicySet(List<Found> policies, List<Skipped> skipped) {
    /**
     * One policy, and where it came from.
     *
     * @param file the folder, for its stack or its Landlock layer; absent for a live process
     * @param policy as the options ask
     * @param weakest as a verdict reads it, if the options ask for the nominal reading and the policy has others
     * @param isContainer whether --container can choose it
     */
    public record Found(
            Optional<Path> file,
            LoadedPolicy policy,
            Optional<LoadedPolicy> weakest,
            Origin origin,
            boolean isContainer) {
        public LoadedPolicy forVerdicts() {
            return weakest.orElse(policy);
        }
    }

    /**
     * A file, or a document in it, that was not judged.
     *
     * @param reason with the line, where only a part of the file is meant
     * @param mayBePolicy whether it may confine something, so that a gate must not pass over it; else it is clutter
     */
    public record Skipped(Path file, String reason, boolean mayBePolicy) {
        @Override
        public String toString() {
            return Text.printable(file.toString()) + ": " + reason;
        }
    }

    public PolicySet {
        policies = List.copyOf(policies);
        skipped = List.copyOf(skipped);
    }

    public static PolicySet union(List<PolicySet> sets) {
        return new PolicySet(
                sets.stream().flatMap(set -> set.policies.stream()).toList(),
                sets.stream().flatMap(set -> set.skipped.stream()).distinct().toList());
    }

    /** The policy of a file or folder that must hold just one. */
    public LoadedPolicy only(Path path) throws PolicyException {
        if (policies.size() == 1) {
            return policies.get(0).policy();
        }
        if (policies.isEmpty()) {
            throw none(path);
        }
        List<String> names =
                policies.stream().map(found -> found.policy().name()).toList();
        boolean oneFile = policies.stream().map(Found::file).distinct().count() == 1;
        if (oneFile && names.stream().allMatch(name -> name.contains(":"))) {
            throw new PolicyException(path + ": the file holds several profiles; choose one with --profile: "
                    + some(names.stream()
                            .map(name -> name.replaceFirst(".*:", ""))
                            .toList()));
        }
        boolean containers = oneFile && policies.stream().anyMatch(Found::isContainer);
        throw new PolicyException(path
                + (containers
                        ? ": the file holds several containers; choose one with --container: "
                        : ": the " + (oneFile ? "file" : "folder") + " holds several policies; name the file of one: ")
                + some(names));
    }

    /** The failure of a file or folder that holds no policy. */
    PolicyException none(Path path) {
        boolean folder = Files.isDirectory(path);
        return new PolicyException(path + ": the " + (folder ? "folder" : "file") + " holds no policy"
                + skipped.stream()
                        .filter(each -> each.mayBePolicy() || !folder)
                        .min(Comparator.comparing(each -> !each.mayBePolicy()))
                        .map(first -> "; " + (folder ? first : first.reason()))
                        .orElse(""));
    }

    static String some(List<String> names) {
        return names.stream().limit(20).collect(Collectors.joining(", ", "", names.size() > 20 ? ", ..." : ""));
    }
}
