package dev.joulebox.policy.io;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.PolicyException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a file's format by its content, and hands it to that format's reader. */
final class Formats {
    private static final String KNOWN = "a Joulebox bundle, raw cBPF, a Docker, Podman or OCI seccomp profile, an OCI"
            + " config.json, a Kubernetes SeccompProfile, or a landlockconfig file";

    /** A table's header or an assignment, which no YAML manifest begins with. */
    private static final Pattern TOML_LINE = Pattern.compile("\\[\\[?\\s*[a-z_]+\\s*]]?\\s*(#.*)?|[a-z_]+\\s*=.*");

    /** A file whose format is known. What is wrong with it from here on is wrong with a policy. */
    interface Recognised {
        void into(Source.Sink sink, Optional<String> profile) throws PolicyException;
    }

    /** The cause of a failure to recognise a file that parses. */
    static final class Unknown extends Exception {}

    private Formats() {}

    /** Fails if the bytes are of no format that we know. */
    static Recognised recognise(Path path, byte[] bytes) throws PolicyException {
        String name = name(path).replaceFirst("(?<=.)\\.[^.]*$", "");
        if (RawFilters.recognises(bytes)) {
            Bundle bundle = RawFilters.file(path.toString(), bytes);
            return (sink, profile) -> sink.accept(new Source(path, name, (options, warnings) -> bundle));
        }
        List<Node> documents = parse(path.toString(), InputFile.text(bytes));
        if (documents.stream().anyMatch(KubernetesProfiles::recognises)) {
            return (sink, profile) -> new KubernetesProfiles(path, documents).into(sink, name, profile);
        }
        Source source = document(path, name, documents);
        return (sink, profile) -> sink.accept(source);
    }

    static String name(Path path) {
        Path last = path.toAbsolutePath().normalize().getFileName();
        return last == null ? "root" : last.toString();
    }

    private static List<Node> parse(String file, String text) throws PolicyException {
        String first = text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .findFirst()
                .orElseThrow(() -> new PolicyException(file + ": the file is empty"));
        if (TOML_LINE.matcher(first).matches()) {
            return List.of(Document.toml(file, text));
        }
        return first.matches("[{\\[/].*") ? List.of(Document.json(file, text)) : Document.yaml(file, text);
    }

    private static Source document(Path path, String name, List<Node> all) throws PolicyException {
        List<Node> documents = all.stream().filter(node -> !node.isBlank()).toList();
        if (documents.size() == 1 && documents.get(0).value().isObject()) {
            Node root = documents.get(0);
            if (has(root, "bundleVersion", "stages")) {
                return new Source(path, name, (options, warnings) -> BundleParser.parse(root));
            }
            if (has(root, "ociVersion", "linux")) {
                return new Source(
                        path,
                        name,
                        Source.Kind.OCI,
                        Optional.empty(),
                        (options, warnings) -> OciConfig.read(root, options, warnings));
            }
            if (has(root, "defaultAction", "syscalls")) {
                return new Source(
                        path, name, Source.Kind.ENGINE, Optional.empty(), ProfileFilters.ofFile(root)::bundle);
            }
            if (LandlockConfig.recognises(root)) {
                return new Source(
                        path,
                        name,
                        (options, warnings) ->
                                Bundle.of(FilterStack.EMPTY).withLandlock(LandlockConfig.read(documents)));
            }
        }
        throw new PolicyException(path + ": not a policy; expected " + KNOWN, new Unknown());
    }

    private static boolean has(Node root, String... keys) throws PolicyException {
        return root.keys().stream().anyMatch(key -> Stream.of(keys).anyMatch(key::equalsIgnoreCase));
    }
}
