package dev.joulebox.policy.format.docker;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.InputFile;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.format.PolicyFile;
import dev.joulebox.policy.format.PolicySource;
import dev.joulebox.policy.format.docker.ServiceLayers.Layer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds all that is written of each service: in the file, in its override, and in what it extends. */
final class ComposeProject {
    private static final int MAX_SERVICES = 5000;
    private static final int MAX_EXTENDS = 32;
    private static final String RESOLVED = "give the output of 'docker compose config'";

    private final PolicySource.Sink sink;
    private final Map<Path, Node> documents = new HashMap<>();

    ComposeProject(PolicySource.Sink sink) {
        this.sink = sink;
    }

    /** The file that Compose merges into this one without being asked. */
    static Optional<Path> overrideOf(Path file) {
        return PolicyFile.name(file).matches("(docker-)?compose\\.ya?ml")
                ? Stream.of(
                                "compose.override.yml",
                                "compose.override.yaml",
                                "docker-compose.override.yml",
                                "docker-compose.override.yaml")
                        .map(file::resolveSibling)
                        .filter(Files::isRegularFile)
                        .findFirst()
                : Optional.empty();
    }

    /** An override means nothing by itself, so to name it is to name the file that it overrides. */
    void read(Path named, Node root) throws PolicyException {
        documents.put(named, root);
        Path file = Stream.of("compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml")
                .map(named::resolveSibling)
                .filter(base -> Files.isRegularFile(base) && overrideOf(base).equals(Optional.of(named)))
                .findFirst()
                .orElse(named);
        List<Path> files =
                Stream.concat(Stream.of(file), overrideOf(file).stream()).toList();
        List<Node> roots = new ArrayList<>();
        Map<String, List<Layer>> services = new LinkedHashMap<>();
        for (Path path : files) {
            Node document = document(path);
            roots.add(document);
            document.find("include")
                    .filter(list -> !list.value().isEmpty())
                    .ifPresent(list -> skip(path, list, "the included services are not read; " + RESOLVED, true));
            for (String name : document.optional(
                            "services", all -> all.atMost(MAX_SERVICES).keys())
                    .orElse(List.of())) {
                Node service = document.get("services").child(name);
                List<Layer> layers = services.computeIfAbsent(name, key -> new ArrayList<>());
                if (ServiceLayers.replaces(service)) {
                    layers.clear();
                }
                if (!service.isBlank() && !ServiceLayers.resets(service)) {
                    layers.addAll(extended(new Layer(path, service), 0));
                }
            }
        }
        ProfileFiles profiles = new ProfileFiles(file, sink.options().seccompRoot());
        for (Map.Entry<String, List<Layer>> entry : services.entrySet()) {
            String name = Text.printable(entry.getKey());
            if (entry.getValue().isEmpty() || !sink.wants(name)) {
                continue;
            }
            ServiceLayers service = new ServiceLayers(entry.getValue());
            Layer top = service.top();
            if (service.last("provider").isPresent()) {
                skip(top.file(), top.node(), "a provider runs this service, and not as a container", false);
            } else if (service.last("image").isEmpty() && service.last("build").isEmpty()) {
                skip(
                        top.file(),
                        top.node(),
                        "this service has no image or build, so it is a part of another file's; " + RESOLVED,
                        true);
            } else {
                sink.accept(new ComposeService(service, roots).source(name, file, profiles, sink.options()));
            }
        }
    }

    /** What a service extends, and then itself. */
    private List<Layer> extended(Layer service, int depth) throws PolicyException {
        List<Layer> layers = new ArrayList<>();
        Optional<Node> base = service.node().find("extends");
        if (base.isPresent()) {
            if (depth >= MAX_EXTENDS) {
                throw base.get()
                        .error("the services extend each other in a loop, or in a chain of more than " + MAX_EXTENDS);
            }
            boolean named = base.get().value().isTextual();
            Node name = named ? base.get() : base.get().get("service");
            Optional<Node> elsewhere = named ? Optional.empty() : base.get().find("file");
            Path file = elsewhere.isPresent() ? path(service.file(), elsewhere.get()) : service.file();
            Node found = document(file)
                    .get("services")
                    .find(name.text())
                    .orElseThrow(() -> name.error(Text.printable(file.toString()) + " has no service "
                            + Text.quote(name.value().asText())));
            layers.addAll(extended(new Layer(file, found), depth + 1));
        }
        layers.add(service);
        return layers;
    }

    private static Path path(Path from, Node name) throws PolicyException {
        try {
            Path file = from.resolveSibling(name.text()).normalize();
            if (name.text().contains("$") || !Files.exists(file)) {
                throw name.error("there is no file " + Text.printable(file.toString()) + "; " + RESOLVED);
            }
            return file;
        } catch (InvalidPathException e) {
            throw name.error(Text.quote(name.text()) + " is not a path on this machine");
        }
    }

    private Node document(Path file) throws PolicyException {
        Node known = documents.get(file);
        if (known == null) {
            known = new PolicyFile(file, InputFile.regularBytes(file))
                    .root()
                    .orElseThrow(() -> new PolicyException(file + ": expected one YAML document; " + RESOLVED));
            documents.put(file, known);
        }
        return known;
    }

    private void skip(Path file, Node at, String reason, boolean mayBePolicy) {
        sink.skip(file, InputFile.withoutName(file, at.place()) + ": " + reason, mayBePolicy);
    }
}
