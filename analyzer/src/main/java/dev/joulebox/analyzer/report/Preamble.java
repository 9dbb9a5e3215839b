package dev.joulebox.analyzer.report;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.corpus.HostStatus;
import dev.joulebox.corpus.KernelRelease;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What every report for people says before any status. */
public final class Preamble {
    private Preamble() {}

    /** "Linux 6.18.56-acme (upstream 6.18.56 by the user's word), aarch64". */
    public static String host(Host host) {
        return "Linux " + host.kernel()
                + host.kernel()
                        .statedUpstream()
                        .map(upstream -> " (upstream " + upstream + " by the user's word)")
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
                .orElse("unknown");
    }

    /** Says that the data is incomplete, and that the records cannot decide this kernel, where either is so. */
    public static void warnings(Assessment assessment, Layout out) {
        if (!assessment.incomplete().isEmpty()) {
            out.warning("The data is incomplete");
            assessment.incomplete().forEach(out::item);
        }
        KernelRelease kernel = assessment.host().kernel().effective();
        if (kernel.isBeyondUpstream()
                && assessment.findings().stream()
                        .allMatch(finding ->
                                finding.affectsVersion() && finding.host().status() != HostStatus.AFFECTED)) {
            out.warning("The host status is unknown");
            out.text(kernel + " is a suffixed or distribution kernel, and upstream version ranges do not tell which"
                    + " fixes it has. If it equals an upstream release, name that with --upstream VERSION.");
        } else if (kernel.kind() == KernelRelease.Kind.RELEASE_CANDIDATE && assessment.count(HostStatus.UNKNOWN) > 0) {
            out.warning("Some host statuses are unknown");
            out.text("The records name no release candidates, so they cannot place a flaw or a fix of "
                    + kernel.numbers() + " before or after " + kernel
                    + ". If it equals an upstream release, name that with --upstream VERSION.");
        }
    }
}
