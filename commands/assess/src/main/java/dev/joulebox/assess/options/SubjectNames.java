package dev.joulebox.assess.options;

import dev.joulebox.analyzer.Subject;
import dev.joulebox.policy.format.PolicyFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reports, baselines and waivers know a subject by its name, so no two may share one. */
final class SubjectNames {
    private SubjectNames() {}

    /** Drops a path that was given twice. Where names clash, as a/main.go and b/main.go do, the paths stand in. */
    static List<Subject> distinct(List<Subject> subjects) {
        Set<List<Object>> seen = new HashSet<>();
        List<Subject> once = subjects.stream()
                .filter(subject -> seen.add(List.of(
                        subject.name(),
                        subject.policyRevision(),
                        subject.source().map(path -> path.toAbsolutePath().normalize()))))
                .toList();
        Map<String, Long> uses = once.stream().collect(Collectors.groupingBy(Subject::name, Collectors.counting()));
        List<Subject> named = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Subject subject : once) {
            Optional<Path> path = subject.source().filter(source -> uses.getOrDefault(subject.name(), 0L) > 1);
            String name = path.map(
                            source -> source.normalize() + (isOneOfMany(subject, source) ? ":" + subject.name() : ""))
                    .map(text -> text.equals(subject.name()) ? "./" + text : text)
                    .orElse(subject.name());
            if (!names.add(name)) {
                throw new UsageException("two subjects are named " + name + "; rename one");
            }
            named.add(subject.named(name));
        }
        return named;
    }

    /** Whether it has its name from within its file, as a container does. */
    private static boolean isOneOfMany(Subject subject, Path source) {
        return subject.origin().place().isPresent() && !PolicyFile.name(source).startsWith(subject.name());
    }
}
