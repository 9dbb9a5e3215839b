package dev.joulebox.analyzer.gate;

import dev.joulebox.analyzer.Direct;
import dev.joulebox.analyzer.Evidence;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Verdict;
import dev.joulebox.corpus.Fix;
import dev.joulebox.corpus.HostStatus;
import dev.joulebox.corpus.KernelVersion;
import dev.joulebox.corpus.PackageFix;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;

/** What to do about a finding, as sentences. */
public final class Remedy {
    private static final int MAX_CALLERS = 2;

    private Remedy() {}

    public static List<String> of(Host host, Finding finding, Subject subject) {
        List<String> steps = new ArrayList<>(List.of(kernel(finding, host)));
        Verdict verdict = finding.verdict(subject);
        if (verdict.direct() == Direct.UNREVIEWED) {
            steps.add("Review its entry point: joulebox-assess review new " + finding.id());
        } else if (finding.why().stale()) {
            steps.add("Its record has changed: read it again, and renew the review.");
        }
        List<Evidence> ways = new ArrayList<>();
        verdict.evidence()
                .filter(evidence -> verdict.direct() == Direct.REACHABLE)
                .ifPresent(ways::add);
        if (ways.isEmpty()) {
            verdict.routes().stream()
                    .map(Verdict.Route::evidence)
                    .filter(evidence -> !evidence.isExcluded())
                    .forEach(ways::add);
        }
        if (!ways.isEmpty()) {
            steps.add(policy(ways, subject));
        }
        return List.copyOf(steps);
    }

    /** Which kernel has the fix, if any does. */
    public static String kernel(Finding finding, Host host) {
        Optional<Fix> fix = finding.host().fixedIn();
        if (finding.host().status() == HostStatus.UNKNOWN) {
            return "The records cannot decide this kernel"
                    + fix.map(release -> (release instanceof PackageFix ? "; " : "; upstream, ") + release.label()
                                    + " fixes it")
                            .orElse("")
                    + ".";
        }
        KernelVersion kernel = host.kernel().effective().numbers();
        return fix.map(release -> release.updates(host.kernel())
                        ? release.label() + " fixes it."
                        : "No fix is known for " + kernel.branch() + "; " + release.label() + " has one.")
                .or(() -> finding.host().unfixed().map(word -> "Its distribution says: " + word + "."))
                .orElse("No release is known to fix it.");
    }

    private static String policy(List<Evidence> ways, Subject subject) {
        Optional<NavigableSet<String>> cut = SyscallCut.smallest(ways);
        if (cut.isEmpty()) {
            List<String> unknown = ways.stream()
                    .flatMap(way -> way.unknown().stream())
                    .distinct()
                    .toList();
            return "Giving up system calls would not close it"
                    + (unknown.isEmpty() ? "." : ", since this is unknown: " + String.join("; ", unknown) + ".");
        }
        List<String> calls = new ArrayList<>();
        for (String call : cut.get()) {
            List<String> code = subject.broughtInBy().getOrDefault(call, List.of());
            calls.add(
                    code.isEmpty()
                            ? call
                            : call + " (needed by "
                                    + String.join(", ", code.subList(0, Math.min(MAX_CALLERS, code.size())))
                                    + (code.size() > MAX_CALLERS ? " and more)" : ")"));
        }
        return "To close it in the policy, give up " + String.join(", ", calls) + ".";
    }
}
