package dev.joulebox.shell.dispatch;

import dev.joulebox.shell.dispatch.ShellRequest.GoPackage;
import dev.joulebox.shell.job.Workspace;
import dev.joulebox.shell.policy.HomePaths;
import dev.joulebox.shell.support.Excerpts;
import dev.joulebox.toolchain.GoSource;
import dev.joulebox.toolchain.RejectedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A package that a {@code go} command names, or the files that stand for one. */
record GoTarget(GoPackage place, List<String> paths) {
    static final String UNNAMED = "command-line-arguments";

    /** No name stands for the working directory. */
    static List<GoTarget> named(List<String> names, ShellRequest request) {
        if (names.isEmpty()) {
            return named(List.of("."), request);
        } else if (names.stream()
                .allMatch(name -> name.endsWith(".go") && !request.packages().containsKey(name))) {
            List<String> paths = names.stream()
                    .map(name -> HomePaths.resolve(request.directory(), name))
                    .toList();
            boolean tests = paths.stream().anyMatch(path -> path.endsWith("_test.go"));
            return List.of(
                    new GoTarget(new GoPackage(HomePaths.resolve(paths.get(0), ".."), UNNAMED, paths, tests), paths));
        }
        Set<GoTarget> targets = new LinkedHashSet<>();
        for (String name : names) {
            List<GoPackage> found = request.packages().getOrDefault(name, List.of());
            if (found.isEmpty()) {
                throw new IllegalArgumentException("go: no Go files in " + Excerpts.line(name));
            }
            found.forEach(place -> targets.add(new GoTarget(place, List.of(place.folder()))));
        }
        return List.copyOf(targets);
    }

    /** The home or {@code /tmp}: what a build of it can read. */
    String top() {
        return HomePaths.below(HomePaths.TMP, place.folder()).isPresent() ? HomePaths.TMP : HomePaths.HOME;
    }

    /** Its folder, from {@link #top}. */
    String relativeFolder() {
        return relative(place.folder());
    }

    /** Only the confined API check opens the files. Diagnostics name them from {@code directory}. */
    GoSource source(Workspace workspace, String directory, List<String> tags) {
        Path root = top().equals(HomePaths.TMP) ? workspace.tmp() : workspace.home();
        List<String> places = new ArrayList<>();
        for (String path : paths) {
            places.add(root.resolve(relative(path)).toAbsolutePath().toString());
        }
        try {
            return GoSource.within(root, HomePaths.below(top(), directory).orElse("."), places)
                    .withTags(tags);
        } catch (RejectedException e) {
            throw new IllegalArgumentException("go: the program is outside the home", e);
        }
    }

    private String relative(String path) {
        return HomePaths.below(top(), path)
                .orElseThrow(() -> new IllegalArgumentException("go: " + Excerpts.line(path) + " is outside the home"));
    }
}
