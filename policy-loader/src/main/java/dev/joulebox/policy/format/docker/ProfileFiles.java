package dev.joulebox.policy.format.docker;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.document.ParsedFile;
import dev.joulebox.policy.format.container.Filtering;
import dev.joulebox.policy.format.container.Filtering.Custom;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The profiles that one file's containers name by path or, as Docker stores them, hold whole. */
final class ProfileFiles {
    private final Path file;
    private final Optional<Path> root;
    private final Map<String, Filtering> read = new HashMap<>();

    /** @param root may hold a profile under its last name, as when the path is another machine's */
    ProfileFiles(Path file, Optional<Path> root) {
        this.file = file;
        this.root = root;
    }

    Filtering read(Node option, String value) throws PolicyException {
        Filtering known = read.get(value);
        if (known == null) {
            known = new Filtering(
                    value.stripLeading().startsWith("{")
                            ? List.of(Custom.of(
                                    ParsedFile.json(option.place(), value), "the profile that --security-opt named"))
                            : files(option, value));
            read.put(value, known);
        }
        return known;
    }

    private List<Custom> files(Node option, String value) throws PolicyException {
        List<Path> paths = new ArrayList<>();
        try {
            paths.add(file.resolveSibling(value));
            root.ifPresent(folder -> paths.add(folder.resolve(value.replaceFirst("(?s).*/", ""))));
        } catch (InvalidPathException e) {
            throw option.error(Text.quote(value) + " is not a path on this machine");
        }
        List<Custom> candidates = new ArrayList<>();
        for (Path path : paths.stream()
                .filter(Files::exists)
                .map(Path::normalize)
                .distinct()
                .toList()) {
            candidates.add(Custom.of(Filtering.document(path), Text.printable(path.toString())));
        }
        if (candidates.isEmpty()) {
            throw option.error("the seccomp profile "
                    + Text.printable(paths.get(paths.size() - 1).toString()) + " is missing"
                    + (root.isPresent() ? "" : "; name a folder that holds it with --seccomp-root"));
        }
        return candidates;
    }
}
