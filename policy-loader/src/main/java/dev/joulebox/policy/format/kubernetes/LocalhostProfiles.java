package dev.joulebox.policy.format.kubernetes;

import dev.joulebox.plumbing.Io;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.InputFile;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.format.PolicyFile;
import dev.joulebox.policy.format.container.Filtering;
import dev.joulebox.policy.format.container.Filtering.Custom;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the profiles that one file's pods name. Where a name has several, a verdict holds for each. */
final class LocalhostProfiles {
    /** Where the Security Profiles Operator writes one. Its newer versions have no namespace. */
    private static final Pattern OF_OPERATOR = Pattern.compile("operator/(?:([^/]+)/)?([^/]+)\\.json");

    record Found(Filtering filtering, List<Origin.Trap> traps) {}

    private final Path file;
    private final KubernetesProfiles own;
    private final Optional<Path> root;
    private final Map<String, Found> found = new HashMap<>();
    private final Set<String> used = new HashSet<>();

    LocalhostProfiles(Path file, KubernetesProfiles own, Optional<Path> root) {
        this.file = file;
        this.own = own;
        this.root = root;
    }

    /** The names of the file's own profiles that some container has asked for. */
    Set<String> used() {
        return used;
    }

    Found find(Node reference) throws PolicyException {
        Found known = found.get(reference.text());
        if (known == null) {
            known = search(reference, reference.text());
            found.put(reference.text(), known);
        }
        return known;
    }

    private Found search(Node reference, String name) throws PolicyException {
        if (name.isEmpty()
                || name.startsWith("/")
                || List.of(name.split("/", -1)).contains("..")) {
            throw reference.error("expected a path beneath the kubelet's seccomp folder, found " + Text.quote(name));
        }
        List<Custom> candidates = new ArrayList<>();
        Matcher operator = OF_OPERATOR.matcher(name);
        if (operator.matches()) {
            Optional<String> namespace = Optional.ofNullable(operator.group(1));
            Optional<String> here = own.writtenAs(namespace, operator.group(2));
            here.ifPresent(used::add);
            for (KubernetesProfiles profiles : here.isPresent() ? List.of(own) : beside(operator.group(2))) {
                Optional<String> match = profiles.writtenAs(namespace, operator.group(2));
                if (match.isPresent()) {
                    OperatorProfile profile = profiles.profile(match.get());
                    candidates.add(new Custom(profile, profile.phrases()::deny));
                }
            }
        }
        List<Origin.Trap> traps = List.of();
        Optional<Path> path = inRoot(reference, name);
        if (path.isPresent() && Files.exists(path.get())) {
            Node document = Filtering.document(path.get());
            candidates.add(Custom.of(document, Text.printable(path.get().toString())));
            traps = PodTraps.inProfile(path.get(), document);
        }
        if (candidates.isEmpty()) {
            throw reference.error("the Localhost profile " + Text.quote(name) + " is missing: "
                    + path.map(each -> "there is no " + Text.printable(each.toString()))
                            .orElse("name the folder that holds it with --seccomp-root")
                    + (operator.matches()
                            ? (path.isPresent() ? ", and no" : ", or put the") + " SeccompProfile "
                                    + Text.quote(operator.group(2)) + " beside the workload"
                            : ""));
        }
        return new Found(new Filtering(candidates), traps);
    }

    private Optional<Path> inRoot(Node reference, String name) throws PolicyException {
        try {
            return root.map(folder -> folder.resolve(name));
        } catch (InvalidPathException e) {
            throw reference.error(Text.quote(name) + " is not a path on this machine");
        }
    }

    /** The profiles of the other manifests in the file's folder that mention this name. */
    private List<KubernetesProfiles> beside(String name) throws PolicyException {
        Path folder = file.resolveSibling("");
        List<Path> siblings;
        try (Stream<Path> listing = Files.list(folder)) {
            siblings = listing.filter(path ->
                            PolicyFile.name(path).matches("(?i)(?!\\._).*\\.(ya?ml|json)") && Files.isRegularFile(path))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw InputFile.failure(folder.toString(), e);
        }
        List<KubernetesProfiles> profiles = new ArrayList<>();
        for (Path sibling : siblings) {
            byte[] bytes = InputFile.bytes(sibling);
            String text = Io.text(bytes);
            if (text.contains("SeccompProfile") && text.contains(name)) {
                profiles.add(new Manifest(sibling, new PolicyFile(sibling, bytes).documents()).profiles());
            }
        }
        return profiles;
    }
}
