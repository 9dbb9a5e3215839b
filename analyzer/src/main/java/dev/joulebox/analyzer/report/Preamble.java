package dev.joulebox.analyzer.report;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.corpus.HostStatus;
import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.corpus.distro.Distribution;
import dev.joulebox.corpus.distro.Identity;
import dev.joulebox.corpus.distro.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What every report for people says before any status. */
public final class Preamble {
    private Preamble() {}

    /** "Linux 6.18.56-acme (upstream 6.18.56 by the user's word), aarch64". */
    public static String host(Host host) {
        return "Linux " + host.kernel()
                + host.kernel()
                        .statedUpstream()
                        .map(upstream -> " (upstream " + upstream + " by the user's word)")
                        .or(() -> host.kernel()
                                .identity()
                                .filter(identity -> identity.exact().isPresent())
                                .map(identity -> " (" + identity.label() + ")"))
                        .orElse("")
                + host.arch().map(arch -> ", " + arch).orElse("");
    }

    /** The same after the machine's name, which is not for a public page. */
    public static String named(Host host) {
        return (host.names().isEmpty() ? "" : host.label() + ": ") + host(host);
    }

    /** "x86_64 and aarch64", or where subjects differ, "aarch64 for web; x86_64 for the others". */
    public static String architectures(Assessment assessment) {
        Map<String, List<String>> names = new TreeMap<>();
        for (Subject subject : assessment.subjectsByName()) {
            names.computeIfAbsent(Words.architectures(assessment, subject), key -> new ArrayList<>())
                    .add(subject.name());
        }
        String commonest = names.keySet().stream()
                .max(Comparator.comparing(
                        key -> names.getOrDefault(key, List.of()).size()))
                .orElse("nothing");
        names.remove(commonest);
        StringBuilder text = new StringBuilder();
        names.forEach((judgedOn, some) -> text.append(judgedOn + " for " + Words.join(some) + "; "));
        return text + commonest + (names.isEmpty() ? "" : " for the others");
    }

    /** The assessment's notes, and a sentence for each input that was skipped. */
    public static List<String> notes(Assessment assessment) {
        List<String> notes = new ArrayList<>(assessment.notes());
        assessment.scope().skipped().forEach(skipped -> notes.add("Skipped " + skipped + "."));
        return notes;
    }

    public static String dataDate(Assessment assessment) {
        return assessment
                        .corpus()
                        .coverage()
                        .dataDate()
                        .map(date -> date.day() + ", from " + date.origin().label())
                        .orElse("unknown")
                + distroDates(assessment);
    }

    /** "; Debian's tracker: 2026-08-20", for each publication that speaks of this kernel. */
    private static String distroDates(Assessment assessment) {
        List<Line> lines =
                assessment.host().kernel().identity().map(Identity::lines).orElse(List.of());
        return assessment.corpus().coverage().distroFeeds().stream()
                .filter(feed -> lines.stream().anyMatch(feed.lines()::contains))
                .map(feed -> "; " + feed.publication() + ": "
                        + feed.date().map(date -> date.day().toString()).orElse("unknown"))
                .distinct()
                .collect(Collectors.joining());
    }

    private static void unknownOfPackage(Assessment assessment, Identity identity, Layout out) {
        long unknown = assessment.count(HostStatus.UNKNOWN);
        if (unknown == 0 || (identity.exact().isPresent() && identity.followsUpstream())) {
            return;
        }
        out.warning("The host status of " + Terminal.count(unknown, "CVE") + " is unknown");
        identity.whatToGive()
                .ifPresent(advice -> out.item("This kernel is " + identity.label()
                        + ". A CVE on which those builds differ is unknown. " + advice));
        if (!identity.followsUpstream()) {
            out.item("Its distribution backports fixes, so only that distribution's data clears a CVE, and silence"
                    + " there clears nothing."
                    + (identity.distributions().contains(Distribution.SUSE)
                            ? " `joulebox-assess sync suse-vex` adds what SUSE calls not affected."
                            : ""));
        }
    }

    /** Says that the data is incomplete, and that the records cannot decide this kernel, where either is so. */
    public static void warnings(Assessment assessment, Layout out) {
        if (!assessment.incomplete().isEmpty()) {
            out.warning("The data is incomplete");
            assessment.incomplete().forEach(out::item);
        }
        KernelRelease kernel = assessment.host().kernel().effective();
        if (kernel.identity().isPresent()) {
            unknownOfPackage(assessment, kernel.identity().get(), out);
        } else if (kernel.isBeyondUpstream()
                && assessment.findings().stream()
                        .allMatch(finding ->
                                finding.affectsVersion() && finding.host().status() != HostStatus.AFFECTED)) {
            out.warning("The host status is unknown");
            out.text(kernel
                    + " is no package of a distribution that is known, and upstream version ranges do not tell which"
                    + " fixes it has. If it equals an upstream release, name that with --upstream VERSION.");
        } else if (kernel.kind() == KernelRelease.Kind.RELEASE_CANDIDATE && assessment.count(HostStatus.UNKNOWN) > 0) {
            out.warning("Some host statuses are unknown");
            out.text("The records name no release candidates, so they cannot place a flaw or a fix of "
                    + kernel.numbers() + " before or after " + kernel
                    + ". If it equals an upstream release, name that with --upstream VERSION.");
        }
    }
}
