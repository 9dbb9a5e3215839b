package dev.joulebox.analyzer.history;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Version;
import dev.joulebox.analyzer.report.Words;
import dev.joulebox.corpus.date.DataDate;
import dev.joulebox.corpus.host.KernelConfig;
import dev.joulebox.policy.Bundle;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How a recorded assessment was made. The store keeps it as JSON under these names; an empty text is a fact that was
 * not given.
 *
 * @param kernelBuild the user's words for the build, such as {@code uname -v}, and the package that it was taken for
 * @param config the digest of the kernel's config
 * @param hosts the names of the machines
 * @param machine the digest of their settings, modules and filesystems
 * @param runtime the version of Joulebox, whose launcher and guest runtime the bundles describe
 * @param gate {@code passed} or {@code failed}
 */
public record Provenance(
        String kernel,
        String kernelBuild,
        String upstream,
        String arch,
        String config,
        List<String> hosts,
        String machine,
        String runtime,
        String dataDate,
        boolean dataComplete,
        String dataRevision,
        String reviewsRevision,
        List<String> sources,
        List<Policy> subjects,
        int records,
        int open,
        String gate) {
    /** The first version of the store has neither. */
    public Provenance {
        hosts = Objects.requireNonNullElse(hosts, List.of());
        machine = Objects.requireNonNullElse(machine, "");
    }

    /** A subject, with the compiler that made it, if one did. */
    public record Policy(String name, String role, String policyRevision, String compiler) {}

    static Provenance of(Assessment assessment, Statuses statuses, Optional<Boolean> gatePassed) {
        Host host = assessment.host();
        return new Provenance(
                host.kernel().toString(),
                (host.kernel().strings().build()
                                + host.kernel()
                                        .identity()
                                        .map(identity -> " [" + identity.label() + "]")
                                        .orElse(""))
                        .strip(),
                host.kernel().statedUpstream().map(Object::toString).orElse(""),
                host.arch().map(Object::toString).orElse(""),
                host.config().map(KernelConfig::digest).orElse(""),
                host.names(),
                host.machine().digest(),
                Version.current(),
                Words.dataDay(assessment).orElse(""),
                assessment.incomplete().isEmpty(),
                statuses.dataRevision(),
                assessment.reviewsRevision(),
                sources(assessment),
                assessment.subjectsByName().stream().map(Provenance::policy).toList(),
                assessment.findings().size(),
                assessment.open().size(),
                gatePassed.map(passed -> passed ? "passed" : "failed").orElse(""));
    }

    /** All that was said of the host. */
    String host() {
        return kernel
                + (upstream.isEmpty() ? "" : " as " + upstream)
                + (arch.isEmpty() ? "" : " on " + arch)
                + (config.isEmpty() ? "" : " with config " + Words.brief(config))
                + (machine.isEmpty() ? "" : " and facts " + Words.brief(machine));
    }

    private static List<String> sources(Assessment assessment) {
        return Stream.of(
                        Stream.of("the version facts of the reviews"),
                        assessment.corpus().feeds().stream().map(feed -> source(feed.location(), feed.date())),
                        assessment.corpus().coverage().distroFeeds().stream()
                                .map(feed -> source(feed.publication() + " from " + feed.location(), feed.date())))
                .flatMap(sources -> sources)
                .toList();
    }

    private static String source(String name, Optional<DataDate> date) {
        return name + date.map(known -> " (" + known.day() + ")").orElse("");
    }

    private static Policy policy(Subject subject) {
        return new Policy(
                subject.name(),
                subject.role().toString(),
                subject.policyRevision(),
                subject.bundle().program().map(Bundle.Program::toolchain).orElse(""));
    }
}
