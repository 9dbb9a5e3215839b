package dev.joulebox.analyzer.export;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.report.Words;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.plumbing.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A product of a VEX document, with everything that goes by its name. A statement must hold for all of those.
 *
 * @param kernels what lies beneath it. Under a sandbox that is a name which no scanner gives a package, so that its
 *     verdict cannot hide the kernel's own finding
 */
record VexTarget(String purl, Kind kind, Set<String> kernels, List<Instance> instances) {
    enum Kind {
        KERNEL,
        /** The user named it, and it may be the kernel or hold it. */
        NAMED,
        SANDBOX
    }

    /** One host, by its index, or one subject on it. */
    record Instance(int host, Optional<Subject> subject) {}

    /** The kernels' come first. */
    static List<VexTarget> all(List<Assessment> hosts, Vex vex) throws CorpusException {
        Map<String, VexTarget> targets = new LinkedHashMap<>();
        for (int host = 0; host < hosts.size(); host++) {
            for (String purl : KernelPackages.of(hosts.get(host).host())) {
                add(targets, purl, Kind.KERNEL, List.of(), new Instance(host, Optional.empty()));
            }
        }
        for (int host = 0; host < hosts.size(); host++) {
            Assessment assessment = hosts.get(host);
            List<String> plainKernel = List.of(Identifiers.kernelPurl(assessment));
            for (VexProduct product : vex.products()) {
                String purl = product.purl().canonicalize();
                if (product.subject().isPresent()) {
                    Subject subject = subject(assessment, product.subject().get());
                    add(targets, purl, Kind.SANDBOX, plainKernel, new Instance(host, Optional.of(subject)));
                } else {
                    List<String> packages = KernelPackages.of(assessment.host());
                    add(targets, purl, Kind.NAMED, packages, new Instance(host, Optional.empty()));
                }
            }
            for (Subject subject : vex.products().isEmpty() ? assessment.subjectsByName() : List.<Subject>of()) {
                add(
                        targets,
                        Identifiers.purl(subject),
                        Kind.SANDBOX,
                        plainKernel,
                        new Instance(host, Optional.of(subject)));
            }
        }
        return List.copyOf(targets.values());
    }

    private static void add(
            Map<String, VexTarget> targets, String purl, Kind kind, List<String> kernels, Instance instance) {
        VexTarget target = targets.computeIfAbsent(
                purl, any -> new VexTarget(purl, kind, new LinkedHashSet<>(), new ArrayList<>()));
        if (target.kind == kind) {
            target.kernels.addAll(kernels);
        }
        target.instances.add(instance);
    }

    private static Subject subject(Assessment assessment, String name) throws CorpusException {
        List<Subject> subjects = assessment.subjectsByName();
        return subjects.stream()
                .filter(subject -> subject.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new CorpusException(
                        "--vex-product",
                        "",
                        "no subject is named " + Text.quote(name) + "; there are "
                                + Words.joinOrNone(
                                        subjects.stream().map(Subject::name).toList())));
    }
}
