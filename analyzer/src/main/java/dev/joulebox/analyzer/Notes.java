package dev.joulebox.analyzer;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Collectors;

/** What a reader must know beside the verdicts, as sentences: what was assumed, withheld and skipped. */
final class Notes {
    private Notes() {}

    static List<String> of(Assessment assessment) {
        Host host = assessment.host();
        Scope scope = assessment.scope();
        List<String> notes = new ArrayList<>();
        scope.only().ifPresent(listed -> {
            notes.add("Only the ids of a list are assessed (--only). The kernel may have other CVEs.");
            for (Scope.Answer answer : EnumSet.complementOf(EnumSet.of(Scope.Answer.ASSESSED))) {
                answer.sentence(listed).ifPresent(notes::add);
            }
        });
        if (assessment.subjects().stream()
                .anyMatch(subject -> assessment.architectures(subject).size() > 1)) {
            notes.add("A verdict on both x86_64 and aarch64 is the worse of the two. --arch narrows it.");
        }
        scope.runtime().ifPresent(name -> notes.add("Policies are read as " + name + " reads them (--runtime)."));
        if (!scope.runtimeChanges().isEmpty()) {
            notes.add("No container runtime was given, so policies count as allowing what any runtime would. Verdicts"
                    + " on open CVEs that --runtime would change: "
                    + scope.runtimeChanges().entrySet().stream()
                            .map(change -> change.getValue() + " with " + change.getKey())
                            .collect(Collectors.joining(", "))
                    + ".");
        }
        host.buildNote().ifPresent(notes::add);
        KernelLayers layers = new KernelLayers(host);
        assessment.subjects().stream()
                .flatMap(subject -> layers.withheld(subject.bundle()).stream())
                .distinct()
                .forEach(notes::add);
        return notes;
    }
}
