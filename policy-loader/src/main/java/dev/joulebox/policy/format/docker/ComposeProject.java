package dev.joulebox.policy.format.docker;

import dev.joulebox.plumbing.Io;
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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds all that is written of each service: in the file, in its override, and in what they include and extend. */
final class ComposeProject {
    private static final int MAX_SERVICES = 5000;
    private static final int MAX_EXTENDS = 32;
    private static final int MAX_INCLUDES = 500;
    private static final int MAX_LAYERS = 200;
    private static final String RESOLVED = "give the output of 'docker compose config'";

    private static final Pattern NAMES_FILES = Pattern.compile("(?m)^[ \\t]*(export[ \\t]+)?COMPOSE_FILE[ \\t]*[=:]");

    private final PolicySource.Sink sink;
    private final Map<Path, Node> documents = new HashMap<>();
    private final Set<Node> roots = new LinkedHashSet<>();

    /** The services of each included list of files; absent while it is being read. */
    private final Map<List<Path>, Optional<Map<String, List<Layer>>>> included = new HashMap<>();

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
        checkEnvironment(file);
        Map<String, List<Layer>> services = services(
                Stream.concat(Stream.of(file), overrideOf(file).stream()).toList());
        Set<String> pidModes = new HashSet<>();
        for (List<Layer> layers : services.values()) {
            new ServiceLayers(layers)
                    .last("pid")
                    .ifPresent(mode -> pidModes.add(mode.value().asText()));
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
                sink.accept(new ComposeService(service, List.copyOf(roots), isJoined(entry.getKey(), service, pidModes))
                        .source(name, file, profiles, sink.options()));
            }
        }
    }

    /** A container's name is its own, or holds its service's. */
    private static boolean isJoined(String name, ServiceLayers service, Set<String> pidModes) throws PolicyException {
        String container =
                service.last("container_name").map(own -> own.value().asText()).orElse(name);
        return pidModes.stream()
                .anyMatch(mode -> mode.contains("$")
                        || mode.equals("service:" + name)
                        || (mode.startsWith("container:") && (mode.contains(container) || container.contains("$"))));
    }

    private void checkEnvironment(Path file) throws PolicyException {
        Path variables = file.resolveSibling(".env");
        if (PolicyFile.name(file).matches("(docker-)?compose\\.ya?ml")
                && Files.isRegularFile(variables)
                && NAMES_FILES.matcher(Io.text(InputFile.bytes(variables))).find()) {
            sink.skip(variables, "COMPOSE_FILE makes Compose merge other files; " + RESOLVED, true);
        }
    }

    /** Each file in turn adds what it includes, and then its own services. */
    private Map<String, List<Layer>> services(List<Path> files) throws PolicyException {
        Map<String, List<Layer>> services = new LinkedHashMap<>();
        for (Path path : files) {
            Node document = document(path);
            roots.add(document);
            document.find("jobs").ifPresent(jobs -> skip(path, jobs, "jobs are not read", true));
            Map<String, List<Layer>> imported = imports(path, document);
            if (document.keys().contains("services") && ServiceLayers.replaces(document.child("services"))) {
                services.clear();
            }
            imported.forEach((name, layers) ->
                    services.computeIfAbsent(name, key -> new ArrayList<>()).addAll(layers));
            Optional<Node> own = document.find("services").filter(all -> !ServiceLayers.resets(all));
            for (String name : own.isPresent() ? own.get().atMost(MAX_SERVICES).keys() : List.<String>of()) {
                Node service = own.orElseThrow().child(name);
                List<Layer> layers = services.computeIfAbsent(name, key -> new ArrayList<>());
                if (ServiceLayers.replaces(service)) {
                    if (imported.containsKey(name)) {
                        throw service.error("Compose may merge an included service in spite of this tag; " + RESOLVED);
                    }
                    layers.clear();
                }
                if (!service.isBlank() && !ServiceLayers.resets(service)) {
                    layers.addAll(bases(path, service, 0));
                    layers.add(new Layer(path, service, layers.size()));
                }
            }
            if (services.size() > MAX_SERVICES
                    || services.values().stream().anyMatch(layers -> layers.size() > MAX_LAYERS)) {
                throw new PolicyException(path + ": the project has more than the limit of " + MAX_SERVICES
                        + " services, or of " + MAX_LAYERS + " definitions of one");
            }
        }
        return services;
    }

    private Map<String, List<Layer>> imports(Path from, Node document) throws PolicyException {
        Map<String, List<Layer>> imported = new LinkedHashMap<>();
        for (Node entry : document.list("include", item -> item)) {
            List<Path> files = includedFiles(from, entry);
            if (files.isEmpty()) {
                skip(
                        from,
                        entry,
                        "this is not read, since it is missing or remote, or has a variable or another folder; "
                                + RESOLVED,
                        true);
                continue;
            }
            if (included.putIfAbsent(files, Optional.empty()) == null) {
                if (included.size() > MAX_INCLUDES) {
                    throw entry.error("the project has more than the limit of " + MAX_INCLUDES + " includes");
                }
                included.put(files, Optional.of(services(files)));
            }
            for (Map.Entry<String, List<Layer>> service : included.getOrDefault(files, Optional.empty())
                    .orElseThrow(() -> entry.error("the files include each other in a loop"))
                    .entrySet()) {
                List<Layer> earlier = imported.put(service.getKey(), service.getValue());
                if (earlier != null && !earlier.equals(service.getValue())) {
                    throw entry.error(
                            "another include has a service " + Text.quote(service.getKey()) + " too; " + RESOLVED);
                }
            }
        }
        return imported;
    }

    /** Nothing, unless all are here, in the one folder that their own relative paths start from. */
    private static List<Path> includedFiles(Path from, Node entry) throws PolicyException {
        Node names = entry.value().isObject() ? entry.get("path") : entry;
        List<Path> files = new ArrayList<>();
        for (Node name : names.value().isArray() ? names.atMost(MAX_LAYERS).list(item -> item) : List.of(names)) {
            Optional<Path> file = local(from, name);
            if (file.isEmpty() || entry.value().hasNonNull("project_directory")) {
                return List.of();
            }
            files.add(file.get());
        }
        return files.stream().map(file -> file.resolveSibling("")).distinct().count() == 1 ? files : List.of();
    }

    /** What a service extends. */
    private List<Layer> bases(Path from, Node service, int depth) throws PolicyException {
        List<Layer> layers = new ArrayList<>();
        Optional<Node> base = service.find("extends");
        if (base.isPresent()) {
            if (depth >= MAX_EXTENDS) {
                throw base.get()
                        .error("the services extend each other in a loop, or in a chain of more than " + MAX_EXTENDS);
            }
            boolean named = base.get().value().isTextual();
            Node name = named ? base.get() : base.get().get("service");
            Optional<Node> elsewhere = named ? Optional.empty() : base.get().find("file");
            Path file = elsewhere.isPresent() ? path(from, elsewhere.get()) : from;
            Node found = document(file)
                    .get("services")
                    .find(name.text())
                    .orElseThrow(() -> name.error(Text.printable(file.toString()) + " has no service "
                            + Text.quote(name.value().asText())));
            layers.addAll(bases(file, found, depth + 1));
            layers.add(new Layer(file, found, layers.size()));
        }
        return layers;
    }

    private static Path path(Path from, Node name) throws PolicyException {
        String text = name.text();
        return local(from, name)
                .orElseThrow(() -> name.error("there is no file "
                        + Text.printable(from.resolveSibling(text).normalize().toString()) + "; " + RESOLVED));
    }

    private static Optional<Path> local(Path from, Node name) throws PolicyException {
        try {
            Path file = from.resolveSibling(name.text()).normalize();
            return name.text().contains("$")
                    ? Optional.empty()
                    : Optional.of(file).filter(Files::exists);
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
