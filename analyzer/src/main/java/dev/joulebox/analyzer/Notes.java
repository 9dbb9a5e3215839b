package dev.joulebox.analyzer;

import dev.joulebox.corpus.host.Setting;
import dev.joulebox.policy.Namespace;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
        if (!scope.versions().isEmpty()) {
            notes.add("Verdicts hold only for " + String.join(", ", scope.versions()) + ".");
        }
        if (!scope.runtimeChanges().isEmpty()) {
            notes.add("No container runtime was given, so policies count as allowing what any runtime would. Verdicts"
                    + " on open CVEs that --runtime would change: "
                    + scope.runtimeChanges().entrySet().stream()
                            .map(change -> change.getValue() + " with " + change.getKey())
                            .collect(Collectors.joining(", "))
                    + ".");
        }
        neighbours(assessment).ifPresent(notes::add);
        host.buildNote().ifPresent(notes::add);
        settings(host).ifPresent(notes::add);
        modules(assessment).ifPresent(notes::add);
        filesystems(assessment).ifPresent(notes::add);
        KernelLayers layers = new KernelLayers(host);
        assessment.subjects().stream()
                .flatMap(subject -> layers.withheld(subject.bundle()).stream())
                .distinct()
                .forEach(notes::add);
        return notes;
    }

    private static Optional<String> neighbours(Assessment assessment) {
        List<String> names = assessment.subjectsByName().stream()
                .filter(subject -> subject.bundle()
                        .namespaces()
                        .filter(own -> !own.contains(Namespace.PID))
                        .isPresent())
                .map(Subject::name)
                .toList();
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of("The host's processes are in view of " + names.get(0)
                        + (names.size() > 1 ? " and " + (names.size() - 1) + " more" : "")
                        + ". A process outside that a subject may trace or ask could make a blocked call for it: that is"
                        + " indirect, and unverified.");
    }

    private static Optional<String> settings(Host host) {
        List<String> stated = Stream.of(Setting.values())
                .filter(setting -> setting != Setting.IO_URING_GROUP)
                .flatMap(setting -> host.machine().closing(setting).map(value -> setting + " = " + value).stream())
                .toList();
        return stated.isEmpty()
                ? Optional.empty()
                : Optional.of("These settings count for a subject that can neither pass nor change them: "
                        + String.join(", ", stated) + ".");
    }

    /** Says why a module that the user has kept out may clear nothing. */
    private static Optional<String> modules(Assessment assessment) {
        Host host = assessment.host();
        boolean disabled = host.machine().closing(Setting.MODULES_DISABLED).isPresent();
        if (host.machine().modules().blocked().isEmpty() && !disabled) {
            return Optional.empty();
        } else if (host.config().filter(file -> file.isOff("CONFIG_MODULES")).isPresent()) {
            return Optional.empty();
        } else if (!ModuleJudge.speaks(host)) {
            return Optional.of("Blocked modules clear nothing without "
                    + (host.config().isEmpty() ? "the kernel's config." : "the list of those that are loaded."));
        }
        return assessment.subjects().stream()
                .filter(subject -> !disabled && new SubjectJudge(subject, host).controlsHost())
                .findFirst()
                .map(subject -> "Blocked modules clear nothing, since " + subject.name() + " may load modules itself.");
    }

    private static Optional<String> filesystems(Assessment assessment) {
        boolean binds = assessment.subjects().stream()
                .flatMap(subject -> subject.bundle().mounts().orElse(List.of()).stream())
                .anyMatch(MachineLayers::isLaunchersBind);
        return assessment
                .host()
                .machine()
                .filesystems()
                .filter(types -> binds && !types.isEmpty())
                .map(types -> "Homes may be on " + String.join(", ", new TreeSet<>(types))
                        + ", and on whatever one of those stacks on. `host --home` narrows it.");
    }
}
